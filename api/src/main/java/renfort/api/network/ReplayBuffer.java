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

/** The latest steps of training, to be drawn from again and again (Lin, 1992). It keeps each observation once. */
public final class ReplayBuffer implements Saved {
    /** What a slot holds besides its observation. */
    private enum Slot {
        /** Nothing: it is where a cut episode stopped, or where its copy now stands. */
        NO_STEP,
        STEP,
        /** A step whose action was played to explore. */
        EXPLORATION
    }

    private final int copies;
    private final Rng random;
    // Each copy has a ring of so many slots, in which a step's 'after' is the observation of the next slot.
    private final int ring;
    private final int[] newest;
    private final Slot[] slots;
    private final Observations seen;
    private final Choices actions;
    private final float[] rewards;
    private final float[] discounts;
    private final boolean[] lasts;
    private final Steps sample;
    private final boolean[] noneExploring;
    private long added;

    /** @param capacity in steps; an episode that is cut takes the room of one more */
    public ReplayBuffer(BatchLearnerProvider.Request request, int capacity, int minibatchSize) {
        copies = request.copies();
        random = request.random();
        ring = Math.max(2, capacity / copies) + 1;
        int size = ring * copies;
        request.reserve(
                String.format(Locale.ROOT, "a replay buffer of %,d steps", capacity),
                size * (Lanes.bytes(request) + 40));
        newest = IntStream.range(0, copies).map(lane -> lane * ring).toArray();
        slots = new Slot[size];
        Arrays.fill(slots, Slot.NO_STEP);
        seen = Observations.blank(size, request.observations(), request.actions(), request.ties());
        actions = Choices.blank(size, request.actions());
        rewards = new float[size];
        discounts = new float[size];
        lasts = new boolean[size];
        noneExploring = new boolean[copies];
        sample = new Steps(
                Lanes.view(request, minibatchSize),
                Choices.blank(minibatchSize, request.actions()),
                new float[minibatchSize],
                Lanes.view(request, minibatchSize),
                new float[minibatchSize],
                new boolean[minibatchSize]);
    }

    /** How many steps it has been given, those that it has let go included. */
    public long added() {
        return added;
    }

    /** Keeps a step of each copy. */
    public void add(Steps steps) {
        add(steps, noneExploring);
    }

    /** Keeps a step of each copy. {@code exploring} tells, by lane, the actions that were not the learner's best. */
    public void add(Steps steps, boolean[] exploring) {
        for (int lane = 0; lane < copies; lane++) {
            int slot = newest[lane];
            slots[slot] = exploring[lane] ? Slot.EXPLORATION : Slot.STEP;
            Lanes.copy(steps.before(), lane, seen, slot);
            Lanes.copy(steps.action(), lane, actions, slot);
            rewards[slot] = steps.reward()[lane];
            discounts[slot] = steps.discount()[lane];
            lasts[slot] = steps.last()[lane];
            Lanes.copy(steps.after(), lane, seen, advance(lane));
            if (steps.isCut(lane)) {
                advance(lane);
            }
        }
        added += copies;
    }

    private int advance(int lane) {
        newest[lane] = next(newest[lane]);
        slots[newest[lane]] = Slot.NO_STEP;
        return newest[lane];
    }

    private int next(int slot) {
        return (slot + 1) % ring == 0 ? slot + 1 - ring : slot + 1;
    }

    /**
     * Draws a minibatch, which is valid until the next call. Each lane joins up to {@code n} steps in a row into one, with
     * their discounted rewards and the product of their discounts. It stops where the episode does, and before an action
     * that explored, whose rewards are not those of the best policy (Watkins, 1989).
     */
    public Steps sample(int n) {
        if (added == 0) {
            throw new IllegalStateException("the replay buffer is empty");
        }
        for (int lane = 0; lane < sample.lanes(); lane++) {
            int slot = anyStep();
            Lanes.point(seen, slot, sample.before(), lane);
            Lanes.point(actions, slot, sample.action(), lane);
            double reward = rewards[slot];
            double discount = discounts[slot];
            for (int joined = 1; joined < n && !lasts[slot] && slots[next(slot)] == Slot.STEP; joined++) {
                slot = next(slot);
                reward += discount * rewards[slot];
                discount *= discounts[slot];
            }
            Lanes.point(seen, next(slot), sample.after(), lane);
            sample.reward()[lane] = (float) reward;
            sample.discount()[lane] = (float) discount;
            sample.last()[lane] = lasts[slot];
        }
        return sample;
    }

    /** How many slots of each ring can have been used. */
    private int used() {
        return (int) Math.min(ring, 2 * (added / copies) + 1);
    }

    private int anyStep() {
        while (true) {
            int slot = random.nextInt(copies) * ring + random.nextInt(used());
            if (slots[slot] != Slot.NO_STEP) {
                return slot;
            }
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(added);
        for (int lane = 0; lane < copies; lane++) {
            out.writeInt(newest[lane]);
            for (int slot = lane * ring; slot < lane * ring + used(); slot++) {
                out.writeUTF(slots[slot].name());
                Lanes.save(seen, slot, out);
                Lanes.save(actions, slot, out);
                out.writeFloat(rewards[slot]);
                out.writeFloat(discounts[slot]);
                out.writeBoolean(lasts[slot]);
            }
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        added = in.readLong();
        for (int lane = 0; lane < copies; lane++) {
            newest[lane] = in.readInt();
            for (int slot = lane * ring; slot < lane * ring + used(); slot++) {
                slots[slot] = Slot.valueOf(in.readUTF());
                Lanes.restore(seen, slot, in);
                Lanes.restore(actions, slot, in);
                rewards[slot] = in.readFloat();
                discounts[slot] = in.readFloat();
                lasts[slot] = in.readBoolean();
            }
        }
    }
}
