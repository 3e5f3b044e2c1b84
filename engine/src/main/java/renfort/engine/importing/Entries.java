package renfort.engine.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import renfort.api.Problem;
import renfort.api.setting.Numbers;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Warnings;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;

/** Gathers a table's values by state and action, however its file lays them out. */
final class Entries {
    private static final double UNSET = Double.POSITIVE_INFINITY;
    private static final double GAP = Double.NaN;

    private final Table table;
    private final Problem problem;
    private final Warnings warnings;
    private final SortedMap<Integer, double[]> rows = new TreeMap<>();
    private boolean policy;

    Entries(Table table, Problem problem, Warnings warnings) {
        this.table = table;
        this.problem = problem;
        this.warnings = warnings;
    }

    boolean hasChoice(int state) {
        return IntStream.range(0, problem.actionCount())
                .anyMatch(action -> problem.legal().isLegal(state, action));
    }

    /** @param column that of the value; -1 for an action that a policy plays, which is worth 1 and the others 0 */
    void put(int state, int action, Table.Line line, int column) {
        policy |= column < 0;
        double value = column < 0 ? 1 : value(line, column);
        double[] row = rows.computeIfAbsent(state, added -> {
            double[] empty = new double[problem.actionCount()];
            Arrays.fill(empty, UNSET);
            return empty;
        });
        if (row[action] != UNSET) {
            throw table.error(
                    line.number(),
                    "the state " + problem.space().name(state) + " comes twice with '"
                            + problem.actions().get(action) + "'");
        }
        row[action] = value;
    }

    private double value(Table.Line line, int column) {
        String cell = line.cell(column);
        return Cells.isGap(cell) ? GAP : Cells.isIllegal(cell) ? Double.NEGATIVE_INFINITY : table.number(line, column);
    }

    /** An action that the world allows and the table does not value is put below all those that it does. */
    ValueTable table() {
        DoubleSummaryStatistics all = rows.values().stream()
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        if (all.getCount() == 0) {
            throw table.error("it holds no value");
        }
        double lowest = policy
                ? 0
                : Math.max(-Double.MAX_VALUE, Math.floor(all.getMin() - Math.max(1, Math.abs(all.getMin()))));
        List<String> unvalued = new ArrayList<>();
        List<String> forbidden = new ArrayList<>();
        rows.values().removeIf(row -> Arrays.stream(row).noneMatch(Double::isFinite));
        for (Map.Entry<Integer, double[]> entry : rows.entrySet()) {
            int state = entry.getKey();
            double[] row = entry.getValue();
            double best = Double.NEGATIVE_INFINITY;
            for (int action = 0; action < row.length; action++) {
                if (problem.legal().isLegal(state, action)) {
                    if (!Double.isFinite(row[action])) {
                        row[action] = lowest;
                        unvalued.add(pair(state, action));
                    }
                    best = Math.max(best, row[action]);
                }
            }
            for (int action = 0; action < row.length; action++) {
                if (!problem.legal().isLegal(state, action)) {
                    // A table that starts at 0 leaves that in the cells that it never uses.
                    if (Double.isFinite(row[action]) && row[action] > best && row[action] != 0) {
                        forbidden.add(pair(state, action));
                    }
                    row[action] = Double.NEGATIVE_INFINITY;
                }
            }
        }
        if (policy) {
            warnings.add(
                    "The table has no values, so it was read as a policy: 1 for each action listed, and 0 for the others.");
        } else {
            warnings.name(
                    "These legal actions have no value, so they were given " + Numbers.format(lowest)
                            + " and are never preferred",
                    unvalued);
        }
        warnings.name("These actions come first in the table, but the world does not allow them", forbidden);
        return ValueTable.of(
                TableLayout.unmapped(problem),
                rows.keySet().stream().mapToInt(Integer::intValue).toArray(),
                (state, row) -> System.arraycopy(rows.getOrDefault(state, row), 0, row, 0, row.length));
    }

    private String pair(int state, int action) {
        return problem.actions().get(action) + " in " + problem.space().name(state);
    }
}
