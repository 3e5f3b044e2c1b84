package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import renfort.api.Problem;
import renfort.api.Row;
import renfort.api.kit.QTable;

/** Backs pairs up through a {@link LearnedModel}, those whose values are likely to be most wrong first. */
final class PriorityBackups {
    /** What a pair is worth, given the values of the states that follow it. */
    @FunctionalInterface
    interface Backup {
        double of(LearnedModel.Pair pair, QTable q, double gamma);
    }

    final LearnedModel model;
    private final QTable q;
    private final Backup backup;
    private final double threshold;
    /** Pairs tried fewer times than this are left alone. */
    long leastCount = 1;
    // A binary heap of pair numbers. Ties go to the lower number, so the order depends on the priorities alone.
    private int[] heap = new int[16];
    private int[] position = new int[16];
    private double[] priority = new double[16];
    private int size;

    /** Errors up to the threshold are left alone. */
    PriorityBackups(LearnedModel model, QTable q, Backup backup, double threshold) {
        this.model = model;
        this.q = q;
        this.backup = backup;
        this.threshold = threshold;
    }

    /** Plans for the highest return, on a model of its own. */
    PriorityBackups(Problem problem, QTable q, double threshold) {
        this(new LearnedModel(problem), q, LearnedModel.Pair::backup, threshold);
    }

    /** Queues a pair by how far its value is from its backup. */
    void examine(LearnedModel.Pair pair, double gamma) {
        raise(pair, Math.abs(backup.of(pair, q, gamma) - q.get(pair.state, pair.action)));
    }

    /** Queues the pairs that lead to a state whose value has moved. */
    void moved(int state, double change, double gamma) {
        List<LearnedModel.Outcome> arrivals = model.arrivals(state);
        for (int i = 0; i < arrivals.size() && change != 0; i++) {
            LearnedModel.Outcome outcome = arrivals.get(i);
            raise(outcome.from, gamma * Math.abs(change) * (double) outcome.count / (double) outcome.from.count);
        }
    }

    void sweep(int mostBackups, double gamma) {
        for (int i = 0; i < mostBackups && size > 0 && priority[heap[0]] > threshold; i++) {
            LearnedModel.Pair pair = model.pairs().get(takeTop());
            if (pair.count >= leastCount) {
                set(pair, backup.of(pair, q, gamma), gamma);
            }
        }
    }

    /** Changes a pair's value, and queues those that depend on it. */
    void set(LearnedModel.Pair pair, double value, double gamma) {
        Row row = q.row(pair.state);
        double before = row.max();
        row.set(pair.action, value);
        moved(pair.state, row.max() - before, gamma);
    }

    /** Small errors add up until they are worth a backup. */
    private void raise(LearnedModel.Pair pair, double error) {
        if (pair.count < leastCount || error == 0) {
            return;
        }
        int number = pair.number;
        if (number >= priority.length) {
            heap = Arrays.copyOf(heap, 2 * number);
            position = Arrays.copyOf(position, 2 * number);
            priority = Arrays.copyOf(priority, 2 * number);
        }
        int at = priority[number] == 0 ? size++ : position[number];
        priority[number] += error;
        for (; at > 0 && isBefore(number, heap[(at - 1) / 2]); at = (at - 1) / 2) {
            place(heap[(at - 1) / 2], at);
        }
        place(number, at);
    }

    private int takeTop() {
        int top = heap[0];
        int last = heap[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && isBefore(heap[child + 1], heap[child]) ? 1 : 0;
            if (!isBefore(heap[child], last)) {
                break;
            }
            place(heap[child], at);
            at = child;
        }
        place(last, at);
        priority[top] = 0;
        return top;
    }

    private boolean isBefore(int one, int other) {
        return priority[one] > priority[other] || (priority[one] == priority[other] && one < other);
    }

    private void place(int number, int at) {
        heap[at] = number;
        position[number] = at;
    }

    void save(DataOutput out) throws IOException {
        q.save(out);
        model.save(out);
        saveQueue(out);
    }

    void saveQueue(DataOutput out) throws IOException {
        for (LearnedModel.Pair pair : model.pairs()) {
            out.writeDouble(pair.number < priority.length ? priority[pair.number] : 0);
        }
    }

    void restore(DataInput in) throws IOException {
        q.restore(in);
        model.restore(in);
        restoreQueue(in);
    }

    void restoreQueue(DataInput in) throws IOException {
        for (LearnedModel.Pair pair : model.pairs()) {
            raise(pair, in.readDouble());
        }
    }
}
