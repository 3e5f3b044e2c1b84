package renfort.api.scene;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/** An image with transparency, cut into frames of one size that are numbered row by row. */
public final class SpriteSheet {
    private final BufferedImage image;
    private final int width;
    private final int height;

    private SpriteSheet(BufferedImage image, int width, int height) {
        if (width < 1 || height < 1 || width > image.getWidth() || height > image.getHeight()) {
            throw new IllegalArgumentException(
                    "a sheet of " + image.getWidth() + " by " + image.getHeight() + " pixels holds no frame of " + width
                            + " by " + height + "; give SpriteSheet.read a frame's width and height");
        }
        this.image = image;
        this.width = width;
        this.height = height;
    }

    /** Reads a sheet of square frames. */
    public static SpriteSheet read(@Nullable InputStream png, int side) {
        return read(png, side, side);
    }

    /**
     * Reads a PNG, and closes the stream. For a file beside a plugin's source, pass
     * {@code MyWorld.class.getResourceAsStream("car.png")}.
     */
    public static SpriteSheet read(@Nullable InputStream png, int width, int height) {
        try (png) {
            requireNonNull(
                    png,
                    "the sheet was not found; put it beside the source or in the jar, and write its whole name in quotes");
            return new SpriteSheet(requireNonNull(ImageIO.read(png), "the sheet is not an image"), width, height);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One frame, from its pixels as {@code 0xAARRGGBB}, row by row. */
    public static SpriteSheet of(int width, int height, int[] pixels) {
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.getRaster().setDataElements(0, 0, width, height, pixels);
        return new SpriteSheet(image, width, height);
    }

    /** The width of a frame, in pixels. */
    public int side() {
        return width;
    }

    /** The height of a frame, in pixels. */
    public int height() {
        return height;
    }

    public int frames() {
        return across() * (image.getHeight() / height);
    }

    /** A pixel of a frame, as {@code 0xAARRGGBB}. */
    public int pixel(int frame, int x, int y) {
        return image.getRGB(frame % across() * width + x, frame / across() * height + y);
    }

    /** All the pixels of a frame, row by row. */
    public int[] pixels(int frame) {
        return image.getRGB(frame % across() * width, frame / across() * height, width, height, null, 0, width);
    }

    private int across() {
        return image.getWidth() / width;
    }
}
