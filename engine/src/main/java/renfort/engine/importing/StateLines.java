package renfort.engine.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Header;
import renfort.api.table.Rows;

/** A Q table that has one state a line, and a column for each action. */
record StateLines(TableReading reading, Table table, StateFinder states, ActionFinder actions) {
    /** The line near the top that names the most actions, if it names several, or numbers them. */
    Optional<Header> namedHeader() {

        Optional<Header> best = Optional.empty();
        long most = Math.min(2, actions.count());
        for (int top = 0; top < Math.min(table.lines().size() - 1, Header.DEEPEST); top++) {
            Header header = aligned(top);
            long named = FactorFinder.different(named(header));
            int width = Header.width(below(top));
            boolean valued =
                    header.headings().stream().anyMatch(heading -> Table.isNumeric(heading) && !Cells.isWhole(heading));
            if (named >= most && !valued && (header.size() == width || header.isDelimited())) {
                best = Optional.of(header);
                most = named + (named == actions.count() && header.size() == width ? 1 : 0);
            }
        }
        return best;
    }

    /** Without a heading over the states, a header is shorter than its rows. A caption before it makes it longer. */
    Header aligned(int top) {
        Header header = Header.at(table, top);
        List<String> headings = new ArrayList<>(header.headings());
        int width = Header.width(below(top));
        if (headings.size() == width + 1 && headings.get(0).endsWith(":")) {
            headings.remove(0);
        }
        boolean regular = below(top).stream().allMatch(line -> line.cells().size() == width);
        int widest = Math.min(width, actions.count() + states.factorCount());
        while (regular
                && headings.size() < widest
                && !Column.STATE.matches(header.headings().get(0))) {
            headings.add(0, "");
        }
        return header.with(headings);
    }

    private List<Table.Line> below(int top) {
        return table.lines().stream()
                .skip(top + 1L)
                .limit(Header.DEEPEST)
                .filter(reading::isData)
                .toList();
    }

    boolean namesEveryAction(Header header) {
        return FactorFinder.different(named(header)) == actions.count();
    }

    /** Each column's action, or -1. Numbers name actions only after a corner that shows that the line is no state's. */
    private int[] named(Header header) {
        int[] named = actions.named(header.headings());
        // In "s,n,e,s,w" or "r,c,u,r,d,l", the first letters are the state's.
        for (int column = 0; column < Math.min(named.length, states.factorCount()); column++) {
            int action = named[column];
            if (header.headings().get(column).length() == 1
                    && Arrays.stream(named).skip(column + 1L).anyMatch(other -> other == action)) {
                named[column] = -1;
            }
        }
        boolean believed =
                FactorFinder.different(named) == actions.count() && hasCorner(header) && !actions.hasGivenOrder();
        boolean someWorded = header.places(heading -> !Table.isNumeric(heading)).anyMatch(column -> named[column] >= 0);
        if (!someWorded && !believed) {
            Arrays.fill(named, -1);
        }
        return named;
    }

    boolean hasCorner(Header header) {

        return header.headings().get(0).isEmpty()
                || header.headings().stream()
                        .anyMatch(heading ->
                                (Column.STATE.matches(heading) || states.isFactor(heading)) && !states.isName(heading));
    }

    /** The action of each column that has one, from those of a run of columns, where -1 stands for none. */
    static Map<Integer, Integer> byColumn(int first, int[] actions) {
        Map<Integer, Integer> actionAt = new TreeMap<>();
        IntStream.range(0, actions.length)
                .filter(i -> actions[i] >= 0)
                .forEach(i -> actionAt.put(first + i, actions[i]));
        return actionAt;
    }

    void read(Header header) {
        Map<Integer, Integer> actionAt = byColumn(0, named(header));
        if (actions.hasGivenOrder()) {
            int[] given = actions.inOrder(header.line().number());
            int[] found = actionAt.values().stream().mapToInt(Integer::intValue).toArray();
            if (found.length == given.length && !Arrays.equals(found, given)) {
                throw header.error("this header has the actions in another order than actions= gives; leave that out");
            }
        }
        read(header, actionAt);
    }

    /** @param actionAt the action of each column that has one */
    void read(Header header, Map<Integer, Integer> actionAt) {
        actions.checkOneColumnEach(header, actionAt.values());
        // Beside actions that numbers name, another number is no heading of a state.
        boolean byNumber = actionAt.entrySet().stream()
                .allMatch(entry -> Cells.key(header.name(entry.getKey())).equals(actions.name(entry.getValue())));
        List<Integer> taken = new ArrayList<>(actionAt.keySet());
        header.places(heading -> byNumber && Table.isNumeric(heading)).forEach(taken::add);
        TableReading.Key key = reading.key(header, taken);
        int top = table.lines().indexOf(header.line());
        read(dataLines(Rows.under(header, top, key.columnsAnd(actionAt.keySet()))), key, actionAt);
    }

    private List<Table.Line> dataLines(Rows rows) {

        Header header = rows.header();
        List<Table.Line> lines = new ArrayList<>();
        for (Table.Line line : rows.lines()) {
            if (line.cells().stream().anyMatch(cell -> !cell.isEmpty() && Cells.isValue(cell))
                    || states.isName(line.cell(0))
                    || line.cells().size() == header.size()) {
                lines.add(line);
            } else {
                rows.warnings().skipNote(line);
            }
        }
        reading.warnings().addAll(rows.warnings());
        // Between spaces, a cell that is left out shifts those after it.
        boolean delimited = header.isDelimited();
        for (Table.Line line : lines) {
            if (!delimited && line.cells().size() < header.size()) {
                throw table.error(
                        line.number(),
                        "this line has " + line.cells().size() + " cells for " + header.size()
                                + " columns; each line needs its whole state and every value, as CSV gives them");
            }
        }
        if (lines.isEmpty()) {
            throw table.error("it holds no line of numbers");
        }
        return lines;
    }

    void read(List<Table.Line> lines, TableReading.Key key, Map<Integer, Integer> actionAt) {
        int[] found = reading.statesOf(lines, key);
        for (int i = 0; i < found.length; i++) {
            int row = i;
            actionAt.forEach((column, action) -> reading.entries().put(found[row], action, lines.get(row), column));
        }
    }
}
