package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.kit.StateIndex;

/** Where trials on snapshots have led from each state. A successor that ends the episode is held as its complement. */
final class Successors implements Lookahead.Results {
    private static final int[] NONE = {};

    private final int actions;
    private final StateIndex index = new StateIndex();
    private final List<int[]> latest = new ArrayList<>();
    private final List<int[]> all = new ArrayList<>();

    Successors(int actions) {
        this.actions = actions;
    }

    @Override
    public void add(int state, int action, int next, double reward, boolean ended) {
        int number = index.add(state);
        if (number == all.size()) {
            latest.add(new int[actions]);
            all.add(NONE);
        }
        latest.get(number)[action] = ended ? ~next : next;
        include(number, ended ? ~next : next);
    }

    /** Whether a trial once reached a state that the latest trials from the same place did not. */
    boolean sawChance() {
        return IntStream.range(0, index.size())
                .anyMatch(number -> IntStream.of(all.get(number))
                        .anyMatch(once -> IntStream.of(latest.get(number)).noneMatch(last -> last == once)));
    }

    /** By action; empty if the state was never tried. */
    int[] latest(int state) {
        int number = index.find(state);
        return number < 0 ? NONE : latest.get(number);
    }

    /** Every successor of a state that was tried. */
    int[] all(int state) {
        return all.get(index.find(state));
    }

    private void include(int number, int successor) {
        int[] known = all.get(number);
        if (Arrays.binarySearch(known, successor) < 0) {
            IntStream grown = IntStream.concat(Arrays.stream(known), IntStream.of(successor));
            all.set(number, grown.sorted().toArray());
        }
    }

    void save(DataOutput out) throws IOException {
        out.writeInt(index.size());
        for (int number = 0; number < index.size(); number++) {
            out.writeInt(index.state(number));
            for (int[] successors : List.of(latest.get(number), all.get(number))) {
                out.writeInt(successors.length);
                for (int successor : successors) {
                    out.writeInt(successor);
                }
            }
        }
    }

    void restore(DataInput in) throws IOException {
        for (int count = in.readInt(); count > 0; count--) {
            index.add(in.readInt());
            for (List<int[]> lists : List.of(latest, all)) {
                int[] successors = new int[in.readInt()];
                for (int i = 0; i < successors.length; i++) {
                    successors[i] = in.readInt();
                }
                lists.add(successors);
            }
        }
    }
}
