package renfort.api.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Header;
import renfort.api.table.Warnings;

/**
 * The lines of a table that should make a square, told from its titles, its header and its line of dimensions.
 *
 * @param header without headings if there is none
 * @param labelColumns the cells before a row's numbers: none, its state, or an index and its state
 */
record NumberBlock(Header header, List<Table.Line> rows, int labelColumns) {
    static NumberBlock find(Table table, Warnings warnings) {
        List<Table.Line> all = tidied(table.lines(), warnings);
        int start = (int) all.stream().takeWhile(line -> !isRow(line)).count();
        if (start == all.size()) {
            throw table.error("it holds no row of numbers");
        }
        List<Table.Line> above = new ArrayList<>(all.subList(0, start));
        int end = all.size();
        while (all.get(end - 1).cells().stream().noneMatch(Table::isNumeric)) {
            end--;
        }
        all.subList(end, all.size()).forEach(warnings::skipNote);
        List<Table.Line> rows = new ArrayList<>();
        for (Table.Line line : all.subList(start, end)) {
            if (Header.isNote(line)) {
                warnings.skipNote(line);
            } else {
                rows.add(line);
            }
        }
        boolean numbered = false;
        while (rows.size() > 1 && !numbered) {
            Table.Line top = rows.get(0);
            List<Table.Line> below = rows.subList(1, rows.size());
            numbered = isNumberedHeader(top, below);
            if (numbered || isTitle(top, below) || !isRow(top)) {
                above.add(top);
            } else if (!isDimensions(top, below)) {
                break;
            }
            rows.remove(0);
        }
        return under(table, above, rows, numbered, warnings);
    }

    /** Under a header, the column of the rows' names may stand anywhere, and other columns of words are remarks. */
    private static List<Table.Line> tidied(List<Table.Line> lines, Warnings warnings) {
        int start = (int) lines.stream()
                .takeWhile(line -> !Table.isNumeric(line.cell(0)) && !Table.isNumeric(line.cell(1)))
                .count();
        if (start == 0 || start == lines.size()) {
            return lines;
        }
        Table.Line header = lines.get(start - 1);
        List<Table.Line> rows = lines.subList(start, lines.size());
        int width = Header.width(rows);
        List<Integer> words = IntStream.range(1, width)
                .filter(column -> rows.stream().noneMatch(row -> Table.isNumeric(row.cell(column))))
                .filter(column -> rows.stream().anyMatch(row -> !Cells.isValue(row.cell(column))))
                .boxed()
                .toList();
        if (words.isEmpty()
                || header.cells().size() < width - 1
                || (words.equals(List.of(1)) && Cells.counts(Cells.inColumn(rows, 0)))) {
            return lines;
        }
        List<Integer> names = words.stream()
                .filter(column -> header.cells().contains(rows.get(0).cell(column)) && !startsWithWord(rows.get(0)))
                .limit(1)
                .toList();
        warnings.unused(words.stream()
                .filter(column -> !names.contains(column))
                .map(header::cell)
                .toList());
        List<Integer> kept = new ArrayList<>(names);
        IntStream.range(0, Math.max(header.cells().size(), width))
                .filter(column -> !words.contains(column))
                .forEach(kept::add);
        List<Table.Line> tidied = new ArrayList<>(lines);
        tidied.subList(start - 1, lines.size())
                .replaceAll(line -> Header.isNote(line)
                        ? line
                        : new Table.Line(
                                line.number(), kept.stream().map(line::cell).toList()));
        return tidied;
    }

    private static NumberBlock under(
            Table table, List<Table.Line> above, List<Table.Line> rows, boolean numbered, Warnings warnings) {
        int width = Header.width(rows);
        boolean worded = 2 * rows.stream().filter(NumberBlock::startsWithWord).count() > rows.size();
        // pandas prints the index's name on a line of its own, under the header.
        Table.Line line = above.stream()
                .filter(each -> !Header.isUnits(each))
                .filter(each -> each.cells().size() > 1
                        || each.cell(0).equals(rows.get(0).cell(0)))
                .reduce((earlier, later) -> later)
                .orElse(new Table.Line(rows.get(0).number(), List.of()));
        List<String> headings = new ArrayList<>(line.cells());
        if (!headings.isEmpty()) {
            headings.set(0, headings.get(0).replaceFirst("^# ++", ""));
            if (headings.get(0).equals("#") && headings.size() > width) {
                headings.remove(0);
            }
        }
        List<String> firsts = Cells.inColumn(rows, 0);
        boolean cornered =
                headings.size() == width && (headings.get(0).isEmpty() || (numbered && startsWithWord(line)));
        boolean indexed = width == rows.size() + 1
                && (!headings.isEmpty() || Cells.counts(firsts))
                && firsts.stream().allMatch(Cells::isWhole);
        boolean labelled = worded || cornered || indexed || (numbered && width > rows.size());
        boolean indexAndLabel = width == rows.size() + 2 && Cells.counts(firsts) && headings.size() == width;
        int labelColumns = indexAndLabel ? 2 : labelled ? 1 : 0;
        // Words between mere spaces may be a title as well as names.
        Set<String> labels = firsts.stream().map(Table::folded).collect(Collectors.toSet());
        boolean believed = numbered
                || Header.isDelimited(table, line)
                || (labelColumns > 0
                        && (headings.stream().map(Table::folded).anyMatch(labels::contains)
                                || headings.size() == rows.size()));
        above.stream().filter(each -> !believed || !each.equals(line)).forEach(warnings::skipNote);
        return new NumberBlock(new Header(table, line, believed ? headings : List.of()), rows, labelColumns);
    }

    private static boolean isRow(Table.Line line) {
        List<String> filled = line.cells().stream()
                .skip(line.cells().size() > 1 ? 1 : 0)
                .filter(cell -> !Cells.isGap(cell))
                .toList();
        return 2 * filled.stream().filter(Table::isNumeric).count() > filled.size() && !Header.isNote(line);
    }

    /** States named by numbers make a header that looks like a row. */
    private static boolean isNumberedHeader(Table.Line top, List<Table.Line> below) {
        List<String> cells = top.cells();
        List<String> last = cells.subList(Math.max(0, cells.size() - below.size()), cells.size());
        Set<String> keys = last.stream().map(Cells::key).collect(Collectors.toSet());
        Set<String> labels = below.stream().map(line -> Cells.key(line.cell(0))).collect(Collectors.toSet());
        int width = Header.width(below);
        // A square with an absorbing state can hold the same numbers, but has no row shorter than the others.
        boolean fits = !Table.isNumeric(top.cell(0)) || cells.size() == below.size();
        boolean worded = below.stream().allMatch(NumberBlock::startsWithWord);
        boolean namesTheRows = width > below.size()
                && fits
                && ((Set.copyOf(last).size() == below.size() && keys.equals(labels))
                        || (worded && !startsWithWord(top) && Cells.counts(last)));
        List<String> columns = cells.stream().skip(1).toList();
        // A cross table lacks the row of a state that is never left, and the column of one never entered.
        boolean crossed = startsWithWord(top)
                && cells.size() == width
                && Set.copyOf(columns).size() == width - 1
                && columns.stream().allMatch(Cells::isWhole)
                && labels.size() == below.size()
                && labels.stream().allMatch(Cells::isWhole)
                && columns.stream().map(Cells::key).anyMatch(labels::contains)
                && !isTitle(top, below);
        return namesTheRows
                || crossed
                || (cells.size() == below.size() && width == below.size() && Cells.counts(cells));
    }

    /** As in "Exercise 3" over rows that have no names, or that are wider. */
    private static boolean isTitle(Table.Line top, List<Table.Line> below) {
        int width = Header.width(below);
        return startsWithWord(top)
                && below.stream().noneMatch(NumberBlock::startsWithWord)
                && width == below.size()
                && (top.cells().size() != width || !below.stream().allMatch(line -> Cells.isWhole(line.cell(0))));
    }

    private static boolean isDimensions(Table.Line top, List<Table.Line> below) {
        return top.cells().size() <= 2
                && Header.width(below) == below.size()
                && top.cells().stream().allMatch(cell -> Cells.whole(cell).orElse(-1) == below.size());
    }

    private static boolean startsWithWord(Table.Line line) {
        return !Cells.isValue(line.cell(0));
    }
}
