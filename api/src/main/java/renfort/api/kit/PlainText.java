package renfort.api.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps text that came from users or their files from steering a terminal. */
public final class PlainText {
    /** Starts an indented line within a message. Any other break is shown as a question mark. */
    public static final String LINE_BREAK = "\n  ";

    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

    private PlainText() {}

    /** One line, with each control character replaced by a question mark. */
    public static String of(String text) {
        return CONTROLS.matcher(text.replace('\t', ' ')).replaceAll("?");
    }

    /** Lines that break at spaces, and where a message quotes the lines of a program. A word that is too long stays whole. */
    public static List<String> wrapped(String text, int width) {
        List<String> lines = new ArrayList<>();
        for (String line : text.split(LINE_BREAK, -1)) {
            String rest = (lines.isEmpty() ? "" : "  ") + of(line);
            int space;
            while (rest.length() > width && (space = breakIn(rest, width)) > 0) {
                lines.add(rest.substring(0, space).stripTrailing());
                rest = rest.substring(space + 1).stripLeading();
            }
            lines.add(rest);
        }
        return lines;
    }

    private static int breakIn(String line, int width) {
        int indent = line.length() - line.stripLeading().length();
        int before = line.lastIndexOf(' ', width);
        return before > indent ? before : line.indexOf(' ', Math.max(width, indent));
    }
}
