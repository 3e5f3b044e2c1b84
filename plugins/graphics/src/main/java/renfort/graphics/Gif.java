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
    private final ImageWriter writer =
            ImageIO.getImageWritersByFormatName("gif").next();
    private final MemoryCacheImageOutputStream out;
    private final double scale;
    private int width;
    private int height;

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
        Picture picture = Pictures.stacked(frame.scenes(), frame.caption());
        try {
            boolean first = width == 0;
            if (first) {
                width = (int) Math.ceil(scale * picture.width());
                height = (int) Math.ceil(scale * picture.height());
                writer.prepareWriteSequence(null);
            }
            BufferedImage image = Indexed.of(Images.pixels(picture, width, height, 0xffffff), width, height);
            writer.writeToSequence(new IIOImage(image, null, metadata(image, frame.seconds(), first)), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IIOMetadata metadata(BufferedImage image, double seconds, boolean first) throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        // Browsers slow down any delay under two hundredths of a second.
        root.appendChild(node(
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod",
                        "none",
                        "userInputFlag",
                        "FALSE",
                        "transparentColorFlag",
                        "FALSE",
                        "transparentColorIndex",
                        "0",
                        "delayTime",
                        Long.toString(Math.max(2, Math.round(100 * seconds))))));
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
