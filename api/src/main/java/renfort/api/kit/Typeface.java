package renfort.api.kit;

import static java.util.Objects.requireNonNull;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import renfort.api.scene.Mark;

/**
 * DejaVu Sans, as outlines that the build took from its font file. Java's own text needs the system's fonts and
 * libraries, even for a font that is shipped, and would measure differently from one machine to another.
 */
final class Typeface {
    private static final double UNITS_PER_EM = 2048;
    /** How far the baseline lies under the middle of a line, as in our SVG. */
    private static final double BASELINE = 0.35;
    /** The code under which the box that stands for a missing character is kept. */
    private static final int MISSING = 0;

    // Each is an advance, then segments: a type and its points. ExtractGlyphs writes them.
    private static final Map<Integer, ByteBuffer> GLYPHS = read();

    private Typeface() {}

    static double width(String text, double size) {
        return glyphs(text).mapToInt(ByteBuffer::getShort).sum() * size / UNITS_PER_EM;
    }

    static Shape outline(Mark.Text text) {
        var path = new Path2D.Double();
        int x = 0;
        for (ByteBuffer glyph : glyphs(text.text()).toList()) {
            int advance = glyph.getShort();
            while (glyph.hasRemaining()) {
                switch (glyph.get()) {
                    case PathIterator.SEG_MOVETO -> path.moveTo(x + glyph.getShort(), glyph.getShort());
                    case PathIterator.SEG_LINETO -> path.lineTo(x + glyph.getShort(), glyph.getShort());
                    case PathIterator.SEG_QUADTO ->
                        path.quadTo(x + glyph.getShort(), glyph.getShort(), x + glyph.getShort(), glyph.getShort());
                    default -> path.closePath();
                }
            }
            x += advance;
        }
        double unit = text.size() / UNITS_PER_EM;
        path.transform(new AffineTransform(
                unit, 0, 0, -unit, text.x() - text.anchor() * x * unit, text.y() + BASELINE * text.size()));
        return path;
    }

    private static Stream<ByteBuffer> glyphs(String text) {
        // Two spaces part the fields of a caption, and two of this font's would hardly show.
        return Normalizer.normalize(text.replace("  ", "\u2003"), Normalizer.Form.NFC)
                .codePoints()
                .mapToObj(code -> requireNonNull(GLYPHS.getOrDefault(code, GLYPHS.get(MISSING)))
                        .duplicate());
    }

    private static Map<Integer, ByteBuffer> read() {
        try (InputStream in = Typeface.class.getResourceAsStream("glyphs.bin")) {
            ByteBuffer all = ByteBuffer.wrap(in.readAllBytes());
            Map<Integer, ByteBuffer> glyphs = new HashMap<>();
            while (all.hasRemaining()) {
                int code = all.getInt();
                int size = all.getInt();
                glyphs.put(code, all.slice(all.position(), size));
                all.position(all.position() + size);
            }
            return glyphs;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
