package renfort.api.table;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.setting.Table;

/** What a cell means, however the program that saved it spells that. */
public final class Cells {
    private static final Set<String> GAPS =
            Set.of("", "NA", "na", "NaN", "nan", "NAN", "-nan", "N/A", "n/a", "#N/A", "<NA>");
    private static final Pattern MINUS_INFINITY = Pattern.compile("(?i)[-−](inf|infinity|∞)");
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,99}(\\.\\d{0,99})?|\\.\\d{1,99})([eE][+-]?\\d{1,3})?");
    private static final Pattern WHOLE_WITH_COMMA = Pattern.compile("[+-]?\\d{1,99},0++");
    private static final Pattern SCALAR = Pattern.compile("(?:np\\.\\w++|tensor)\\(([^()]*+)\\)");
    private static final Pattern PART = Pattern.compile("[()\\[\\]]|[^\\s,;()\\[\\]'\"]++");
    // Renfort's exports put an apostrophe before text that a spreadsheet would take for a formula.
    private static final Pattern ESCAPED = Pattern.compile("'\\s*+[=+@-].*");

    private Cells() {}

    /** Whether a cell is empty, or says {@code NA} or {@code NaN}. */
    public static boolean isGap(String cell) {
        return cell.length() <= 4 && (cell.isEmpty() || (!Character.isDigit(cell.charAt(0)) && GAPS.contains(cell)));
    }

    /** Whether a cell is {@code -inf}, which marks an illegal action. */
    public static boolean isIllegal(String cell) {
        return !cell.isEmpty()
                && !Character.isDigit(cell.charAt(cell.length() - 1))
                && MINUS_INFINITY.matcher(cell).matches();
    }

    /** Whether a cell could stand among numbers: a number, {@code -inf} or a gap. */
    public static boolean isValue(String cell) {
        return isGap(cell) || Table.isNumeric(cell) || isIllegal(cell);
    }

    /** The same for cells that name one thing: {@code 1}, {@code 1.0} and {@code 01}, or {@code (0, 1)} and {@code (0,1)}. */
    public static String key(String cell) {
        if (isPlainWhole(cell)) {
            return cell;
        }
        String name = ESCAPED.matcher(cell).matches() ? cell.substring(1) : withoutTypes(cell);
        if (!isTuple(name)) {
            return number(WHOLE_WITH_COMMA.matcher(name).matches() ? name.replace(',', '.') : name);
        }
        return PART.matcher(name.replace('[', '(').replace(']', ')'))
                .results()
                .map(part -> number(part.group()))
                .collect(Collectors.joining(" "));
    }

    /** The parts of a tuple, with or without its brackets. Any other cell is its own only part. */
    public static List<String> parts(String cell) {
        return PART.matcher(withoutTypes(cell))
                .results()
                .map(part -> part.group())
                .filter(part -> !"()[]".contains(part))
                .toList();
    }

    /** The number in a cell, if that is whole and not negative. */
    public static OptionalInt whole(String cell) {
        String key = key(cell);
        return key.length() < 10 && !key.isEmpty() && key.chars().allMatch(c -> c >= '0' && c <= '9')
                ? OptionalInt.of(Integer.parseInt(key))
                : OptionalInt.empty();
    }

    /** Whether a cell holds a number that is whole and not negative. */
    public static boolean isWhole(String cell) {
        return whole(cell).isPresent();
    }

    /** The cells that some lines have in a column. */
    public static List<String> inColumn(List<Table.Line> lines, int column) {
        return lines.stream().map(line -> line.cell(column)).toList();
    }

    /** How many different cells some lines have in a column. */
    public static int variety(List<Table.Line> lines, int column) {
        return new HashSet<>(inColumn(lines, column)).size();
    }

    /** Whether cells count up by one, from 0 or from 1. */
    public static boolean counts(List<String> cells) {
        int first = cells.isEmpty() ? -1 : whole(cells.get(0)).orElse(-1);
        return (first == 0 || first == 1)
                && IntStream.range(0, cells.size())
                        .allMatch(i -> whole(cells.get(i)).orElse(-1) == first + i);
    }

    /** numpy prints a number in a list or a tuple as {@code np.int64(3)}. */
    static String withoutTypes(String text) {
        return text.contains("np.") || text.contains("tensor(")
                ? SCALAR.matcher(text).replaceAll(found -> Matcher.quoteReplacement(found.group(1)))
                : text;
    }

    /** The commonest name in a large table, and already its own key. */
    private static boolean isPlainWhole(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) < (i == 0 ? '1' : '0') || cell.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }

    private static boolean isTuple(String name) {
        return (name.startsWith("(") && name.endsWith(")")) || (name.startsWith("[") && name.endsWith("]"));
    }

    private static String number(String name) {
        return NUMBER.matcher(name).matches()
                ? new BigDecimal(name).stripTrailingZeros().toPlainString()
                : name;
    }
}
