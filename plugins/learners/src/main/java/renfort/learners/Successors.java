package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.kit.StateIndex;

/** Where trials on snapshots have led from each state. A successor that ends the episode is held as its complement. */
final class Successors implements Feedback {
    private static final int[] NONE = {};

    private final Problem problem;
    private final Snapshots world;
    private final Rng random;
    private final StateIndex index = new StateIndex();
    private final List<int[]> latest = new ArrayList<>();
    private final List<int[]> all = new ArrayList<>();
    private boolean ended;

    Successors(Problem problem, Snapshots world, Rng random) {
        this.problem = problem;
        this.world = world;
        this.random = random;
    }

    /** Tries each legal action from the state that the world is in, and puts the world back. */
    void tryActions(int state) {
        int number = index.add(state);
        if (number == all.size()) {
            latest.add(new int[problem.actionCount()]);
            all.add(NONE);
        }
        Runnable restore = world.snapshot();
        for (int action = 0; action < problem.actionCount(); action++) {
            if (problem.legal().isLegal(state, action)) {
                ended = false;
                int next = world.step(state, action, random, this);
                restore.run();
                latest.get(number)[action] = ended ? ~next : next;
                include(number, ended ? ~next : next);
            }
        }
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
            all.set(
                    number,
                    IntStream.concat(Arrays.stream(known), IntStream.of(successor))
                            .sorted()
                            .toArray());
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

    @Override
    public void end(Ending ending) {
        ended = true;
    }

    @Override
    public void reward(double amount) {}

    @Override
    public void measure(int measure, double amount) {}
}
