package renfort.engine.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Action values in the engine's own form. A row is a state and each action's value, negative infinity if illegal. */
public record ValueTable(Layout layout, NumberTable numbers) {
    /** How near the best, relative to the row's largest value, an action must be to be listed with it. */
    private static final double TOLERANCE = 1e-9;

    /** Writes the value of every action in a state. */
    @FunctionalInterface
    public interface Source {
        void values(int state, double[] byAction);
    }

    public static ValueTable of(Layout layout, int[] states, Source source) {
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
        return finite(row).max().orElse(Double.NEGATIVE_INFINITY);
    }

    /** The names of all actions within a tolerance of the best. */
    public List<String> bestActions(int row) {
        double enough =
                value(row) - TOLERANCE * finite(row).map(Math::abs).max().orElse(0);
        return IntStream.range(0, layout.actions().size())
                .filter(action -> Double.isFinite(value(row, action)) && value(row, action) >= enough)
                .mapToObj(layout.actions()::get)
                .toList();
    }

    private DoubleStream finite(int row) {
        return Arrays.stream(numbers.rows().get(row)).skip(1).filter(Double::isFinite);
    }
}
