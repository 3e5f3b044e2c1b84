package renfort.api.kit;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Table;

/**
 * Finds a square of numbers in a table, under any title, and the names of its rows and columns.
 *
 * @param offset the cells before a row's numbers
 * @param order the index of each column's state, since a header may list them in another order than the rows
 */
record SquareTable(List<Table.Line> rows, int offset, List<String> names, List<Integer> order) {
    static SquareTable find(Table table) {
        List<Table.Line> all = table.lines();
        int start = (int) all.stream().takeWhile(line -> !isRow(line)).count();
        if (start == all.size()) {
            throw table.error("it holds no row of numbers");
        }
        boolean numbered = isNumberedHeader(all.get(start), all.subList(start + 1, all.size()));
        start += numbered || isTitle(all.get(start), all.subList(start + 1, all.size())) ? 1 : 0;
        List<Table.Line> rows = all.subList(start, all.size());
        Table.Line above = start == 0 ? new Table.Line(1, List.of()) : all.get(start - 1);
        boolean labelled = numbered
                ? width(rows) > rows.size()
                : 2 * rows.stream().filter(SquareTable::startsWithWord).count() > rows.size();
        int offset = labelled ? 1 : 0;
        // Rows may leave their last cells empty, so only the widest must reach the end, and a header may stand for it.
        if (width(rows) - offset > rows.size()
                || (width(rows) - offset < rows.size() && above.cells().size() < rows.size())) {
            throw table.error(
                    rows.get(0).number(),
                    "there are " + rows.size() + " rows of " + (width(rows) - offset)
                            + " numbers; the table must be square");
        }
        List<String> names = labelled ? labels(table, rows) : headings(table, above, rows.size(), numbered);
        return new SquareTable(
                rows,
                offset,
                names,
                (labelled ? Arrays.stream(order(table, above, names)) : IntStream.range(0, rows.size()))
                        .boxed()
                        .toList());
    }

    private static boolean isRow(Table.Line line) {
        List<String> filled = line.cells().stream()
                .skip(line.cells().size() > 1 ? 1 : 0)
                .filter(cell -> !cell.isEmpty())
                .toList();
        return 2 * filled.stream().filter(Table::isNumeric).count() > filled.size();
    }

    /** States named by numbers make a header that looks like a row. */
    private static boolean isNumberedHeader(Table.Line top, List<Table.Line> below) {
        List<String> last = top.cells()
                .subList(
                        Math.max(0, top.cells().size() - below.size()),
                        top.cells().size());
        boolean namesTheRows = width(below) > below.size()
                && Set.copyOf(last).size() == below.size()
                && Set.copyOf(last)
                        .equals(below.stream().map(line -> line.cell(0)).collect(Collectors.toSet()))
                // A square with an absorbing state can hold the same numbers, but has no row shorter than the others.
                && (!Table.isNumeric(top.cell(0)) || top.cells().size() == below.size());
        boolean counts = top.cells().size() == below.size()
                && width(below) == below.size()
                && Stream.of(0, 1)
                        .anyMatch(from -> top.cells()
                                .equals(IntStream.range(from, from + below.size())
                                        .mapToObj(Integer::toString)
                                        .toList()));
        return !below.isEmpty() && (namesTheRows || counts);
    }

    /** As in "Exercise 3" over rows that have no names. */
    private static boolean isTitle(Table.Line top, List<Table.Line> below) {
        return startsWithWord(top)
                && !below.isEmpty()
                && below.stream().noneMatch(SquareTable::startsWithWord)
                && width(below) == below.size();
    }

    private static boolean startsWithWord(Table.Line line) {
        return !line.cell(0).isEmpty() && !Table.isNumeric(line.cell(0));
    }

    private static int width(List<Table.Line> lines) {
        return lines.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
    }

    private static List<String> labels(Table table, List<Table.Line> rows) {
        Set<String> names = new LinkedHashSet<>();
        for (Table.Line row : rows) {
            if (!names.add(table.text(row, 0))) {
                throw table.error(row.number(), "the state '" + row.cell(0) + "' has two rows");
            }
        }
        return List.copyOf(names);
    }

    /** Words between mere spaces may be a title as well as names, so over rows without names they are a title. */
    private static List<String> headings(Table table, Table.Line above, int size, boolean numbered) {
        boolean delimited = table.content()
                .lines()
                .skip(above.number() - 1L)
                .findFirst()
                .orElse("")
                .matches(".*[\\t;,].*");
        if (!numbered && (above.cells().size() < 2 || !delimited)) {
            return IntStream.range(0, size).mapToObj(Integer::toString).toList();
        } else if (Set.copyOf(above.cells()).size() != size || above.cells().size() != size) {
            throw table.error(
                    above.number(),
                    "this row must name each of the " + size + " states once, or be a title in one cell");
        }
        return above.cells();
    }

    private static int[] order(Table table, Table.Line above, List<String> names) {
        List<String> header = above.cells()
                .subList(
                        above.cells().size() == names.size() + 1 ? 1 : 0,
                        above.cells().size());
        List<String> lower =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        int[] order = header.stream()
                .mapToInt(name ->
                        names.contains(name) ? names.indexOf(name) : lower.indexOf(name.toLowerCase(Locale.ROOT)))
                .toArray();
        if (header.size() <= 1 && Arrays.stream(order).allMatch(state -> state < 0)) {
            return IntStream.range(0, names.size()).toArray();
        } else if (Arrays.stream(order).filter(state -> state >= 0).distinct().count() != names.size()
                || order.length != names.size()) {
            throw table.error(
                    above.number(),
                    "the first row must name the same states as the first column, which has "
                            + names.stream().limit(12).collect(Collectors.joining(", ")));
        }
        return order;
    }
}
