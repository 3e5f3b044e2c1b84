package renfort.engine.tabular;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.stream.IntStream;
import renfort.api.Space;
import renfort.api.kit.StateIndex;

/** The states in which an action was chosen. */
final class VisitedStates {
    private static final int MOST_FLAGS = 1 << 20;

    private final StateIndex index = new StateIndex();
    // Spares the low states, which in a small space are all of them, the hashing.
    private final boolean[] flags;

    VisitedStates(Space space) {
        flags = new boolean[Math.min(space.size(), MOST_FLAGS)];
    }

    void add(int state) {
        if (state >= 0 && state < flags.length) {
            if (!flags[state]) {
                flags[state] = true;
            }
        } else {
            index.add(state);
        }
    }

    /** In increasing order. */
    int[] states() {
        return IntStream.concat(
                        IntStream.range(0, flags.length).filter(state -> flags[state]),
                        IntStream.range(0, index.size()).map(index::state).sorted())
                .toArray();
    }

    void save(DataOutput out) throws IOException {
        int[] states = states();
        out.writeInt(states.length);
        for (int state : states) {
            out.writeInt(state);
        }
    }

    void restore(DataInput in) throws IOException {
        for (int count = in.readInt(); count > 0; count--) {
            add(in.readInt());
        }
    }
}
