package renfort.api.kit;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.ActionValues;
import renfort.api.Problem;
import renfort.api.Row;

/** A {@link Row} of action values for each state. In a large space, only the states that are looked at take memory. */
public final class QTable implements ActionValues {
    /** Up to this many states, a row is found by its state alone, and beyond that by hashing. */
    private static final int MOST_LISTED_STATES = 1 << 20;
    /** A table this small makes all its rows at once, so that the compiler can leave that path out of the loop. */
    private static final int MOST_PREPARED_VALUES = 1 << 16;

    /** What an action is worth before learning. It depends on its arguments alone. */
    @FunctionalInterface
    public interface Initial {
        double at(int state, int action);
    }

    private final Problem problem;
    private final Initial initial;
    private final @Nullable Row[] listed;
    private final StateIndex index = new StateIndex();
    private final List<Row> rows = new ArrayList<>();

    /** A table of zeros. */
    public QTable(Problem problem) {
        this(problem, (state, action) -> 0);
    }

    public QTable(Problem problem, Initial initial) {
        this.problem = problem;
        this.initial = initial;
        int states = problem.space().size();
        listed = new Row[states <= MOST_LISTED_STATES ? states : 0];
        if ((long) states * problem.actionCount() <= MOST_PREPARED_VALUES) {
            IntStream.range(0, states).forEach(this::add);
        }
    }

    /** A state's own row: writing to it changes the table. */
    @Override
    public Row row(int state) {
        Row row = state >= 0 && state < listed.length ? listed[state] : null;
        return row != null ? row : find(state);
    }

    public double get(int state, int action) {
        return row(state).value(action);
    }

    /** The highest value of a legal action. */
    public double max(int state) {
        return row(state).max();
    }

    /** Q(s, a) ← Q(s, a) + α (target − Q(s, a)). */
    public void moveToward(int state, int action, double target, double alpha) {
        row(state).moveToward(action, target, alpha);
    }

    /** Whether an action is legal, and no longer has its initial value. */
    public boolean hasChanged(int state, int action) {
        return hasChanged(row(state), action);
    }

    /** The states where some value has changed, in increasing order. */
    public int[] changedStates() {
        return rows.stream()
                .filter(row -> IntStream.range(0, row.size()).anyMatch(action -> hasChanged(row, action)))
                .mapToInt(Row::state)
                .sorted()
                .toArray();
    }

    /** Writes the rows that have changed, in the order of their states. */
    public void save(DataOutput out) throws IOException {
        int[] changed = changedStates();
        out.writeInt(changed.length);
        for (int state : changed) {
            Row row = row(state);
            out.writeInt(state);
            for (int action = 0; action < row.size(); action++) {
                out.writeDouble(row.isLegal(action) ? row.value(action) : initial.at(row.state(), action));
            }
        }
    }

    /** Reads what {@link #save} wrote into a table made with the same arguments and not yet written to. */
    public void restore(DataInput in) throws IOException {
        double[] values = new double[problem.actionCount()];
        for (int count = in.readInt(); count > 0; count--) {
            int state = in.readInt();
            for (int action = 0; action < values.length; action++) {
                values[action] = in.readDouble();
            }
            row(state).load(state, values);
        }
    }

    private boolean hasChanged(Row row, int action) {
        return row.isLegal(action) && row.value(action) != initial.at(row.state(), action);
    }

    private Row find(int state) {
        int number = index.find(state);
        return number >= 0 ? rows.get(number) : add(state);
    }

    private Row add(int state) {
        Objects.checkIndex(state, problem.space().size());
        double[] values = new double[problem.actionCount()];
        Arrays.setAll(values, action -> initial.at(state, action));
        Row row = new Row(problem).load(state, values);
        index.add(state);
        rows.add(row);
        if (state < listed.length) {
            listed[state] = row;
        }
        return row;
    }
}
