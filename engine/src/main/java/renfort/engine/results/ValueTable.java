package renfort.engine.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Problem;
import renfort.api.Row;

/** Action values in the engine's own form. A row is a state and each action's value, negative infinity if illegal. */
public record ValueTable(TableLayout layout, NumberTable numbers) {
    /** How near the best, relative to the row's largest value, an action must be to be listed with it. */
    private static final double TOLERANCE = 1e-9;

    /** Writes the value of every action in a state. */
    @FunctionalInterface
    public interface Source {
        void values(int state, double[] byAction);
    }

    public static ValueTable of(TableLayout layout, int[] states, Source source) {
        int actions = layout.actions().size();
        List<double[]> rows = new ArrayList<>(states.length);
        double[] values = new double[actions];
        for (int state : states) {
            source.values(state, values);
            double[] row = new double[1 + actions];
            row[0] = state;
            System.arraycopy(values, 0, row, 1, actions);
            rows.add(row);
        }
        List<String> columns =
                Stream.concat(Stream.of("state"), layout.actions().stream()).toList();
        return new ValueTable(layout, new NumberTable(columns, rows));
    }

    /** Each action's value, negative infinity if it is illegal. */
    public static double[] values(Row row) {
        return IntStream.range(0, row.size()).mapToDouble(row::value).toArray();
    }

    /** The legal actions among those by name, in order, with their values. */
    public static Map<String, Double> named(double[] values, Problem problem) {
        Map<String, Double> named = new LinkedHashMap<>();
        IntStream.range(0, values.length)
                .filter(action -> values[action] != Double.NEGATIVE_INFINITY)
                .forEach(action -> named.put(problem.actions().get(action), values[action]));
        return named;
    }

    public int size() {
        return numbers.rows().size();
    }

    public int state(int row) {
        return (int) numbers.rows().get(row)[0];
    }

    public String stateName(int row) {
        return layout.space().name(state(row));
    }

    public double value(int row, int action) {
        return numbers.rows().get(row)[1 + action];
    }

    /** The best action's value. */
    public double value(int row) {
        double best = Double.NEGATIVE_INFINITY;
        for (int action = 0; action < layout.actions().size(); action++) {
            best = Math.max(best, value(row, action));
        }
        return best;
    }

    /** The names of all actions within a tolerance of the best. */
    public List<String> bestActions(int row) {
        double largest = 0;
        for (int action = 0; action < layout.actions().size(); action++) {
            largest = Double.isFinite(value(row, action)) ? Math.max(largest, Math.abs(value(row, action))) : largest;
        }
        double enough = value(row) - TOLERANCE * largest;
        List<String> best = new ArrayList<>(1);
        for (int action = 0; action < layout.actions().size(); action++) {
            if (Double.isFinite(value(row, action)) && value(row, action) >= enough) {
                best.add(layout.actions().get(action));
            }
        }
        return best;
    }
}
