package renfort.api.kit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Header;
import renfort.api.table.Names;
import renfort.api.table.Warnings;

/**
 * A square of numbers, and the names of its rows and columns.
 *
 * @param offset the cells before a row's numbers
 * @param order the index of each column's state, since a header may list them in another order than the rows
 */
record SquareTable(List<Table.Line> rows, int offset, List<String> names, List<Integer> order) {
    /** With its columns in the order of its rows. */
    private SquareTable(List<Table.Line> rows, int offset, List<String> names) {
        this(rows, offset, names, upTo(rows.size()));
    }

    /** @param advice what else the table could be, for when it is not square */
    static SquareTable find(Table table, String advice, Warnings warnings) {
        NumberBlock block = NumberBlock.find(table, warnings);
        Header header = block.header();
        List<Table.Line> rows = new ArrayList<>(block.rows());
        List<String> headings = new ArrayList<>(header.headings());
        int offset = block.labelColumns();
        int width = Header.width(rows) - offset;
        if (offset == 0) {
            // Rows may leave their last cells empty, so only the widest, or a header, must reach the end.
            if (width > rows.size() || (width < rows.size() && headings.size() < rows.size())) {
                throw notSquare(table, rows, width, advice);
            }
            return new SquareTable(rows, 0, unlabelled(header, rows.size()));
        }
        if (!headings.isEmpty() && Table.plain(headings.get(0)).matches("tofrom|versde")) {
            throw header.error(
                    "'" + headings.get(0)
                            + "' says that moves start from the columns; transpose the table, so that they start from the rows");
        }
        List<String> labels = labels(table, rows, offset - 1, headings);
        boolean cornered = headings.size() >= width + offset
                && (headings.size() > rows.size() || !labels.contains(headings.get(offset - 1)));
        headings.subList(0, cornered ? offset : 0).clear();
        if (headings.size() < width && !headings.isEmpty() && headings.size() < rows.size()) {
            throw header.error(
                    "this row names " + headings.size() + " states, but the rows under it have " + width + " numbers");
        }
        dropTotals(table, rows, labels, headings, offset, warnings);
        width = Header.width(rows) - offset;
        // R makes X1 of a heading 1.
        List<Integer> byNumber = places(Header.numbers(headings), labels);
        List<Integer> byName = places(headings, labels);
        List<Integer> order = byName.contains(-1) && !byNumber.isEmpty() && !byNumber.contains(-1) ? byNumber : byName;
        boolean unrelated = order.stream().allMatch(state -> state < 0) && headings.size() == rows.size();
        if (width > Math.max(rows.size(), headings.size()) || (headings.isEmpty() && width < rows.size())) {
            throw notSquare(table, rows, width, advice);
        } else if (headings.isEmpty() || (unrelated && Cells.counts(Header.numbers(headings)))) {
            return new SquareTable(rows, offset, labels);
        } else if (unrelated && Cells.counts(labels) && Set.copyOf(headings).size() == rows.size()) {
            return new SquareTable(rows, offset, headings);
        }
        checkAlike(header, labels, headings, order);
        return new SquareTable(rows, offset, labels, order);
    }

    /** A state without a column is only never entered. One without a row leads nowhere. */
    private static void checkAlike(Header header, List<String> labels, List<String> headings, List<Integer> order) {
        Set<Integer> headed = Set.copyOf(order);
        List<String> noColumn = upTo(labels.size()).stream()
                .filter(state -> !headed.contains(state))
                .map(labels::get)
                .toList();
        List<String> noRow = upTo(headings.size()).stream()
                .filter(column -> order.get(column) < 0)
                .map(headings::get)
                .toList();
        if (!noRow.isEmpty()) {
            throw header.error("the first row and the first column must name the same states, but "
                    + (noColumn.isEmpty() ? "" : having(noColumn) + " no column and ") + having(noRow)
                    + " no row. A state that is never left needs a row too, with 1 in its own column");
        } else if (headed.size() < order.size()) {
            throw header.error("this row names a state twice");
        }
    }

    private static String having(List<String> names) {
        return Warnings.quoted(names) + (names.size() == 1 ? " has" : " have");
    }

    /** A cross table may end with a column of totals and a row of them. */
    private static void dropTotals(
            Table table,
            List<Table.Line> rows,
            List<String> labels,
            List<String> headings,
            int offset,
            Warnings warnings) {
        int last = offset + headings.size() - 1;
        if (headings.size() > 1
                && isTotal(headings.get(headings.size() - 1))
                && rows.stream().allMatch(row -> endsWithItsSum(table, row, offset, last))) {
            warnings.unused(List.of(headings.remove(headings.size() - 1)));
            rows.replaceAll(row -> new Table.Line(row.number(), row.cells().subList(0, last)));
        }
        String label = labels.get(labels.size() - 1);
        if (labels.size() > 1 && isTotal(label) && !headings.isEmpty() && !headings.contains(label)) {
            labels.remove(labels.size() - 1);
            warnings.skip(rows.remove(rows.size() - 1).number(), "totals");
        }
    }

    private static boolean isTotal(String name) {
        return Table.plain(name).matches("all|sum|somme|(grand)?total(general)?");
    }

    private static boolean endsWithItsSum(Table table, Table.Line row, int offset, int last) {
        double sum = IntStream.range(offset, last)
                .filter(column -> !Cells.isGap(row.cell(column)))
                .mapToDouble(column -> table.number(row, column))
                .sum();
        return row.cells().size() == last + 1 && Math.abs(table.number(row, last) - sum) <= 0.025 * sum;
    }

    private static RuntimeException notSquare(Table table, List<Table.Line> rows, int width, String advice) {
        return table.error(
                rows.get(0).number(),
                "there are " + rows.size() + " rows of " + width + " numbers; the table must be square" + advice);
    }

    /** Each row is a state of its own, so two spellings of one number stay apart, and NA may have a row and a column. */
    private static List<String> labels(Table table, List<Table.Line> rows, int column, List<String> headings) {
        Set<String> seen = new HashSet<>();
        List<String> labels = new ArrayList<>();
        for (Table.Line row : rows) {
            String label = table.text(row, column);
            if (Cells.isGap(label) && !headings.contains(label)) {
                throw table.error(row.number(), column + 1, "'" + label + "' marks a gap, and cannot be a state");
            } else if (!seen.add(label)) {
                throw table.error(
                        row.number(),
                        "the state '" + label + "' has two rows. If a wide table was printed in parts, save it as CSV");
            }
            labels.add(shown(label));
        }
        return labels;
    }

    private static String shown(String label) {
        var names = new Names();
        return names.name(names.add(label));
    }

    private static List<String> unlabelled(Header header, int size) {
        List<String> headings = header.headings();
        if (headings.isEmpty()) {
            return upTo(size).stream().map(String::valueOf).toList();
        } else if (Set.copyOf(headings).size() != size || headings.size() != size) {
            throw header.error("this row must name each of the " + size + " states once, or be a title in one cell");
        }
        return headings.stream().map(SquareTable::shown).toList();
    }

    /** The row of each heading, or -1: by its spelling, else by its meaning, else whatever its letter case. */
    private static List<Integer> places(List<String> headings, List<String> labels) {
        Map<String, Integer> rows = new HashMap<>();
        upTo(labels.size()).forEach(row -> rows.put(labels.get(row), row));
        upTo(labels.size()).forEach(row -> rows.putIfAbsent(Cells.key(labels.get(row)), row));
        upTo(labels.size()).forEach(row -> rows.putIfAbsent(Table.folded(labels.get(row)), row));
        return headings.stream()
                .map(heading -> rows.getOrDefault(
                        heading, rows.getOrDefault(Cells.key(heading), rows.getOrDefault(Table.folded(heading), -1))))
                .toList();
    }

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }
}
