package renfort.graphics;

import java.util.List;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Sheet;

/** Scenes made of rows and columns. */
final class GridPicture {
    private static final double MARGIN = 12;
    private static final double CELL = 46;
    private static final double LINE = 22;

    private GridPicture() {}

    static Svg of(Board board) {
        var svg = new Svg(2 * MARGIN + CELL * board.columns(), MARGIN + CELL * board.rows());
        for (int i = 0; i < board.cells().size(); i++) {
            Cell cell = board.cells().get(i);
            int row = i / board.columns();
            double x = MARGIN + CELL * (i % board.columns() + 0.5);
            double y = CELL * (row + 0.5);
            String ink = cell.isLight() ? Svg.INK : "white";
            svg.add(
                    "<rect x='%s' y='%s' width='%s' height='%s' fill='#%06x' stroke='white'/>",
                    x - CELL / 2, y - CELL / 2, CELL, CELL, cell.colour() & 0xffffff);
            for (Arrow arrow : cell.arrows()) {
                int degrees = switch (arrow) {
                    case UP -> 0;
                    case RIGHT -> 90;
                    case DOWN -> 180;
                    case LEFT -> 270;
                };
                svg.add(
                        "<path d='M0 0V-16M-5 -10L0 -16L5 -10' transform='translate(%s %s) rotate(%s)' fill='none' stroke='%s' stroke-width='2'/>",
                        x, y, degrees, ink);
            }
            double corner = cell.arrows().isEmpty() && cell.note().isEmpty() ? 0 : 14;
            svg.text(x - corner, y - corner, "middle", ink, cell.glyph()).text(x, y, "middle", ink, cell.note());
        }
        return svg;
    }

    static Svg of(Sheet sheet) {
        double column = 20
                + 8.0
                        * sheet.rows().stream()
                                .flatMap(List::stream)
                                .mapToInt(String::length)
                                .max()
                                .orElse(0);
        var svg = new Svg(
                MARGIN
                        + column
                                * sheet.rows().stream()
                                        .mapToInt(List::size)
                                        .max()
                                        .orElse(0),
                MARGIN + LINE * sheet.rows().size());
        for (int row = 0; row < sheet.rows().size(); row++) {
            for (int i = 0; i < sheet.rows().get(row).size(); i++) {
                svg.text(
                        MARGIN + column * i,
                        LINE * (row + 0.5),
                        "start",
                        row == 0 ? Svg.ACCENT : Svg.INK,
                        sheet.rows().get(row).get(i));
            }
        }
        return svg;
    }
}
