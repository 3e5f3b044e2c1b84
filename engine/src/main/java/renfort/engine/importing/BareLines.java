package renfort.engine.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Header;

/** Tells the layout of a Q table from its shape, where no header names its actions. */
final class BareLines {
    private final TableReading reading;
    private final StateLines wide;
    private final Table table;
    private final int actions;
    private final int factors;
    private final int states;

    BareLines(TableReading reading, StateLines wide) {
        this.reading = reading;
        this.wide = wide;
        table = reading.table();
        actions = reading.actions().count();
        factors = reading.states().factorCount();
        states = reading.states().count();
    }

    void read() {
        List<Table.Line> lines =
                new ArrayList<>(table.lines().stream().filter(reading::isData).toList());
        if (lines.isEmpty()) {
            throw table.error("it holds no line of numbers");
        }
        int width = lines.get(lines.size() - 1).cells().size();
        List<Table.Line> stated = new ArrayList<>();
        while (lines.size() > 1 && (isDimensions(lines) || isTitle(lines.get(0), width))) {
            if (isDimensions(lines)) {
                stated.add(lines.get(0));
            }
            lines.remove(0);
        }
        int first = table.lines().indexOf(lines.get(0));
        if (readTransposed(lines, first)) {
            return;
        }
        Header top = wide.aligned(first);
        boolean cornered = wide.hasCorner(top);
        boolean numbered = lines.size() > 1
                && (isNumberedHeader(top, lines, cornered) || (cornered && isPairs(lines.subList(1, lines.size()))));
        Optional<Header> header = numbered ? Optional.of(top) : headerAbove(first, stated, Header.width(lines));
        List<Table.Line> rows = numbered ? lines.subList(1, lines.size()) : lines;
        if (header.isPresent() && !isPairs(rows)) {
            wide.read(header.get(), actionsUnder(header.get()));
            return;
        }
        skipAllBut(rows, stated);
        readUnheaded(rows);
    }

    /** The nearest line of several cells above an index, but for the dimensions stated, if it looks like a header. */
    private Optional<Header> headerAbove(int first, List<Table.Line> stated, int width) {
        return IntStream.iterate(first - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> table.lines().get(i).cells().size() > 1
                        && !stated.contains(table.lines().get(i)))
                .mapToObj(wide::aligned)
                .findFirst()
                .filter(above -> above.size() == width)
                .filter(above -> above.isDelimited()
                        || wide.hasCorner(above)
                        || !numbers(above).isEmpty());
    }

    private void readUnheaded(List<Table.Line> lines) {
        int width = Header.width(lines);
        Table.Line top = lines.get(0);
        // Only a separator can show a gap at the end of a line.
        boolean delimited = Header.isDelimited(table, top);
        for (Table.Line line : lines) {
            if (!delimited && line.cells().size() != top.cells().size()) {
                throw table.error(
                        line.number(),
                        "this line has " + line.cells().size() + " numbers, but the first has "
                                + top.cells().size() + "; each line needs its whole state and every value");
            }
        }
        int keys = width - actions;
        if (keys == 1 && lines.size() == states && hasColumnZero(lines)) {
            reading.warnings().unused(List.of("column 1"));
            wide.read(lines, TableReading.Key.leading(0), StateLines.byColumn(1, namedFromOne()));
        } else if (isPairs(lines)) {
            new PairLines(reading).read(lines, TableReading.Key.leading(width - 2), width - 2, width - 1);
        } else if (keys == 0 || keys == 1 || keys == factors) {
            int[] order = reading.actions().inOrder(top.number());
            wide.read(lines, TableReading.Key.leading(keys), StateLines.byColumn(keys, order));
        } else {
            boolean transposed = width == states && lines.size() == actions;
            throw table.error(
                    top.number(),
                    "this line has " + width + " numbers, but the world has " + actions
                            + " actions, which may follow a state's number or its " + factors + " coordinates"
                            + (transposed ? ". Each state needs a line: transpose the table" : ""));
        }
    }

    /** Where actions are named from 1, an array has a first column for an action 0, which cannot hold the states. */
    private boolean hasColumnZero(List<Table.Line> lines) {
        return Arrays.stream(namedFromOne()).allMatch(action -> action >= 0) && Cells.variety(lines, 0) < lines.size();
    }

    private int[] namedFromOne() {
        return reading.actions()
                .named(IntStream.rangeClosed(1, actions)
                        .mapToObj(String::valueOf)
                        .toList());
    }

    /** A state, an action and a value: the action is a word, or else the lines cannot be one for each state. */
    private boolean isPairs(List<Table.Line> lines) {
        int width = Header.width(lines);
        if (width != 3 && width != factors + 2) {
            return false;
        }
        List<String> column = Cells.inColumn(lines, width - 2);
        if (column.stream().noneMatch(Cells::isValue)) {
            return Arrays.stream(reading.actions().named(column)).anyMatch(action -> action >= 0);
        }
        return differentStarts(lines, width - 2) < lines.size()
                && (width != actions || lines.size() != states)
                && column.stream().allMatch(cell -> Cells.whole(cell).orElse(actions + 1) <= actions)
                && differentStarts(lines, width - 1) == lines.size();
    }

    private static long differentStarts(List<Table.Line> lines, int cells) {
        return lines.stream()
                .map(line ->
                        line.cells().subList(0, Math.min(cells, line.cells().size())))
                .distinct()
                .count();
    }

    /** pandas makes a column of each entry of a dictionary, so that the actions come to head the lines. */
    private boolean readTransposed(List<Table.Line> lines, int first) {
        boolean headed = lines.size() == actions + 1;
        List<Table.Line> rows = lines.subList(headed ? 1 : 0, lines.size());
        List<String> firsts = Cells.inColumn(rows, 0);
        int[] named = reading.actions().named(firsts);
        if (rows.size() != actions
                || FactorFinder.different(named) < actions
                || firsts.stream()
                        .anyMatch(cell ->
                                Table.isNumeric(cell) || reading.states().isName(cell))
                || (!headed && first == 0)) {
            return false;
        }
        Table.Line header = headed ? lines.get(0) : table.lines().get(first - 1);
        int shift = header.cells().size() < Header.width(rows) ? 1 : 0;
        List<Mention> names = IntStream.range(1 - shift, header.cells().size())
                .mapToObj(column -> Mention.at(header, column))
                .toList();
        if (names.isEmpty() || names.size() + 1 < Header.width(rows)) {
            return false;
        }
        int[] found = reading.states().byOne(names, false);
        for (int i = 0; i < rows.size(); i++) {
            for (int column = 0; column < found.length; column++) {
                reading.entries().put(found[column], named[i], rows.get(i), column + 1);
            }
        }
        skipAllBut(rows, List.of(header));
        return true;
    }

    /** The numbers of the last columns, as in 0, 1 or V1, V2; empty if they have none. */
    private List<String> numbers(Header header) {
        for (int from = Math.max(0, header.size() - actions);
                from < header.size() - 1 || from == header.size() - actions;
                from++) {
            List<String> numbers = Header.numbers(header.headings().subList(from, header.size()));
            if (!numbers.isEmpty()) {
                return numbers;
            }
        }
        return List.of();
    }

    private boolean isNumberedHeader(Header top, List<Table.Line> lines, boolean cornered) {
        List<String> numbers = numbers(top);
        boolean counting = !numbers.isEmpty()
                && numbers.stream().distinct().count() == numbers.size()
                && (numbers.stream().allMatch(number -> Cells.whole(number).orElseThrow() <= actions)
                        || Arrays.stream(reading.actions().named(numbers)).allMatch(action -> action >= 0));
        // An empty corner may be the first gap of a table that has neither a header nor states.
        boolean gap = top.size() == actions && top.headings().get(0).isEmpty() && lines.size() == states;
        boolean extraLine = top.size() == actions
                && numbers.size() == actions
                && (lines.size() == states + 1 || (actions > 2 && Cells.counts(numbers)));
        return counting && ((cornered && !gap) || extraLine);
    }

    private Map<Integer, Integer> actionsUnder(Header header) {
        List<String> numbers = numbers(header);
        int count = numbers.isEmpty() ? Math.min(actions, header.size()) : numbers.size();
        int from = header.size() - count;
        if (numbers.isEmpty() && !reading.actions().hasGivenOrder()) {
            throw reading.actions().unnamed(header, from);
        }
        // Where the columns of the state are numbered too, the numbers only count columns.
        boolean counted =
                from > 0 && Cells.counts(Header.numbers(header.headings().subList(from - 1, header.size())));
        int line = header.line().number();
        List<Mention> mentions = IntStream.range(0, numbers.size())
                .mapToObj(i -> new Mention(numbers.get(i), line, from + i))
                .toList();
        int[] found = numbers.isEmpty() || counted
                ? reading.actions().inOrder(line)
                : reading.actions().find(mentions, OptionalInt.of(0), column -> true);
        return StateLines.byColumn(from, Arrays.copyOf(found, count));
    }

    private void skipAllBut(List<Table.Line> rows, List<Table.Line> others) {
        var used = new BitSet();
        rows.forEach(line -> used.set(line.number()));
        others.forEach(line -> used.set(line.number()));
        table.lines().stream().filter(line -> !used.get(line.number())).forEach(reading.warnings()::skipNote);
    }

    /** The sizes that a program writes first, so that it can read the table back. */
    private boolean isDimensions(List<Table.Line> lines) {
        List<String> cells = lines.get(0).cells();
        long product = cells.stream()
                .limit(factors + 1L)
                .mapToLong(cell -> Math.min(Cells.whole(cell).orElse(0), 1L << 31))
                .reduce(1, (a, b) -> Math.min(a * b, 1L << 32));
        return cells.size() <= factors + 1
                && (product == states
                        || product == (long) states * actions
                        || product == (lines.size() - 1L) * actions
                        || product == lines.size() - 1)
                && (cells.size() != lines.get(1).cells().size()
                        || (lines.size() == states + 1 && product == (long) states * actions));
    }

    private static boolean isTitle(Table.Line line, int width) {
        return line.cells().size() != width
                && line.cells().stream().anyMatch(cell -> !Cells.isValue(cell))
                && Header.numbers(line.cells().subList(1, line.cells().size())).size() < 2;
    }
}
