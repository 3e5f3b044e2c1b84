package renfort.graphics;

import java.util.Formatter;
import java.util.Locale;
import java.util.stream.Stream;
import renfort.api.kit.PlainText;
import renfort.api.setting.Numbers;

/** The elements of one picture, under a band for its title. Text is always escaped. */
final class Svg {
    static final String INK = "#222222";
    static final String ACCENT = "#0072b2";
    private static final int TITLE_HEIGHT = 36;

    private final StringBuilder body = new StringBuilder();
    private final double width;
    private final double height;

    Svg(double width, double height) {
        this.width = width;
        this.height = height;
    }

    /** Adds markup in which each {@code %s} is a number, or text that is no user's. */
    Svg add(String markup, Object... values) {
        Object[] plain = Stream.of(values)
                .map(value -> value instanceof Double number ? Numbers.round(number, 5) : value)
                .toArray();
        body.append(new Formatter(Locale.ROOT).format(markup, plain)).append('\n');
        return this;
    }

    /** Text around a point; the anchor is start, middle or end. */
    Svg text(double x, double y, String anchor, String colour, String text) {
        return add(
                "<text x='%s' y='%s' dy='0.35em' text-anchor='%s' fill='%s'>%s</text>",
                x, y, anchor, colour, escape(text));
    }

    String document(String title) {
        double wide = Math.max(width, 24 + 8.5 * title.length());
        return new Svg(0, 0)
                .add(
                        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' width='%s' font-family='sans-serif' font-size='13'>",
                        wide, height + TITLE_HEIGHT, wide)
                .add("<title>%s</title>", escape(title))
                .add("<rect width='100%%' height='100%%' fill='white'/>")
                .add("<text x='12' y='24' font-size='15' font-weight='bold' fill='%s'>%s</text>", INK, escape(title))
                .add("<g transform='translate(0 %s)'>\n%s</g>\n</svg>", TITLE_HEIGHT, body)
                .body
                .toString();
    }

    private static String escape(String text) {
        return PlainText.of(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
