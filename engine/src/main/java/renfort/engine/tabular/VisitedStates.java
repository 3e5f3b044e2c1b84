package renfort.engine.tabular;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import renfort.api.Space;
import renfort.api.kit.StateIndex;

/** The states in which an action was chosen, and how often. A saved training holds only which, so the counts are stored beside it. */
final class VisitedStates {
    private static final int MOST_UNHASHED = 1 << 20;

    private final StateIndex index = new StateIndex();
    // Spares the low states, which in a small space are all of them, the hashing.
    private final long[] low;
    private long[] high = new long[16];
    // The states that it began with, which hold one visit too many so that they are listed.
    private int[] unplayed = {};
    private boolean counted = true;

    VisitedStates(Space space) {
        low = new long[Math.min(space.size(), MOST_UNHASHED)];
    }

    void add(int state) {
        if (state >= 0 && state < low.length) {
            low[state]++;
        } else {
            addHigh(state, 1);
        }
    }

    private void addHigh(int state, long visits) {
        int number = index.add(state);
        if (number == high.length) {
            high = Arrays.copyOf(high, 2 * number);
        }
        high[number] += visits;
    }

    /** Lists states that have values already, in increasing order. */
    void beginWith(int[] states) {
        Arrays.fill(low, 0);
        Arrays.fill(high, 0);
        unplayed = states;
        IntStream.of(states).forEach(this::add);
    }

    /** In increasing order. */
    int[] states() {
        return IntStream.concat(
                        IntStream.range(0, low.length).filter(state -> low[state] > 0),
                        IntStream.range(0, index.size()).map(index::state).sorted())
                .toArray();
    }

    /** For each of the {@link #states}; none if it goes on from a run that kept no counts. */
    long[] counts() {
        return IntStream.of(states())
                .filter(state -> counted)
                .mapToLong(state -> (state < low.length ? low[state] : high[index.find(state)])
                        - (Arrays.binarySearch(unplayed, state) >= 0 ? 1 : 0))
                .toArray();
    }

    /** Takes the counts of the states that were just restored. */
    void adopt(long[] counts) {
        counted = counts.length == unplayed.length;
        for (int at = 0; counted && at < counts.length; at++) {
            if (unplayed[at] < low.length) {
                low[unplayed[at]] += counts[at];
            } else {
                addHigh(unplayed[at], counts[at]);
            }
        }
    }

    void save(DataOutput out) throws IOException {
        int[] states = states();
        out.writeInt(states.length);
        for (int state : states) {
            out.writeInt(state);
        }
    }

    void restore(DataInput in) throws IOException {
        IntStream.Builder states = IntStream.builder();
        for (int count = in.readInt(); count > 0; count--) {
            states.add(in.readInt());
        }
        beginWith(states.build().toArray());
    }
}
