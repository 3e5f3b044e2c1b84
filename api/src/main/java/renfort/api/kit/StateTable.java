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

/**
 * A row of numbers for each state, all 0 at first: counts, traces and the like. A small space gets a flat array; in a
 * large one only written rows take memory.
 */
public final class StateTable {
    private static final int MOST_FLAT_CELLS = 1 << 20;

    private final int states;
    private final int width;
    private final @Nullable StateIndex index;
    private double[] cells;

    public StateTable(Space space, int width) {
        this.states = space.size();
        this.width = width;
        index = (long) states * width <= MOST_FLAT_CELLS ? null : new StateIndex();
        cells = new double[(index == null ? states : 16) * width];
    }

    public double get(int state, int column) {
        int start = find(state);
        return start < 0 ? 0 : cells[start + Objects.checkIndex(column, width)];
    }

    public void set(int state, int column, double value) {
        int cell = claim(state, column);
        cells[cell] = value;
    }

    /** Adds to a cell, and returns what it held before. */
    public double add(int state, int column, double amount) {
        int cell = claim(state, column);
        double before = cells[cell];
        cells[cell] = before + amount;
        return before;
    }

    /** The states whose rows are not all 0, in increasing order. */
    public int[] states() {
        IntStream candidates = index == null
                ? IntStream.range(0, states)
                : IntStream.range(0, index.size()).map(index::state).sorted();
        return candidates.filter(this::isWritten).toArray();
    }

    public void save(DataOutput out) throws IOException {
        int[] written = states();
        out.writeInt(written.length);
        for (int state : written) {
            out.writeInt(state);
            for (int column = 0; column < width; column++) {
                out.writeDouble(get(state, column));
            }
        }
    }

    /** Reads what {@link #save} wrote into a table made with the same arguments and not yet written to. */
    public void restore(DataInput in) throws IOException {
        for (int rows = in.readInt(); rows > 0; rows--) {
            int state = in.readInt();
            for (int column = 0; column < width; column++) {
                set(state, column, in.readDouble());
            }
        }
    }

    private boolean isWritten(int state) {
        for (int column = 0; column < width; column++) {
            if (get(state, column) != 0) {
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
        return start;
    }
}
