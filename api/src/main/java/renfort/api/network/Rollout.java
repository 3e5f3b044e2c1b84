package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import renfort.api.Rng;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.api.vector.Steps;

/**
 * The latest steps of every copy, for a learner that learns from them and then lets them go. Once it is full, ask for its
 * {@link #returns}, and go through its {@link #minibatches}. The next step that is added starts it anew.
 */
public final class Rollout implements Saved {
    /** Says what observations are worth. */
    @FunctionalInterface
    public interface Critic {
        void estimate(Observations seen, float[] byLane);
    }

    /**
     * Some of a rollout's steps.
     *
     * @param steps by lane, the number of its step in the rollout
     */
    @SuppressWarnings("ArrayRecordComponent") // It is filled again and again, and never compared.
    public record Minibatch(Observations seen, Choices action, int[] steps) {}

    private final int copies;
    private final Rng random;
    // A step's number is its time × copies + its lane. Only a cut step and the last of each lane keep their 'after'.
    private final Steps all;
    private final float[] values;
    private final float[] returns;
    private final int[] order;
    private final Minibatch minibatch;
    // The steps of one time, to ask what follows them.
    private final Observations tails;
    private final float[] estimates;
    private int size;

    /** @param length the steps of each copy */
    public Rollout(BatchLearnerProvider.Request request, int length, int minibatchSize) {
        copies = request.copies();
        random = request.random();
        long steps = (long) length * copies;
        request.reserve(
                String.format(Locale.ROOT, "a rollout of %,d steps", steps),
                (double) steps * (2 * Lanes.bytes(request) + 64));
        all = Steps.blank(Math.toIntExact(steps), request.observations(), request.actions(), request.ties());
        values = new float[all.lanes()];
        returns = new float[all.lanes()];
        order = IntStream.range(0, all.lanes()).toArray();
        int lanes = Math.min(minibatchSize, all.lanes());
        minibatch = new Minibatch(Lanes.view(request, lanes), Choices.blank(lanes, request.actions()), new int[lanes]);
        tails = Lanes.view(request, copies);
        estimates = new float[copies];
    }

    /**
     * Keeps a step of each copy, and says whether the rollout is now full.
     *
     * @param worth by lane, the learner's estimate for the observation before the step
     */
    public boolean add(Steps steps, float[] worth) {
        size %= all.lanes();
        for (int lane = 0; lane < copies; lane++, size++) {
            Lanes.copy(steps.before(), lane, all.before(), size);
            Lanes.copy(steps.action(), lane, all.action(), size);
            values[size] = worth[lane];
            all.reward()[size] = steps.reward()[lane];
            all.discount()[size] = steps.discount()[lane];
            all.last()[size] = steps.last()[lane];
            if (keepsAfter(size)) {
                Lanes.copy(steps.after(), lane, all.after(), size);
            }
        }
        if (size < all.lanes()) {
            return false;
        }
        Arrays.setAll(order, step -> step);
        return true;
    }

    private boolean keepsAfter(int step) {
        return all.discount()[step] > 0 && (all.last()[step] || step + copies >= all.lanes());
    }

    /** How many steps it has when it is full. */
    public int capacity() {
        return all.lanes();
    }

    /** What was observed before each step. */
    public Observations seen() {
        return all.before();
    }

    /**
     * Each step's λ-return: G = r + γ ((1 - λ) V(s′) + λ G′), where the rewards are first multiplied by a scale. Where an
     * episode is cut or the rollout stops, V(s′) stands for all the rest.
     */
    public float[] returns(Critic critic, double lambda, double rewardScale) {
        for (int first = all.lanes() - copies; first >= 0; first -= copies) {
            estimateTails(critic, first);
            for (int lane = 0, step = first; lane < copies; lane++, step++) {
                double future = keepsAfter(step)
                        ? estimates[lane]
                        : all.discount()[step] == 0
                                ? 0
                                : (1 - lambda) * values[step + copies] + lambda * returns[step + copies];
                returns[step] = (float) (rewardScale * all.reward()[step] + all.discount()[step] * future);
            }
        }
        return returns;
    }

    /** Asks about all the steps of one time together, if any of them needs it. */
    private void estimateTails(Critic critic, int first) {
        int needed = -1;
        for (int step = first; step < first + copies; step++) {
            needed = keepsAfter(step) ? step : needed;
        }
        if (needed >= 0) {
            for (int lane = 0; lane < copies; lane++) {
                Lanes.point(all.after(), keepsAfter(first + lane) ? first + lane : needed, tails, lane);
            }
            critic.estimate(tails, estimates);
        }
    }

    /** The estimate that each step was added with. */
    public float[] values() {
        return values;
    }

    /** Deals the steps anew into minibatches. */
    public void shuffle() {
        for (int i = order.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int step = order[i];
            order[i] = order[other];
            order[other] = step;
        }
    }

    /** How many minibatches cover it. If they do not divide it, the last is filled up from the first. */
    public int minibatches() {
        return (order.length - 1) / minibatch.steps().length + 1;
    }

    /** Valid until the next call. */
    public Minibatch minibatch(int index) {
        int lanes = minibatch.steps().length;
        for (int lane = 0; lane < lanes; lane++) {
            int step = order[(index * lanes + lane) % order.length];
            Lanes.point(all.before(), step, minibatch.seen(), lane);
            Lanes.point(all.action(), step, minibatch.action(), lane);
            minibatch.steps()[lane] = step;
        }
        return minibatch;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        int pending = size % all.lanes();
        out.writeInt(pending);
        for (int step = 0; step < pending; step++) {
            Lanes.save(all.before(), step, out);
            Lanes.save(all.action(), step, out);
            out.writeFloat(values[step]);
            out.writeFloat(all.reward()[step]);
            out.writeFloat(all.discount()[step]);
            out.writeBoolean(all.last()[step]);
            if (keepsAfter(step)) {
                Lanes.save(all.after(), step, out);
            }
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        size = in.readInt();
        for (int step = 0; step < size; step++) {
            Lanes.restore(all.before(), step, in);
            Lanes.restore(all.action(), step, in);
            values[step] = in.readFloat();
            all.reward()[step] = in.readFloat();
            all.discount()[step] = in.readFloat();
            all.last()[step] = in.readBoolean();
            if (keepsAfter(step)) {
                Lanes.restore(all.after(), step, in);
            }
        }
    }
}
