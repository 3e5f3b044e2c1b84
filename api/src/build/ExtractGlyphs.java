package build;

import java.awt.geom.PathIterator;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;

/**
 * Writes the outlines of DejaVu Sans as {@code Typeface} reads them, and their licence. FontBox is no named module, so
 * it cannot be linked into the runtime.
 *
 * <p>Argument: the classes folder.
 */
public final class ExtractGlyphs {
    private static final String FONTS = "net/sf/jasperreports/fonts/dejavu/";

    private ExtractGlyphs() {}

    public static void main(String[] arguments) throws IOException {
        var all = new ByteArrayOutputStream();
        try (InputStream file = ClassLoader.getSystemResourceAsStream(FONTS + "DejaVuSans.ttf");
                TrueTypeFont font = new TTFParser().parseEmbedded(file);
                var out = new DataOutputStream(all)) {
            CmapLookup glyphs = font.getUnicodeCmapLookup();
            // Glyph 0 is the box of a missing character, and is kept under the code 0.
            for (int code = 0; code <= Character.MAX_CODE_POINT; code++) {
                int id = code == 0 ? 0 : glyphs.getGlyphId(code);
                if (code == 0 || id > 0) {
                    byte[] glyph = glyph(font, id);
                    out.writeInt(code);
                    out.writeInt(glyph.length);
                    out.write(glyph);
                }
            }
        }
        write(Path.of(arguments[0], "renfort/api/kit/glyphs.bin"), all.toByteArray());
        try (InputStream licence = ClassLoader.getSystemResourceAsStream(FONTS + "LICENSE")) {
            write(Path.of(arguments[0], "META-INF/LICENSE-DejaVu.txt"), licence.readAllBytes());
        }
    }

    private static byte[] glyph(TrueTypeFont font, int id) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeShort(font.getAdvanceWidth(id));
        float[] points = new float[6];
        for (PathIterator path = font.getGlyph().getGlyph(id).getPath().getPathIterator(null);
                !path.isDone();
                path.next()) {
            int type = path.currentSegment(points);
            out.writeByte(type);
            // TrueType has no cubic curves.
            for (int i = 0; i < (type == PathIterator.SEG_CLOSE ? 0 : type == PathIterator.SEG_QUADTO ? 4 : 2); i++) {
                out.writeShort(Math.round(points[i]));
            }
        }
        return bytes.toByteArray();
    }

    private static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }
}
