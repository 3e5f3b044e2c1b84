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
    private Images() {}

    /** The picture in the middle of an image of this size, as large as fits. */
    static BufferedImage fitted(Picture picture, int width, int height, int surround) {
        var raster = new Raster(picture, Math.min(width / picture.width(), height / picture.height()));
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        int[] line = new int[width];
        Arrays.fill(line, surround);
        image.setRGB(0, 0, width, height, line, 0, 0);
        image.setRGB(
                (width - raster.width()) / 2,
                (height - raster.height()) / 2,
                raster.width(),
                raster.height(),
                raster.pixels(),
                0,
                raster.width());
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
