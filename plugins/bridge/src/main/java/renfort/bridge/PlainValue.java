package renfort.bridge;

import java.util.regex.Pattern;
import renfort.api.InputException;
import renfort.api.setting.Type;

/**
 * Text for a program's parameter. Runs travel, and their settings are handed to the program again, so it can be no path and no
 * dotted name, unless it is the program's own default.
 */
record PlainValue(String byDefault) implements Type<String> {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_ ,:()+.-]{0,500}");
    private static final Pattern DOTTED = Pattern.compile("\\.(?!\\d)|[\\p{L}_][\\p{L}\\p{N}_]*\\.");

    @Override
    public String parse(String text) {
        if (!text.equals(byDefault)
                && (!PLAIN.matcher(text).matches() || DOTTED.matcher(text).find())) {
            throw new InputException(
                    "'" + text + "' is not " + description()
                            + ", such as hard, (3,4) or size:5,cost:0.1. A setting cannot name a file or a module to a program; write that in a world of your own");
        }
        return text;
    }

    @Override
    public String format(String value) {
        return value;
    }

    @Override
    public String description() {
        return "words or numbers";
    }
}
