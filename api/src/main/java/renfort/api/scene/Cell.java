package renfort.api.scene;

import java.util.List;

/**
 * One square of a board.
 *
 * @param glyph the character that stands for what is here; empty for bare ground
 * @param colour the background, as {@code 0xRRGGBB}
 * @param arrows the moves to draw on it
 * @param note a number or a word to write on it; may be empty
 */
public record Cell(String glyph, int colour, List<Arrow> arrows, String note) {
    /** Where the agent is. On a board that is larger than the screen, renderers keep it in view. */
    public static final Cell AGENT = of("@", 0xaf0087);

    public Cell {
        arrows = List.copyOf(arrows);
    }

    /** Whether dark text reads better on it than light text. */
    public boolean isLight() {
        return 299 * ((colour >> 16) & 0xff) + 587 * ((colour >> 8) & 0xff) + 114 * (colour & 0xff) > 125_000;
    }

    public static Cell of(String glyph, int colour) {
        return new Cell(glyph, colour, List.of(), "");
    }
}
