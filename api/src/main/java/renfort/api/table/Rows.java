package renfort.api.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Table;

/** The rows under a header that has the columns asked for, in any order and whatever stands above it. */
public final class Rows {
    private static final Set<String> YES = Set.of("true", "t", "1", "yes", "y", "vrai", "oui");
    private static final Set<String> NO = Set.of("false", "f", "0", "no", "n", "faux", "non");

    private final Table table;
    private final Header header;
    private final String option;
    private final Map<String, Integer> columns = new HashMap<>();
    private final Map<String, Boolean> truths = new HashMap<>();
    private final List<Table.Line> lines = new ArrayList<>();
    private final List<String> unused;
    private final Set<Integer> underRepeats = new HashSet<>();
    private final Warnings warnings = new Warnings();

    /** The rows from an index of the table's lines on. */
    private Rows(Header header, int first, List<Column> wanted, Columns given, Collection<Integer> others) {
        this.option = given.option();
        this.table = header.table();
        this.header = header;
        header.find(wanted, given).forEach((column, index) -> columns.put(column.name(), index));
        table.lines().subList(0, first).stream()
                .filter(line -> !line.equals(header.line()) && !isDimensions(table, line, first))
                .forEach(warnings::skipNote);
        gather(first);
        if (lines.isEmpty()) {
            throw header.error("there is no row under the header");
        } else if (header.hasGuessedIndex()) {
            warnings.add("The rows have one more cell than the header, so their first was taken for an index.");
        }
        List<Integer> used = new ArrayList<>(others);
        used.addAll(columns.values());
        unused = header.unused(used, lines).stream().map(header::name).toList();
        warnings.unused(unused);
    }

    private void gather(int first) {
        // A row may well hold the same numbers as a numbered header.
        boolean worded = !header.line().cells().stream().allMatch(Table::isNumeric);
        boolean repeated = false;
        for (Table.Line line : table.lines().subList(first, table.lines().size())) {
            if (worded && line.cells().equals(header.line().cells())) {
                warnings.skip(line.number(), "the header again");
                repeated = true;
            } else if (isNote(line) || (lines.isEmpty() && header.size() > 2 && Header.isUnits(line))) {
                warnings.skipNote(line);
            } else if (line.cells().size() > header.size()) {
                throw table.error(
                        line.number(),
                        "this row has more cells than the header. Each column needs a heading, and a comma in a"
                                + " number or a name needs quotes, or semicolons between cells");
            } else {
                lines.add(line);
                if (repeated) {
                    underRepeats.add(line.number());
                }
                repeated = false;
            }
        }
    }

    /** Empty if no line has all the required columns. A table without a header needs their places to be given. */
    public static Optional<Rows> find(Table table, Columns given, List<Column> required, List<Column> optional) {
        List<Column> all = joined(required, optional);
        given.checkAmong(all);
        boolean byPlace = !required.isEmpty()
                && required.stream()
                        .allMatch(column -> Cells.isWhole(given.heading(column).orElse("")));
        Optional<Rows> rows = byPlace
                ? Optional.of(byPlace(table, given, all))
                : tops(table)
                        .filter(i ->
                                missing(Header.at(table, i), given, required).isEmpty())
                        .mapToObj(i -> under(table, i, given, all))
                        .findFirst();
        rows.ifPresent(found -> found.checkGiven(given, all));
        // Two of them may have wanted the same heading.
        return rows.filter(found -> required.stream().allMatch(found::has));
    }

    /** As {@link #find}, but refuses a table that lacks a required column, and says how to name it. */
    public static Rows require(Table table, Columns given, List<Column> required, List<Column> optional) {
        return find(table, given, required, optional).orElseThrow(() -> refusal(table, given, required, optional));
    }

    /** The rows under the line at an index, with those of some columns that it has. */
    public static Rows under(Table table, int index, Columns given, List<Column> columns) {
        return new Rows(Header.at(table, index), index + 1, columns, given, List.of());
    }

    /** The rows under a header that stands at an index, for a reader that finds its columns itself. */
    public static Rows under(Header header, int index, Collection<Integer> used) {
        return new Rows(header, index + 1, List.of(), Columns.NONE, used);
    }

    /** Says which of some columns a table lacks. */
    public static InputException refusal(Table table, Columns given, List<Column> required) {
        return refusal(table, given, required, List.of());
    }

    private static InputException refusal(Table table, Columns given, List<Column> required, List<Column> optional) {
        Comparator<Header> byMissing =
                Comparator.comparing(each -> missing(each, given, required).size());
        Header nearest = tops(table)
                .mapToObj(i -> Header.at(table, i))
                .min(byMissing.thenComparing(each -> -each.size()))
                .orElseThrow();
        List<Column> absent = missing(nearest, given, required);
        List<Column> missing = absent.isEmpty() ? displaced(nearest, given, required, optional) : absent;
        boolean headed =
                missing.size() < required.size() || nearest.headings().stream().noneMatch(Table::isNumeric);
        String example = IntStream.range(0, missing.size())
                .mapToObj(i -> missing.get(i).name() + ":" + (headed ? "HEADING" : String.valueOf(i + 1)))
                .collect(Collectors.joining(",", given.option() + "=", ""));
        return table.error("it needs a header row with the columns " + names(required)
                + (headed
                        ? "; not found: " + names(missing) + ". Line "
                                + nearest.line().number() + " has " + Warnings.quoted(nearest.headings())
                        : ", and has none")
                + (given.option().isEmpty() ? "" : ". Say which is which, as in " + example));
    }

    public Header header() {
        return header;
    }

    public List<Table.Line> lines() {
        return Collections.unmodifiableList(lines);
    }

    /** What was left out so far. A reader adds its own. */
    public Warnings warnings() {
        return warnings;
    }

    public boolean has(Column column) {
        return columns.containsKey(column.name());
    }

    /** A column's index, or -1. */
    public int index(Column column) {
        return columns.getOrDefault(column.name(), -1);
    }

    /** A column that is there, as messages call it. */
    public String heading(Column column) {
        return header.name(index(column));
    }

    /** The headings of the columns that were not asked for, but for an index. */
    public List<String> unused() {
        return unused;
    }

    /** Whether the header comes again just above a row, as where two files were pasted together. */
    public boolean isUnderRepeat(Table.Line line) {
        return !underRepeats.isEmpty() && underRepeats.contains(line.number());
    }

    /** A cell as it is; empty in a column that is not there. */
    public String cell(Table.Line line, Column column) {
        return line.cell(index(column));
    }

    public boolean isGap(Table.Line line, Column column) {
        return Cells.isGap(cell(line, column));
    }

    /** A cell that must not be empty. */
    public String text(Table.Line line, Column column) {
        return table.text(line, index(column));
    }

    /** A cell that must not be a gap. */
    public String name(Table.Line line, Column column) {
        String cell = text(line, column);
        if (Cells.isGap(cell)) {
            throw error(line, column, "'" + cell + "' marks a gap, and cannot be the " + column.name());
        }
        return cell;
    }

    public double number(Table.Line line, Column column) {
        return table.number(line, index(column));
    }

    /** A truth value, which is false in a gap or in a column that is not there. */
    public boolean isTrue(Table.Line line, Column column) {
        return truths.computeIfAbsent(cell(line, column), cell -> truth(line, column));
    }

    private boolean truth(Table.Line line, Column column) {
        String cell = cell(line, column);
        String word = Table.folded(cell);
        if (Cells.isGap(cell) || NO.contains(word) || YES.contains(word)) {
            return YES.contains(word);
        }
        int number = Cells.whole(cell).orElse(-1);
        if (number != 0 && number != 1) {
            String cure = "; to ignore this column, give " + option + "=" + column.name() + ":none";
            throw error(line, column, "'" + cell + "' is neither true nor false" + (option.isEmpty() ? "" : cure));
        }
        return number == 1;
    }

    /** Puts some rows in the order of their steps, with a warning; false if they already were. */
    public boolean sortBySteps(List<Table.Line> some, Comparator<Table.Line> order) {
        boolean shuffled =
                IntStream.range(1, some.size()).anyMatch(i -> order.compare(some.get(i - 1), some.get(i)) > 0);
        if (shuffled) {
            some.sort(order);
            warnings.add("The rows were put in the order of '" + heading(Column.STEP)
                    + (option.isEmpty() ? "'." : "'; " + option + "=step:none keeps their own."));
        }
        return shuffled;
    }

    /** A complaint about a cell. */
    public InputException error(Table.Line line, Column column, String cause) {
        return table.error(line.number(), index(column) + 1, cause);
    }

    /** A numbered header is believed, so the numbers given are its headings; without one they are places. */
    private static Rows byPlace(Table table, Columns given, List<Column> all) {
        List<Table.Line> lines = table.lines();
        int first = tops(table)
                .filter(i -> !Header.isNote(lines.get(i))
                        && lines.get(i).cells().stream().anyMatch(Table::isNumeric))
                .findFirst()
                .orElse(0);
        Header top = Header.at(table, first);
        List<String> named = top.headings().stream().dropWhile(String::isEmpty).toList();
        if (named.size() > 1
                && named.get(0).equals("0")
                && Cells.counts(named)
                && (named.size() < top.size() || named.size() > 3)) {
            return under(table, first, given, all);
        }
        // pandas heads a series with a lone 0.
        first += named.equals(List.of("0")) || isDimensions(table, lines.get(first), first + 1) ? 1 : 0;
        int width = Header.width(
                lines.stream().skip(first).filter(line -> !Header.isNote(line)).toList());
        var header =
                new Header(table, new Table.Line(lines.get(0).number(), List.of()), Collections.nCopies(width, ""));
        return new Rows(header, first, all, given, List.of());
    }

    private void checkGiven(Columns given, List<Column> all) {
        for (Column column : all) {
            String heading = given.heading(column).orElse("none");
            if (column.equals(Column.REWARD) && Table.plain(heading).matches("(cost|cout|penalty|loss).*")) {
                warnings.add("'" + heading + "' is taken as it stands, and more is better: a cost needs a minus sign.");
            }
            if (!has(column) && !heading.equalsIgnoreCase("none")) {
                throw header.error(given.option() + " gives '" + heading + "' as the " + column.name()
                        + ", but there is no such column");
            } else if (has(column) && Collections.frequency(columns.values(), index(column)) > 1) {
                throw new InputException(given.option() + ": '" + heading + "' is given for two columns");
            }
        }
    }

    private boolean isNote(Table.Line line) {
        boolean narrow = line.cells().size() == 1 && header.size() > 1 && !header.isUnnamed(0);
        boolean total = line.cells().contains("") && Table.plain(line.cell(0)).matches("totals?|totaux");
        return narrow || total || (line.cells().size() != header.size() && Header.isNote(line));
    }

    private static boolean isDimensions(Table table, Table.Line line, int first) {
        List<Table.Line> lines = table.lines();
        int lastWidth = lines.get(lines.size() - 1).cells().size();
        return Cells.whole(line.cell(0)).orElse(-1) == lines.size() - first
                && line.cells().size() < Math.min(3, lastWidth)
                && line.cells().stream().allMatch(Table::isNumeric);
    }

    private static IntStream tops(Table table) {
        return IntStream.range(0, Math.min(table.lines().size(), Header.DEEPEST));
    }

    private static List<Column> missing(Header header, Columns given, List<Column> required) {
        return required.stream()
                .filter(column -> given.heading(column)
                        .map(heading -> header.place(heading).isEmpty())
                        .orElseGet(() -> !header.mayHave(column)))
                .toList();
    }

    /** The required columns whose only heading went to another. */
    private static List<Column> displaced(Header header, Columns given, List<Column> required, List<Column> optional) {
        Set<Column> found = header.find(joined(required, optional), given).keySet();
        return required.stream().filter(column -> !found.contains(column)).toList();
    }

    private static List<Column> joined(List<Column> required, List<Column> optional) {
        return Stream.concat(required.stream(), optional.stream()).toList();
    }

    private static String names(List<Column> columns) {
        return columns.stream().map(Column::name).collect(Collectors.joining(", "));
    }
}
