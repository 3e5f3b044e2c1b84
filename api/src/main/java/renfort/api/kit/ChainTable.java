package renfort.api.kit;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import renfort.api.setting.Numbers;
import renfort.api.setting.Table;

/** Reads a Markov chain: a square table, or for a large chain the columns {@code from,to,probability}. */
public final class ChainTable {
    private ChainTable() {}

    /** With {@code weights}, any rows that are not negative are rescaled; otherwise they must sum to 1, or all to 100. */
    public static MarkovChain read(Table table, boolean weights) {
        List<String> names = new ArrayList<>();
        List<Map<Integer, Double>> rows = new ArrayList<>();
        List<Integer> lines = new ArrayList<>();
        if (table.under(List.of("from", "to"), List.of()).isPresent()) {
            readEdges(table, table.require(List.of("from", "to", "probability"), List.of()), names, rows, lines);
        } else {
            readSquare(table, names, rows, lines);
        }
        long hundreds = rows.stream().filter(row -> sum(row.values()) > 50).count();
        double whole = 2 * hundreds > rows.size() ? 100 : 1;
        for (int state = 0; state < rows.size(); state++) {
            Collection<Double> row = rows.get(state).values();
            if (weights ? sum(row) == 0 : !addsUp(row, whole)) {
                throw table.error(
                        lines.get(state),
                        "the row of '" + names.get(state) + "' sums to " + Numbers.round(sum(row), 6)
                                + (sum(row) == 0
                                        ? ", so it leads nowhere"
                                        : ", not " + Numbers.format(whole) + "; " + cure(rows, whole)));
            }
        }
        return MarkovChain.of(names, rows);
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
        return gap
                <= Math.min(
                                0.025,
                                entries
                                        * 0.5
                                        * BigDecimal.ONE
                                                .movePointLeft(Math.max(2, decimals))
                                                .doubleValue())
                        + 1e-9;
    }

    private static double sum(Collection<Double> row) {
        return row.stream().mapToDouble(Double::doubleValue).sum();
    }

    private static void readEdges(
            Table table, Table.Body body, List<String> names, List<Map<Integer, Double>> rows, List<Integer> lines) {
        Map<String, Integer> numbers = new HashMap<>();
        for (String column : List.of("from", "to")) {
            for (Table.Line line : body.lines()) {
                String name = table.text(line, body.column(column));
                if (numbers.putIfAbsent(name, names.size()) == null) {
                    names.add(name);
                    rows.add(new TreeMap<>());
                    lines.add(line.number());
                }
            }
        }
        for (Table.Line line : body.lines()) {
            rows.get(requireNonNull(numbers.get(line.cell(body.column("from")))))
                    .merge(
                            requireNonNull(numbers.get(line.cell(body.column("to")))),
                            chance(table, line, body.column("probability")),
                            Double::sum);
        }
    }

    private static void readSquare(
            Table table, List<String> names, List<Map<Integer, Double>> rows, List<Integer> lines) {
        SquareTable square = SquareTable.find(table);
        names.addAll(square.names());
        for (Table.Line line : square.rows()) {
            Map<Integer, Double> row = new TreeMap<>();
            for (int column = 0; column < names.size(); column++) {
                if (!line.cell(square.offset() + column).isEmpty()) {
                    row.put(square.order().get(column), chance(table, line, square.offset() + column));
                }
            }
            rows.add(row);
            lines.add(line.number());
        }
    }

    private static String cure(List<Map<Integer, Double>> rows, double whole) {
        Map<Integer, List<Double>> columns = rows.stream()
                .flatMap(row -> row.entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        return columns.size() == rows.size() && columns.values().stream().allMatch(column -> addsUp(column, whole))
                ? "the columns do, so transpose the table: a row is where a move starts"
                : "weights=true would rescale it";
    }

    private static double chance(Table table, Table.Line line, int column) {
        double chance = table.number(line, column);
        if (chance < 0) {
            throw table.error(line.number(), column + 1, "a chance cannot be negative");
        }
        return chance;
    }
}
