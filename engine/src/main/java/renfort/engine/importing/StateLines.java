package renfort.engine.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Header;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** A Q table that has one state a line, and a column for each action. */
record StateLines(TableReading reading) {
    /** The line near the top that names the most actions, if it names several, or numbers them. */
    Optional<Header> namedHeader() {
        Table table = reading.table();
        Optional<Header> best = Optional.empty();
        long most = Math.min(2, reading.actions().count());
        for (int top = 0; top < Math.min(table.lines().size() - 1, Header.DEEPEST); top++) {
            Header header = aligned(top);
            long named = different(named(header));
            int width = Header.width(below(top));
            boolean valued = header.headings().stream()
                    .anyMatch(heading ->
                            Table.isNumeric(heading) && Cells.whole(heading).isEmpty());
            if (named >= most && !valued && (header.size() == width || header.isDelimited())) {
                best = Optional.of(header);
                most = named + (named == reading.actions().count() && header.size() == width ? 1 : 0);
            }
        }
        return best;
    }

    /** Without a heading over the states, a header is shorter than its rows. A caption before it makes it longer. */
    Header aligned(int top) {
        Header header = Header.at(reading.table(), top);
        List<String> headings = new ArrayList<>(header.headings());
        int width = Header.width(below(top));
        if (headings.size() == width + 1 && headings.get(0).endsWith(":")) {
            headings.remove(0);
        }
        boolean regular = below(top).stream().allMatch(line -> line.cells().size() == width);
        while (regular
                && headings.size() < width
                && headings.size()
                        <= reading.actions().count() + reading.states().factorCount() - 1
                && !Column.STATE.matches(header.headings().get(0))) {
            headings.add(0, "");
        }
        return new Header(header.table(), header.line(), headings);
    }

    private List<Table.Line> below(int top) {
        return reading.table().lines().stream()
                .skip(top + 1L)
                .limit(Header.DEEPEST)
                .filter(reading::isData)
                .toList();
    }

    boolean namesEveryAction(Header header) {
        return different(named(header)) == reading.actions().count();
    }

    private static long different(int[] actions) {
        return Arrays.stream(actions).filter(action -> action >= 0).distinct().count();
    }

    /** Each column's action, or -1. Numbers name actions only after a corner that shows that the line is no state's. */
    private int[] named(Header header) {
        int[] named = reading.actions().named(header.headings());
        // In "s,n,e,s,w" or "r,c,u,r,d,l", the first letters are the state's.
        for (int column = 0; column < Math.min(named.length, reading.states().factorCount()); column++) {
            int action = named[column];
            if (header.headings().get(column).length() == 1
                    && Arrays.stream(named).skip(column + 1L).anyMatch(other -> other == action)) {
                named[column] = -1;
            }
        }
        boolean numbers = header.headings().stream().anyMatch(Table::isNumeric);
        boolean all = different(named) == reading.actions().count();
        if (numbers
                && !(all && hasCorner(header) && !reading.actions().hasGivenOrder())
                && IntStream.range(0, named.length)
                        .noneMatch(i -> named[i] >= 0
                                && !Table.isNumeric(header.headings().get(i)))) {
            Arrays.fill(named, -1);
        }
        return named;
    }

    boolean hasCorner(Header header) {
        return header.headings().stream()
                        .anyMatch(heading -> Stream.concat(Stream.of(Column.STATE), reading.states().columns().stream())
                                        .anyMatch(column -> column.matches(heading))
                                && !reading.states().isName(heading))
                || header.headings().get(0).isEmpty();
    }

    void read(Header header) {
        int[] named = named(header);
        Map<Integer, Integer> actionAt = new TreeMap<>();
        IntStream.range(0, named.length)
                .filter(column -> named[column] >= 0)
                .forEach(column -> actionAt.put(column, named[column]));
        if (reading.actions().hasGivenOrder()) {
            int[] given = reading.actions().inOrder(header.line().number());
            if (actionAt.size() == given.length
                    && !List.copyOf(actionAt.values())
                            .equals(Arrays.stream(given).boxed().toList())) {
                throw reading.table()
                        .error(
                                header.line().number(),
                                "this header has the actions in another order than actions= gives; leave that out");
            }
        }
        read(header, actionAt);
    }

    /** @param actionAt the action of each column that has one */
    void read(Header header, Map<Integer, Integer> actionAt) {
        Table table = reading.table();
        List<String> missing = new ArrayList<>();
        for (int action = 0; action < reading.actions().count(); action++) {
            int wanted = action;
            long columns =
                    actionAt.values().stream().filter(found -> found == wanted).count();
            if (columns > 1) {
                throw header.error("'" + reading.actions().name(action) + "' has two columns");
            } else if (columns == 0) {
                missing.add(reading.actions().name(action));
            }
        }
        if (!missing.isEmpty()) {
            throw header.error("each action needs a column, and " + Warnings.quoted(missing)
                    + (missing.size() == 1 ? " is" : " are")
                    + " missing. Name one that has another heading, as in columns=" + missing.get(0)
                    + ":HEADING");
        }
        // Beside actions that numbers name, another number is no heading of a state.
        boolean byNumber = actionAt.keySet().stream()
                .allMatch(column -> Cells.key(header.name(column))
                        .equals(reading.actions().name(actionAt.getOrDefault(column, 0))));
        TableReading.Key key = reading.key(
                header,
                IntStream.range(0, header.size())
                        .filter(column ->
                                actionAt.containsKey(column) || (byNumber && Table.isNumeric(header.name(column))))
                        .boxed()
                        .toList());
        Rows rows = Rows.under(
                header,
                table.lines().indexOf(header.line()),
                Stream.concat(key.columns().stream(), actionAt.keySet().stream())
                        .toList());
        List<Table.Line> lines = new ArrayList<>();
        for (Table.Line line : rows.lines()) {
            if (line.cells().stream().anyMatch(cell -> !cell.isEmpty() && Cells.isValue(cell))
                    || reading.states().isName(line.cell(0))
                    || line.cells().size() == header.size()) {
                lines.add(line);
            } else {
                rows.warnings().skip(line.number(), Warnings.NOTE);
            }
        }
        reading.warnings().addAll(rows.warnings());
        // Between spaces, a cell that is left out shifts those after it.
        lines.stream()
                .filter(line -> line.cells().size() < header.size())
                .findFirst()
                .filter(line -> !header.isDelimited())
                .ifPresent(line -> {
                    throw table.error(
                            line.number(),
                            "this line has " + line.cells().size() + " cells for " + header.size()
                                    + " columns; each line needs its whole state and every value, as CSV gives them");
                });
        if (lines.isEmpty()) {
            throw table.error("it holds no line of numbers");
        }
        read(lines, key, actionAt);
    }

    void read(List<Table.Line> lines, TableReading.Key key, Map<Integer, Integer> actionAt) {
        int[] states = reading.statesOf(lines, key);
        for (int i = 0; i < states.length; i++) {
            int row = i;
            actionAt.forEach((column, action) -> reading.entries().put(states[row], action, lines.get(row), column));
        }
    }
}
