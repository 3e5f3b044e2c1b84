package renfort.api.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import renfort.api.setting.Input;
import renfort.api.setting.Table;

/**
 * Reads an array as Python, numpy or C source prints it. Each innermost pair of brackets is a row, however it is wrapped
 * over lines, and a key before it is the row's first cell.
 */
public final class PrintedArray {
    private static final String TUPLE = "\\((?:[^()\\[\\]\\n]|\\([^()\\n]{0,40}+\\)){0,200}+\\)";
    private static final String WRAPPER = "(?:[a-zA-Z.]{0,9}(?:array|tensor|matrix)\\()?";
    private static final String KEY = "(?:[sS]tate |[éeÉE]tat )?(" + TUPLE + "|'[^'\\n]*+'|\"[^\"\\n]*+\"|[\\w.-]++)";
    private static final Pattern START =
            Pattern.compile("(?m)^\\h*+(?:(?:[\\w ]++(?:\\[\\w*+\\])*+ ?= ?|defaultdict\\(<[^\\n]{0,200}>, )(?="
                    + WRAPPER + "[\\[{])|(?=(?:" + KEY + "\\h*+(?::|=|->)?\\h*+)?" + WRAPPER + "[\\[{]))");
    private static final Pattern OPENING = Pattern.compile("(?:" + KEY + "\\h*+(:|=|->)?\\h*+)??" + WRAPPER + "[\\[{]");
    private static final Pattern FILLER =
            Pattern.compile("[\\s,;)]++|(?:dtype|shape|device)=(?:" + TUPLE + "|[^,)\\n]++)|#[^\\n]*+");
    private static final Pattern CELL =
            Pattern.compile("b?'([^'\\n]*+)'|\"([^\"\\n]*+)\"|(?:np\\.\\w++)?" + TUPLE + "|[^\\s,;:\\[\\]{}()'\"]++");
    private static final int DEEPEST_START = 10_000;

    private final String text;
    private final List<Table.Line> rows = new ArrayList<>();
    private final List<String> cells = new ArrayList<>();
    private int at;
    private int line = 1;
    private int depth;
    // The line on which the open row starts, or 0 between rows.
    private int rowLine;
    private int keys;

    private PrintedArray(String text) {
        this.text = text;
    }

    /** The rows, after any title or header above them; empty if the text is no such array. */
    public static Optional<List<Table.Line>> read(Input.Text source) {
        String text = source.content();
        Matcher start = START.matcher(text).region(0, Math.min(text.length(), DEEPEST_START));
        if (!start.find()) {
            return Optional.empty();
        }
        var array = new PrintedArray(text);
        List<String> titles = text.substring(0, start.start()).lines().toList();
        for (int i = 0; i < titles.size(); i++) {
            if (!titles.get(i).isBlank()) {
                array.rows.add(
                        new Table.Line(i + 1, List.of(titles.get(i).strip().split("\\h*+[,;]\\h*+|\\h++", -1))));
            }
        }
        int above = array.rows.size();
        array.advance(start.end());
        return above <= 3 && array.parse() && array.rows.size() > above ? Optional.of(array.rows) : Optional.empty();
    }

    private boolean parse() {
        Matcher opening = OPENING.matcher(text);
        Matcher filler = FILLER.matcher(text);
        Matcher cell = CELL.matcher(text);
        int closedOn = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == ']' || next == '}') {
                closeRow();
                closedOn = --depth == 0 ? line : 0;
                advance(at + 1);
            } else if ((next != '#' || cells.size() == keys) && isAt(filler)) {
                advance(filler.end());
            } else if (cells.size() == keys && isAt(opening)) {
                // Several arrays on one line are cells of an ordinary table.
                if (closedOn == line || keys > 0) {
                    return false;
                }
                openRow(opening.group(1));
                advance(opening.end());
            } else if (rowLine == 0 && text.startsWith("...", at)) {
                rows.add(new Table.Line(line, List.of("...")));
                advance(at + 3);
            } else if (rowLine > 0 && isAt(cell)) {
                String quoted = cell.group(1) != null ? cell.group(1) : cell.group(2);
                cells.add(quoted != null ? quoted : Cells.withoutTypes(cell.group()));
                advance(cell.end());
            } else {
                return false;
            }
            if (depth < 0) {
                return false;
            }
        }
        return depth == 0;
    }

    private void openRow(@Nullable String key) {
        depth++;
        rowLine = line;
        if (key != null) {
            cells.add(key.replaceAll("^['\"]|['\"]$", ""));
            keys = 1;
        }
    }

    private void closeRow() {
        if (cells.size() > keys) {
            rows.add(new Table.Line(rowLine, List.copyOf(cells)));
        }
        cells.clear();
        keys = 0;
        rowLine = 0;
    }

    private boolean isAt(Matcher matcher) {
        return matcher.region(at, text.length()).lookingAt();
    }

    private void advance(int to) {
        for (; at < to; at++) {
            line += text.charAt(at) == '\n' ? 1 : 0;
        }
    }
}
