package renfort.api.kit;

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
}
