package renfort.api.kit;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import renfort.api.setting.Numbers;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Header;
import renfort.api.table.Names;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** Reads a Markov chain: a square table, or for a large chain the columns {@code from,to,probability}. */
public final class ChainTable {
    private static final Column FROM =
            Column.named("from", "de", "source", "origin", "départ", "state", "état", "s", "i");
    private static final Column TO = Column.of("to", "vers, à, target, destination, arrivée, j, next_state")
            .or(Column.NEXT_STATE);
    private static final Column CHANCE =
            Column.named("probability", "weight", "count", "n", "freq", "frequency", "poids");
    private static final List<Column> EDGES = List.of(FROM, TO, CHANCE);

    private static final int MOST_HEADINGS = 100;

    private final Table table;
    private final List<String> names = new ArrayList<>();
    private final List<Map<Integer, Double>> rows = new ArrayList<>();
    private final List<Integer> lines = new ArrayList<>();

    private ChainTable(Table table) {
        this.table = table;
    }

    /** With {@code weights}, any rows that are not negative are rescaled; otherwise they must sum to 1, or all to 100. */
    public static MarkovChain read(Table table, boolean weights) {
        return read(table, weights, Columns.NONE, new Warnings());
    }

    /** As {@link #read(Table, boolean)}, with the columns that the user named, and a word on all that is left out. */
    public static MarkovChain read(Table table, boolean weights, Columns given, Warnings warnings) {
        var reader = new ChainTable(table);
        if (!given.headings().isEmpty() || hasEdges(table)) {
            Rows edges = Rows.require(table, given, EDGES, List.of());
            reader.readEdges(edges);
            warnings.addAll(edges.warnings());
        } else {
            String advice = ", or list its moves under the header from,to,probability"
                    + (given.option().isEmpty() ? "" : " or with " + given.option() + "=from:1,to:2,probability:3");
            reader.readSquare(SquareTable.find(table, advice, warnings), warnings);
        }
        reader.checkSums(weights);
        MarkovChain chain = MarkovChain.of(reader.names, reader.rows);
        warnings.name("These states are never reached", chain.neverEntered());
        return chain;
    }

    private void checkSums(boolean weights) {
        long hundreds = rows.stream().filter(row -> sum(row.values()) > 50).count();
        double whole = 2 * hundreds > rows.size() ? 100 : 1;
        for (int state = 0; state < rows.size(); state++) {
            Collection<Double> row = rows.get(state).values();
            if (weights ? sum(row) == 0 : !addsUp(row, whole)) {
                String fault =
                        sum(row) == 0 ? "so it leads nowhere" : "not " + Numbers.format(whole) + "; " + cure(whole);
                throw table.error(
                        lines.get(state),
                        "the row of '" + names.get(state) + "' sums to " + Numbers.round(sum(row), 6) + ", " + fault);
            }
        }
    }

    /** Whether some chances make a whole, allowing for each to be rounded to two decimals or to its own more. */
    public static boolean addsUp(Collection<Double> chances, double whole) {
        double gap = Math.abs(sum(chances) - whole) / whole;
        if (gap < 1e-9) {
            return true;
        }
        int decimals = chances.stream()
                .mapToInt(chance -> new BigDecimal(Numbers.round(chance / whole, 12)).scale())
                .max()
                .orElse(0);
        long entries = chances.stream().filter(chance -> chance > 0).count();
        double unit = BigDecimal.ONE.movePointLeft(Math.max(2, decimals)).doubleValue();
        return gap <= Math.min(0.025, entries * 0.5 * unit) + 1e-9;
    }

    private static double sum(Collection<Double> row) {
        return row.stream().mapToDouble(Double::doubleValue).sum();
    }

    /** The states of a square may be called s, a or j too, but then they head its rows as well. */
    private static boolean hasEdges(Table table) {
        return table.lines().stream()
                .limit(Header.DEEPEST)
                .map(Table.Line::cells)
                .filter(cells -> cells.size() <= MOST_HEADINGS)
                .anyMatch(cells -> cells.stream().map(Table::plain).toList().containsAll(List.of("from", "to"))
                        || (EDGES.stream().allMatch(column -> cells.stream().anyMatch(column::matches))
                                && !isSquare(table, cells)));
    }

    private static boolean isSquare(Table table, List<String> headings) {
        return table.lines().stream()
                .limit(Header.DEEPEST)
                .anyMatch(line -> !line.cells().equals(headings)
                        && headings.stream().skip(1).anyMatch(line.cell(0)::equals)
                        && line.cells().stream().skip(1).allMatch(Cells::isValue));
    }

    private void readEdges(Rows edges) {
        // A name that has all its own moves is a state of its own, even NA, or 01 beside 1.
        Map<String, Double> sums = edges.lines().stream()
                .collect(Collectors.groupingBy(
                        line -> edges.text(line, FROM), Collectors.summingDouble(line -> edges.number(line, CHANCE))));
        Set<String> complete = sums.keySet().stream()
                .filter(name -> Math.abs(sums.getOrDefault(name, 0.0) - 1) < 0.025)
                .collect(Collectors.toSet());
        Names states =
                complete.stream().map(Cells::key).distinct().count() < complete.size() ? Names.literal() : new Names();
        for (Column column : List.of(FROM, TO)) {
            for (Table.Line line : edges.lines()) {
                String cell = edges.cell(line, column);
                if (states.add(complete.contains(cell) ? cell : edges.name(line, column)) == rows.size()) {
                    rows.add(new TreeMap<>());
                    lines.add(line.number());
                }
            }
        }
        for (Table.Line line : edges.lines()) {
            rows.get(states.add(edges.cell(line, FROM)))
                    .merge(states.add(edges.cell(line, TO)), chance(line, edges.index(CHANCE)), Double::sum);
        }
        names.addAll(states.list());
        states.noteSpellings(edges.warnings());
    }

    private void readSquare(SquareTable square, Warnings warnings) {
        names.addAll(square.names());
        List<String> gapped = new ArrayList<>();
        for (Table.Line line : square.rows()) {
            Map<Integer, Double> row = new TreeMap<>();
            for (int column = 0; column < square.order().size(); column++) {
                if (!Cells.isGap(line.cell(square.offset() + column))) {
                    row.put(square.order().get(column), chance(line, square.offset() + column));
                }
            }
            if (line.cells().stream().skip(square.offset()).anyMatch(cell -> !cell.isEmpty() && Cells.isGap(cell))) {
                gapped.add(names.get(rows.size()));
            }
            rows.add(row);
            lines.add(line.number());
        }
        warnings.name("The gaps in the rows of these states were read as 0", gapped);
    }

    private String cure(double whole) {
        Map<Integer, List<Double>> columns = rows.stream()
                .flatMap(row -> row.entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        return columns.size() == rows.size() && columns.values().stream().allMatch(column -> addsUp(column, whole))
                ? "the columns do, so transpose the table: a row is where a move starts"
                : "weights=true would rescale it";
    }

    private double chance(Table.Line line, int column) {
        double chance = table.number(line, column);
        if (chance < 0) {
            throw table.error(line.number(), column + 1, "a chance cannot be negative");
        }
        return chance;
    }
}
