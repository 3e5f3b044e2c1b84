package renfort.shell.parsing;

import java.util.ArrayList;
import java.util.List;
import renfort.api.InputException;

/**
 * A line cut into words. Quotes and brackets hold spaces together, and a word that starts with {@code #} begins a
 * comment.
 *
 * @param lastStart where the last word starts in the line
 * @param open whether the line ends inside its last word
 * @param unclosed the quote or bracket that was left open; empty if none
 */
public record Words(List<String> all, int lastStart, boolean open, String unclosed) {
    public static Words scan(String line) {
        List<String> words = new ArrayList<>();
        var word = new StringBuilder();
        int start = -1;
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            boolean space = Character.isWhitespace(c) || Character.isSpaceChar(c);
            if (start < 0 && c == '#') {
                break;
            } else if (space && quote == 0 && depth == 0) {
                if (start >= 0) {
                    words.add(word.toString());
                    word.setLength(0);
                    start = -1;
                }
                continue;
            }
            start = start < 0 ? i : start;
            if (quote != 0 ? c == quote : c == '"' || c == '\'') {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && line.startsWith("\\ ", i)) {
                word.append(line.charAt(++i));
            } else {
                word.append(c);
                depth += quote != 0 ? 0 : c == '(' || c == '[' ? 1 : depth > 0 && (c == ')' || c == ']') ? -1 : 0;
            }
        }
        if (start >= 0) {
            words.add(word.toString());
        }
        return new Words(
                words,
                start < 0 ? line.length() : start,
                start >= 0,
                quote != 0 ? "quote" : depth > 0 ? "bracket" : "");
    }

    /** The words of a whole line, with {@code key = value} joined into one. */
    public static List<String> split(String line) {
        Words scanned = scan(line);
        if (!scanned.unclosed.isEmpty()) {
            throw new InputException(
                    "a " + scanned.unclosed + " is not closed in '" + line.substring(scanned.lastStart) + "'");
        }
        List<String> words = new ArrayList<>();
        for (String word : scanned.all) {
            int last = words.size() - 1;
            if (last > 0 && (word.startsWith("=") || (words.get(last).endsWith("=") && !word.contains("=")))) {
                words.set(last, words.get(last) + word);
            } else {
                words.add(word);
            }
        }
        return words;
    }
}
