package renfort.api.kit;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;
import java.util.List;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** Paints a picture into pixels, smoothly, with no display and none of the system's fonts. */
public final class Raster {
    private final BufferedImage image;

    /** Paints at so many pixels to a unit. */
    public Raster(Picture picture, double scale) {
        image = new BufferedImage(
                Math.max(1, (int) (picture.width() * scale + 1e-6)),
                Math.max(1, (int) (picture.height() * scale + 1e-6)),
                BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = canvas(image);
        canvas.setColor(new Color(Pictures.PAPER));
        canvas.fillRect(0, 0, width(), height());
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        for (Picture.Layer layer : picture.layers()) {
            canvas.setTransform(
                    new AffineTransform(scale, 0, 0, scale, -scale * layer.parallax() * picture.camera(), 0));
            canvas.setComposite(
                    AlphaComposite.SrcOver.derive(layer.opacity() > 0 ? (float) Math.min(1, layer.opacity()) : 0));
            layer.marks().forEach(mark -> paint(mark, canvas));
        }
        canvas.dispose();
        int[] pixels = pixels();
        Arrays.setAll(pixels, i -> pixels[i] & 0xffffff);
    }

    public int width() {
        return image.getWidth();
    }

    public int height() {
        return image.getHeight();
    }

    /** The colours as {@code 0xRRGGBB}, row by row. */
    public int[] pixels() {
        return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }

    /**
     * {@code createGraphics} first connects to the display, and fails for good if that is stale, as in a job on a cluster.
     * Going headless would forbid a window later on. So this does the rest of what it does, which the launcher and the
     * jar give it access to. Any other program has its own say on displays.
     */
    private static Graphics2D canvas(BufferedImage image) {
        try {
            Class<?> surface = Class.forName("sun.java2d.SurfaceData");
            Object pixels =
                    surface.getMethod("getPrimarySurfaceData", Image.class).invoke(null, image);
            return Class.forName("sun.java2d.SunGraphics2D")
                    .asSubclass(Graphics2D.class)
                    .getConstructor(surface, Color.class, Color.class, Font.class)
                    .newInstance(pixels, Color.BLACK, Color.WHITE, null);
        } catch (ReflectiveOperationException e) {
            return image.createGraphics();
        }
    }

    private static void paint(Mark mark, Graphics2D canvas) {
        if (mark instanceof Mark.Shape shape) {
            canvas.setColor(new Color(shape.colour()));
            canvas.fill(path(shape.outline()));
        } else if (mark instanceof Mark.Line line && line.width() > 0) {
            canvas.setColor(new Color(line.colour()));
            canvas.setStroke(new BasicStroke((float) line.width(), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            canvas.draw(path(line.path()));
        } else if (mark instanceof Mark.Text text) {
            canvas.setColor(new Color(text.colour()));
            canvas.fill(Typeface.outline(text));
        } else if (mark instanceof Mark.Sprite sprite) {
            stamp(sprite, canvas);
        }
    }

    /** It starts with a line of no length, so that a single point is a dot. */
    private static Path2D path(List<Mark.Point> points) {
        var path = new Path2D.Double();
        points.stream().findFirst().ifPresent(first -> path.moveTo(first.x(), first.y()));
        points.forEach(point -> path.lineTo(point.x(), point.y()));
        return path;
    }

    private static void stamp(Mark.Sprite sprite, Graphics2D canvas) {
        int width = sprite.sheet().side();
        int height = sprite.sheet().height();
        var frame = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        frame.getRaster().setDataElements(0, 0, width, height, sprite.sheet().pixels(sprite.frame()));
        var place = AffineTransform.getTranslateInstance(sprite.x(), sprite.y());
        place.rotate(sprite.angle());
        place.scale(sprite.scale(), sprite.scale());
        place.translate(-width / 2.0, -height / 2.0);
        canvas.drawImage(frame, place, null);
    }
}
