package renfort.api.kit;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
        table.under(List.of("from", "to", "probability"), List.of())
                .ifPresentOrElse(
                        body -> readEdges(table, body, names, rows, lines),
                        () -> readSquare(table, names, rows, lines));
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
                                        : ", not " + Numbers.format(whole) + "; weights=true would rescale it"));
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
        List<Table.Line> all = table.lines();
        int start = 0;
        while (start < all.size() && !isRow(all.get(start))) {
            start++;
        }
        if (start == all.size()) {
            throw table.error("it holds no row of numbers");
        }
        // States named by numbers make a header that looks like a row, but for its corner.
        Table.Line top = all.get(start);
        boolean numberedHeader = start + 1 < all.size()
                && !Table.isNumeric(top.cell(0))
                && (top.cell(0).isEmpty()
                        || all.subList(start + 1, all.size()).stream()
                                .map(line -> line.cell(0))
                                .collect(Collectors.toSet())
                                .equals(Set.copyOf(
                                        top.cells().subList(1, top.cells().size()))));
        start += numberedHeader ? 1 : 0;
        List<Table.Line> body = all.subList(start, all.size());
        int size = body.size();
        boolean labelled = numberedHeader
                || (!Table.isNumeric(body.get(0).cell(0))
                        && !body.get(0).cell(0).isEmpty());
        List<String> above = start == 0 ? List.of() : all.get(start - 1).cells();
        List<String> header = above.subList(above.size() == size + 1 ? 1 : 0, above.size());
        for (Table.Line line : body) {
            String name = labelled
                    ? table.text(line, 0)
                    : header.size() == size ? header.get(names.size()) : Integer.toString(names.size());
            if (names.contains(name)) {
                throw table.error(line.number(), "the state '" + name + "' has two rows");
            }
            names.add(name);
            lines.add(line.number());
        }
        int[] order = labelled
                ? order(table, start == 0 ? 1 : all.get(start - 1).number(), above, header, names)
                : IntStream.range(0, size).toArray();
        int offset = labelled ? 1 : 0;
        for (Table.Line line : body) {
            if (line.cells().size() - offset > size
                    || (above.isEmpty()
                            && line.cells().size() - offset < size
                            && body.stream()
                                    .allMatch(other ->
                                            other.cells().size() == line.cells().size()))) {
                throw table.error(
                        line.number(),
                        "this row has " + (line.cells().size() - offset) + " numbers, but there are " + size
                                + " rows; the table must be square");
            }
            Map<Integer, Double> row = new TreeMap<>();
            for (int column = 0; column < size; column++) {
                if (!line.cell(offset + column).isEmpty()) {
                    row.put(order[column], chance(table, line, offset + column));
                }
            }
            rows.add(row);
        }
    }

    private static boolean isRow(Table.Line line) {
        List<String> filled = line.cells().stream()
                .skip(line.cells().size() > 1 ? 1 : 0)
                .filter(cell -> !cell.isEmpty())
                .toList();
        return !filled.isEmpty() && 2 * filled.stream().filter(Table::isNumeric).count() > filled.size();
    }

    /** The state of each column. The header may list them in another order than the rows do. */
    private static int[] order(Table table, int line, List<String> above, List<String> header, List<String> names) {
        List<String> lower =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        int[] order = header.stream()
                .mapToInt(name ->
                        names.contains(name) ? names.indexOf(name) : lower.indexOf(name.toLowerCase(Locale.ROOT)))
                .toArray();
        if (above.size() <= 1 && Arrays.stream(order).allMatch(state -> state < 0)) {
            return IntStream.range(0, names.size()).toArray();
        } else if (Arrays.stream(order).filter(state -> state >= 0).distinct().count() != names.size()
                || order.length != names.size()) {
            throw table.error(
                    line,
                    "the first row must name the same states as the first column, which has "
                            + names.stream().limit(12).collect(Collectors.joining(", ")));
        }
        return order;
    }

    private static double chance(Table table, Table.Line line, int column) {
        double chance = table.number(line, column);
        if (chance < 0) {
            throw table.error(line.number(), column + 1, "a chance cannot be negative");
        }
        return chance;
    }
}
