package renfort.api.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.setting.Table;

/**
 * A line of a table, taken as the headings of the columns under it.
 *
 * @param headings one for each column; empty over an index that has none
 */
public record Header(Table table, Table.Line line, List<String> headings) {
    /** A header lies within so many lines of the top. */
    public static final int DEEPEST = 50;

    private static final Column PREVIOUS = Column.of(
            "previous state", "prev state, old state, last state, prev obs, previous, état précédent, ancien état");
    private static final int SAMPLED_LINES = 200;
    private static final Pattern INDEX = Pattern.compile("(?i)|#|unnamed: \\d++(\\.\\d++)?|index|level_0|\\.\\.\\.\\d");
    private static final Pattern UNIT = Pattern.compile("-++|[(\\[][^\\d,)\\]]++[)\\]]");
    private static final Pattern NUMBERED = Pattern.compile("(\\D{0,20}+)(\\d{1,9})[\\])]?");

    /** The line at an index of {@link Table#lines()}. */
    public static Header at(Table table, int index) {
        Table.Line line = table.lines().get(index);
        List<Table.Line> below = table.lines().stream()
                .skip(index + 1L)
                .limit(SAMPLED_LINES)
                .filter(row -> !isNote(row) && !row.cells().equals(line.cells()))
                .toList();
        List<String> headings = new ArrayList<>(line.cells());
        int width = width(below);
        // numpy writes its header as a comment.
        if (headings.get(0).equals("#") && headings.size() > Math.max(1, width)) {
            headings.remove(0);
        } else {
            headings.set(0, headings.get(0).replaceFirst("^# ++", ""));
        }
        if (width == headings.size() + 1 && hasRowNames(table, line, below)) {
            headings.add(0, "");
        }
        return new Header(table, line, headings);
    }

    /** R and pandas may write no heading over the rows' numbers. Between commas, a decimal comma adds a cell too. */
    private static boolean hasRowNames(Table table, Table.Line header, List<Table.Line> rows) {
        int[] numbers = rows.stream()
                .mapToInt(row -> Cells.whole(row.cell(0)).orElse(-1))
                .toArray();
        boolean even = rows.stream().map(row -> row.cells().size()).distinct().count() == 1;
        boolean rising = IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1]);
        return IntStream.of(numbers).allMatch(number -> number >= 0)
                && (text(table, rows.get(0)).startsWith("\"")
                        || (even && rising && !text(table, header).contains(",")));
    }

    /** The most cells that one of some lines has. */
    public static int width(List<Table.Line> lines) {
        return lines.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
    }

    /** Whether a line only gives its columns' units, or a dash for none. */
    public static boolean isUnits(Table.Line line) {
        return line.cells().stream()
                .allMatch(cell -> cell.isEmpty() || UNIT.matcher(cell).matches());
    }

    /** Whether a line is a comment, or text that stands alone. */
    public static boolean isNote(Table.Line line) {
        String first = line.cell(0);
        return (line.cells().size() == 1 && !Cells.isValue(first))
                || (first.equals("#") && !Table.isNumeric(line.cell(line.cells().size() - 1)));
    }

    /** The numbers of headings such as {@code V1}, {@code V2} or {@code 0}, {@code 1}; none if they have no one stem. */
    public static List<String> numbers(List<String> headings) {
        var found = headings.stream().map(NUMBERED::matcher).toList();
        return found.stream().allMatch(each -> each.matches())
                        && found.stream().map(each -> each.group(1)).distinct().count() == 1
                ? found.stream().map(each -> each.group(2)).toList()
                : List.of();
    }

    /** Whether more than spaces stand between a line's cells. Words between spaces may as well be a title. */
    public static boolean isDelimited(Table table, Table.Line line) {
        return line.cells().size() > 1 && text(table, line).matches("#.*|.*[\\t;,|\"].*");
    }

    public boolean isDelimited() {
        return isDelimited(table, line);
    }

    /** The same line, with other headings. */
    public Header with(List<String> others) {
        return new Header(table, line, others);
    }

    /** Whether it is shorter than its rows, with neither R's quotes nor an indent to show that an index comes first. */
    boolean hasGuessedIndex() {
        return !line.cells().isEmpty()
                && size() > line.cells().size()
                && !text(table, line).matches("[\\s\"].*");
    }

    public int size() {
        return headings.size();
    }

    /** Whether a column has no heading, or the one that pandas or R gives to an index. */
    public boolean isUnnamed(int column) {
        return INDEX.matcher(headings.get(column)).matches();
    }

    /**
     * Where some columns are: under the heading that the user gave, else under their name, else under a synonym. Those
     * that are not there are left out. A column with two candidates is refused.
     */
    public Map<Column, Integer> find(List<Column> columns, Columns given) {
        Map<Column, Integer> found = new HashMap<>();
        for (Column column : columns) {
            given.heading(column).map(this::place).ifPresent(place -> place.ifPresent(at -> found.put(column, at)));
        }
        findMove(columns, given, found);
        List<Column> others = columns.stream()
                .filter(column -> given.heading(column).isEmpty())
                .toList();
        others.forEach(column -> claim(column, column::isCalled, found, given));
        others.forEach(column -> claim(column, column::matches, found, given));
        return found;
    }

    /** Beside a previous state, the column called state may be where the move led. */
    private void findMove(List<Column> columns, Columns given, Map<Column, Integer> found) {
        int before = indexOf(PREVIOUS);
        int state = indexOf(Column.STATE);
        int action = indexOf(Column.ACTION);
        if (before < 0
                || state < 0
                || indexOf(Column.NEXT_STATE) >= 0
                || !columns.contains(Column.NEXT_STATE)
                || given.heading(Column.STATE).isPresent()
                || given.heading(Column.NEXT_STATE).isPresent()) {
            return;
        } else if (action >= 0 && !(before < action && action < state) && !columns.contains(Column.PROBABILITY)) {
            String start = given.option() + "=state:";
            String cure = given.option().isEmpty()
                    ? "Name the columns state and next_state"
                    : "Give " + start + name(before) + ",next_state:" + name(state) + " or " + start + name(state);
            throw error("each action could be taken in '" + name(before) + "' or in '" + name(state) + "'. " + cure);
        }
        found.put(Column.STATE, before);
        found.put(Column.NEXT_STATE, state);
    }

    /** Whether some heading could be a column. */
    boolean mayHave(Column column) {
        return indexOf(column) >= 0 || (column.equals(Column.NEXT_STATE) && indexOf(PREVIOUS) >= 0);
    }

    private int indexOf(Column column) {
        return places(column::matches).findFirst().orElse(-1);
    }

    /** The columns whose headings fit. */
    public IntStream places(Predicate<String> fits) {
        return IntStream.range(0, size()).filter(column -> fits.test(headings.get(column)));
    }

    /** The column that a user means: by its heading, else by its place counted from 1. */
    OptionalInt place(String heading) {
        IntStream named =
                IntStream.range(0, size()).filter(column -> name(column).equals(heading));
        IntStream alike = places(each -> Column.word(each).equals(Column.word(heading)));
        IntStream counted = Cells.whole(heading).stream().map(place -> place - 1);
        return IntStream.concat(IntStream.concat(named, alike), counted)
                .filter(column -> column >= 0 && column < size())
                .findFirst();
    }

    /** The columns that hold something and are not among these, but for an index. */
    public List<Integer> unused(Collection<Integer> used, List<Table.Line> rows) {
        return IntStream.range(0, size())
                .filter(column -> !used.contains(column))
                .filter(column ->
                        rows.stream().anyMatch(row -> !row.cell(column).isEmpty()))
                .filter(column -> !isIndex(column, rows))
                .boxed()
                .toList();
    }

    /** A column as messages call it. */
    public String name(int column) {
        return headings.get(column).isEmpty() ? "column " + (column + 1) : headings.get(column);
    }

    private boolean isIndex(int column, List<Table.Line> rows) {
        return column < 3
                && (isUnnamed(column) || headings.get(column).equals("X"))
                && IntStream.range(0, column).allMatch(this::isUnnamed)
                && rows.stream().limit(SAMPLED_LINES).allMatch(row -> Cells.isWhole(row.cell(column)));
    }

    private void claim(Column column, Predicate<String> fits, Map<Column, Integer> found, Columns given) {
        int[] places = places(fits)
                .filter(place -> !found.containsKey(column) && !found.containsValue(place))
                .toArray();
        if (places.length > 1) {
            throw ambiguity(column, places[0], places[1], given.option());
        } else if (places.length == 1) {
            found.put(column, places[0]);
        }
    }

    private InputException ambiguity(Column column, int first, int second, String option) {
        String one = headings.get(first);
        String other = headings.get(second);
        boolean alike = one.equals(other);
        String cause = alike
                ? "two columns are named '" + one + "'"
                : "both '" + one + "' and '" + other + "' could be the " + column.name();
        String start = option + "=" + column.name() + ":";
        String choice =
                "; choose with " + start + (alike ? first + 1 : one) + " or " + start + (alike ? second + 1 : other);
        String ownOrder = column.name().equals("step") ? ", or keep the rows' own order with " + start + "none" : "";
        return error(cause + (option.isEmpty() ? "; rename one" : choice + ownOrder));
    }

    private static String text(Table table, Table.Line line) {
        return table.content().lines().skip(line.number() - 1L).findFirst().orElse("");
    }

    /** A refusal that names this line. */
    public InputException error(String message) {
        return table.error(line.number(), message);
    }
}
