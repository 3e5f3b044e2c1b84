package renfort.api.scene;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;

/** A PNG with transparency, cut into square frames that are numbered row by row. */
public final class SpriteSheet {
    private final BufferedImage image;
    private final int side;

    private SpriteSheet(BufferedImage image, int side) {
        this.image = image;
        this.side = side;
    }

    /** Reads a sheet, as from {@code getResourceAsStream}, and closes the stream. */
    public static SpriteSheet read(InputStream png, int side) {
        try (png) {
            return new SpriteSheet(requireNonNull(ImageIO.read(png), "the sheet is not an image"), side);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The width and height of a frame, in pixels. */
    public int side() {
        return side;
    }

    /** A pixel of a frame, as {@code 0xAARRGGBB}. */
    public int pixel(int frame, int x, int y) {
        int across = image.getWidth() / side;
        return image.getRGB(frame % across * side + x, frame / across * side + y);
    }
}
