package renfort.graphics;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import renfort.api.kit.Raster;
import renfort.api.scene.Picture;

/** Pixels as images. Nothing here asks for a {@code Graphics}, which would need a display. */
final class Images {
    private static final int SURROUND = 0xffffff;

    private Images() {}

    /** The pixels of a picture in the middle of an image of this size, as large as fits. */
    static int[] pixels(Picture picture, int width, int height) {
        var raster = new Raster(picture, Math.min(width / picture.width(), height / picture.height()));
        int[] pixels = new int[width * height];
        Arrays.fill(pixels, SURROUND);
        int corner = (height - raster.height()) / 2 * width + (width - raster.width()) / 2;
        for (int row = 0; row < raster.height(); row++) {
            System.arraycopy(raster.pixels(), row * raster.width(), pixels, corner + row * width, raster.width());
        }
        return pixels;
    }

    static BufferedImage fitted(Picture picture, int width, int height) {
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, width, height, pixels(picture, width, height));
        return image;
    }

    static void writePng(BufferedImage image, OutputStream out) {
        try (var stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
