package renfort.graphics;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.kit.PlainText;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.setting.Numbers;

/** A picture as SVG. Text is always escaped. */
final class Svg {
    private Svg() {}

    static String of(Picture picture) {
        var svg = new StringBuilder(tag(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' width='%s' font-family='sans-serif' stroke-linecap='round' stroke-linejoin='round' xml:space='preserve'>",
                picture.width(), picture.height(), picture.width()));
        svg.append(tag("<title>%s</title>", escape(picture.title())));
        for (Picture.Layer layer : picture.layers()) {
            svg.append(tag(
                    "<g opacity='%s' transform='translate(%s 0)'>",
                    layer.opacity(), -layer.parallax() * picture.camera()));
            layer.marks().forEach(mark -> svg.append(element(mark)));
            svg.append("</g>\n");
        }
        return svg + "</svg>\n";
    }

    private static String element(Mark mark) {
        if (mark instanceof Mark.Shape shape) {
            return tag("<polygon points='%s' fill='#%06x'/>", points(shape.outline()), shape.colour() & 0xffffff);
        } else if (mark instanceof Mark.Line line) {
            return tag(
                    "<polyline points='%s' fill='none' stroke='#%06x' stroke-width='%s'/>",
                    points(line.path()), line.colour() & 0xffffff, line.width());
        } else if (mark instanceof Mark.Text text) {
            String anchor = text.anchor() < 0.25 ? "start" : text.anchor() < 0.75 ? "middle" : "end";
            return text.text().isEmpty()
                    ? ""
                    : tag(
                            "<text x='%s' y='%s' dy='0.35em' font-size='%s' text-anchor='%s' fill='#%06x'>%s</text>",
                            text.x(), text.y(), text.size(), anchor, text.colour() & 0xffffff, escape(text.text()));
        }
        var sprite = (Mark.Sprite) mark;
        int width = sprite.sheet().side();
        int height = sprite.sheet().height();
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.getRaster().setDataElements(0, 0, width, height, sprite.sheet().pixels(sprite.frame()));
        var png = new ByteArrayOutputStream();
        Images.writePng(image, png);
        return tag(
                "<image width='%s' height='%s' style='image-rendering:pixelated' transform='translate(%s %s) rotate(%s) scale(%s) translate(%s %s)' href='data:image/png;base64,%s'/>",
                width,
                height,
                sprite.x(),
                sprite.y(),
                Math.toDegrees(sprite.angle()),
                sprite.scale(),
                -width / 2.0,
                -height / 2.0,
                Base64.getEncoder().encodeToString(png.toByteArray()));
    }

    private static String points(List<Mark.Point> points) {
        return points.stream()
                .map(point -> number(point.x()) + "," + number(point.y()))
                .collect(Collectors.joining(" "));
    }

    private static String tag(String markup, Object... values) {
        Stream<Object> shown = Stream.of(values).map(value -> value instanceof Double real ? number(real) : value);
        return new Formatter(Locale.ROOT).format(markup, shown.toArray()) + "\n";
    }

    private static String number(double value) {
        return Numbers.round(Math.rint(100 * value) / 100, 8);
    }

    private static String escape(String text) {
        return PlainText.of(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
