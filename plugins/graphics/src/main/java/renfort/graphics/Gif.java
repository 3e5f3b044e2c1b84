package renfort.graphics;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import renfort.api.Renderer;
import renfort.api.kit.Pictures;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;

/** A looping GIF, written a frame at a time. All frames take the size of the first. */
final class Gif implements Renderer {
    /** Browsers slow down any delay under two hundredths of a second, so a faster film leaves frames out. */
    private static final long SHORTEST_DELAY = 2;

    private static final long LONGEST_DELAY = 0xffff;

    private final ImageWriter writer =
            ImageIO.getImageWritersByFormatName("gif").next();
    private final MemoryCacheImageOutputStream out;
    private final double scale;
    private int width;
    private int height;
    // The hundredths of a second that have passed and that no frame has been shown for.
    private double due;

    Gif(OutputStream file, double scale) {
        this.scale = scale;
        out = new MemoryCacheImageOutputStream(file);
        writer.setOutput(out);
    }

    @Override
    public void show(Scene scene) {
        frame(new Frame(List.of(scene), List.of(), 1));
    }

    @Override
    public void frame(Frame frame) {
        // Delays are whole hundredths, so each makes up for the rounding of those before it.
        due += Math.min(LONGEST_DELAY, 100 * frame.seconds());
        long delay = Math.round(due);
        if (delay < SHORTEST_DELAY && width > 0) {
            return;
        }
        delay = Math.max(SHORTEST_DELAY, Math.min(LONGEST_DELAY, delay));
        due -= (double) delay;
        Picture picture = Pictures.stacked(frame.scenes(), frame.caption());
        try {
            boolean first = width == 0;
            if (first) {
                width = (int) Math.ceil(scale * picture.width());
                height = (int) Math.ceil(scale * picture.height());
                writer.prepareWriteSequence(null);
            }
            BufferedImage image = IndexedImage.of(Images.pixels(picture, width, height), width, height);
            writer.writeToSequence(new IIOImage(image, null, metadata(image, delay, first)), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IIOMetadata metadata(BufferedImage image, long delay, boolean first) throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        // The writer drops metadata that has no descriptor. With no colour table here, it takes the image's own.
        root.appendChild(node(
                "ImageDescriptor",
                Map.of(
                        "imageLeftPosition", "0",
                        "imageTopPosition", "0",
                        "imageWidth", Integer.toString(width),
                        "imageHeight", Integer.toString(height),
                        "interlaceFlag", "FALSE")));
        root.appendChild(node(
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod", "none",
                        "userInputFlag", "FALSE",
                        "transparentColorFlag", "FALSE",
                        "transparentColorIndex", "0",
                        "delayTime", Long.toString(delay))));
        if (first) {
            IIOMetadataNode forEver =
                    node("ApplicationExtension", Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
            forEver.setUserObject(new byte[] {1, 0, 0});
            root.appendChild(node("ApplicationExtensions", Map.of())).appendChild(forEver);
        }
        // Setting, unlike merging, drops the default palette, so that each frame gets its own.
        metadata.setFromTree(root.getNodeName(), root);
        return metadata;
    }

    private static IIOMetadataNode node(String name, Map<String, String> attributes) {
        var node = new IIOMetadataNode(name);
        attributes.forEach(node::setAttribute);
        return node;
    }

    @Override
    public void close() {
        try (out) {
            if (width > 0) {
                writer.endWriteSequence();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
