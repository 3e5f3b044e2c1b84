package renfort.engine.experience;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.setting.Table;
import renfort.engine.results.Layout;
import renfort.engine.results.ValueTable;

/** A Q table as a student's own program prints it: one state a line, perhaps after its coordinates. */
public final class ImportedTable {
    private ImportedTable() {}

    /**
     * Reads the table.
     *
     * @param actions the actions in the order of the file's columns
     * @param factors the factors in the order of its coordinates, or of its loops from the outermost
     */
    public static ValueTable read(Table table, Problem problem, List<String> actions, List<String> factors) {
        Space space = problem.space();
        int[] actionOf = permutation("actions", actions, problem.actions());
        int[] factorOf = permutation(
                "factors", factors, space.factors().stream().map(Factor::name).toList());
        var asWritten =
                new Space(Arrays.stream(factorOf).mapToObj(space.factors()::get).toList());
        List<Table.Line> lines = table.lines().stream()
                .map(ImportedTable::withoutColons)
                .dropWhile(line ->
                        2 * line.cells().stream().filter(Table::isNumeric).count()
                                <= line.cells().size())
                .toList();
        if (lines.isEmpty()) {
            throw table.error("it holds no line of numbers");
        }
        int width = lines.get(0).cells().size();
        int coordinates = width - actionOf.length;
        if (coordinates != 0 && coordinates != 1 && coordinates != factorOf.length) {
            throw table.error(
                    lines.get(0).number(),
                    "this line has " + width + " numbers, but the world has " + actionOf.length
                            + " actions, which may follow a state's number or its " + factorOf.length + " coordinates");
        } else if (coordinates == 0 && lines.size() != space.size()) {
            throw table.error("it has " + lines.size() + " lines of numbers, but the world has " + space.size()
                    + " states; without coordinates, each needs a line");
        }
        SortedMap<Integer, double[]> rows = new TreeMap<>();
        for (Table.Line line : lines) {
            if (line.cells().size() != width) {
                throw table.error(
                        line.number(), "this line has " + line.cells().size() + " numbers, but the first has " + width);
            }
            int written = coordinates == 0 ? rows.size() : position(table, line, coordinates, asWritten);
            int[] values = new int[factorOf.length];
            for (int i = 0; i < values.length; i++) {
                values[factorOf[i]] = asWritten.value(written, i);
            }
            double[] row = new double[actionOf.length];
            for (int i = 0; i < row.length; i++) {
                row[actionOf[i]] = table.number(line, coordinates + i);
            }
            if (rows.put(space.state(values), row) != null) {
                throw table.error(line.number(), "the state " + space.name(space.state(values)) + " comes twice");
            }
        }
        var layout = new Layout(space, problem.actions(), List.of(), Map.of(), List.of());
        return ValueTable.of(
                layout,
                rows.keySet().stream().mapToInt(Integer::intValue).toArray(),
                (state, row) -> System.arraycopy(requireNonNull(rows.get(state)), 0, row, 0, row.length));
    }

    /** As in "12: 0.5 0.1". */
    private static Table.Line withoutColons(Table.Line line) {
        return new Table.Line(
                line.number(),
                line.cells().stream()
                        .filter(cell -> !cell.equals(":"))
                        .map(cell -> cell.replaceFirst(":$", ""))
                        .toList());
    }

    private static int position(Table table, Table.Line line, int coordinates, Space space) {
        int position = 0;
        for (int i = 0; i < coordinates; i++) {
            Factor factor = coordinates == space.factors().size()
                    ? space.factors().get(i)
                    : Factor.numbered("the state", space.size());
            double value = table.number(line, i);
            if (value != Math.rint(value) || value < 0 || value >= factor.size()) {
                throw table.error(
                        line.number(),
                        i + 1,
                        factor.name() + " is " + line.cell(i) + ", not a whole number from 0 to " + (factor.size() - 1)
                                + "; if the coordinates are in another order, give it as factors=");
            }
            position = position * factor.size() + (int) value;
        }
        return position;
    }

    /** The index of each name given; with none given, the world's own order. */
    private static int[] permutation(String option, List<String> given, List<String> own) {
        List<String> names = given.isEmpty() ? own : given;
        if (names.size() != own.size() || !names.containsAll(own)) {
            throw new InputException(
                    option + ": give each of these once, in the file's order: " + String.join(",", own));
        }
        return names.stream().mapToInt(own::indexOf).toArray();
    }
}
