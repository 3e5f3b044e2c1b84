package renfort.api.kit;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Space;

/** A row of numbers for each state. A small space gets a flat array; in a large one only written rows take memory. */
public class StateTable {
    private static final int MOST_FLAT_CELLS = 1 << 20;

    /** What a cell holds until it is written. It depends on its arguments alone. */
    @FunctionalInterface
    public interface Filler {
        double at(int state, int column);
    }

    private final int states;
    private final int width;
    private final Filler filler;
    private final @Nullable StateIndex index;
    private double[] cells;

    /** A table of zeros. */
    public StateTable(Space space, int width) {
        this(space, width, (state, column) -> 0);
    }

    public StateTable(Space space, int width, Filler filler) {
        this.states = space.size();
        this.width = width;
        this.filler = filler;
        if ((long) states * width <= MOST_FLAT_CELLS) {
            index = null;
            cells = new double[states * width];
            Arrays.setAll(cells, cell -> filler.at(cell / width, cell % width));
        } else {
            index = new StateIndex();
            cells = new double[16 * width];
        }
    }

    public final double get(int state, int column) {
        int start = find(state);
        return start < 0 ? filler.at(state, column) : cells[start + Objects.checkIndex(column, width)];
    }

    /** Copies a state's row. */
    public final void read(int state, double[] row) {
        int start = find(state);
        for (int column = 0; column < width; column++) {
            row[column] = start < 0 ? filler.at(state, column) : cells[start + column];
        }
    }

    /** The highest number in a state's row. */
    public final double rowMax(int state) {
        int start = find(state);
        double max = Double.NEGATIVE_INFINITY;
        for (int column = 0; column < width; column++) {
            double value = start < 0 ? filler.at(state, column) : cells[start + column];
            max = value > max ? value : max;
        }
        return max;
    }

    public final void set(int state, int column, double value) {
        int cell = claim(state, column);
        cells[cell] = value;
    }

    /** Adds to a cell, and returns what it held before. */
    public final double add(int state, int column, double amount) {
        int cell = claim(state, column);
        double before = cells[cell];
        cells[cell] = before + amount;
        return before;
    }

    /** Moves a cell by the fraction {@code alpha} of the way to a target. */
    public final void moveToward(int state, int column, double target, double alpha) {
        int cell = claim(state, column);
        cells[cell] += alpha * (target - cells[cell]);
    }

    /** The states whose rows differ from what they started as, in increasing order. */
    public final int[] changedStates() {
        IntStream candidates = index == null
                ? IntStream.range(0, states)
                : IntStream.range(0, index.size()).map(index::state).sorted();
        return candidates.filter(this::changed).toArray();
    }

    public final void save(DataOutput out) throws IOException {
        int[] changed = changedStates();
        out.writeInt(changed.length);
        for (int state : changed) {
            out.writeInt(state);
            for (int column = 0; column < width; column++) {
                out.writeDouble(get(state, column));
            }
        }
    }

    /** Reads what {@link #save} wrote into a table made with the same arguments and not yet written to. */
    public final void restore(DataInput in) throws IOException {
        for (int rows = in.readInt(); rows > 0; rows--) {
            int state = in.readInt();
            for (int column = 0; column < width; column++) {
                set(state, column, in.readDouble());
            }
        }
    }

    private boolean changed(int state) {
        for (int column = 0; column < width; column++) {
            if (Double.compare(get(state, column), filler.at(state, column)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Where a state's row starts; negative if it has none yet. */
    private int find(int state) {
        return (index == null ? Objects.checkIndex(state, states) : index.find(state)) * width;
    }

    /** Where a cell is. This may replace {@code cells}, so call it before reading that field. */
    private int claim(int state, int column) {
        int start = find(state);
        return (start < 0 ? addRow(state) : start) + Objects.checkIndex(column, width);
    }

    private int addRow(int state) {
        int start = requireNonNull(index).add(Objects.checkIndex(state, states)) * width;
        if (start == cells.length) {
            cells = Arrays.copyOf(cells, Math.multiplyExact(2, start));
        }
        for (int column = 0; column < width; column++) {
            cells[start + column] = filler.at(state, column);
        }
        return start;
    }
}
