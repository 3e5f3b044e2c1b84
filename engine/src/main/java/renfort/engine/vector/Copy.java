package renfort.engine.vector;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.StoppingRule;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.engine.training.StateBytes;
import renfort.engine.world.World;

/**
 * One copy of the world in training. Copies are never all between episodes, and a world cannot be saved. So a copy notes
 * its episode's actions, and is restored by playing them again from the same generator.
 */
final class Copy {
    final World world;
    final SimulatedEpisode episode;
    final @Nullable StoppingRule rule;
    private final Rng random;
    private final Choices replayed;
    private long start;
    // A named action's index, or the bits of each number of a real one.
    private int[] actions;
    private int noted;

    Copy(World world, Rng random, long timeLimit) {
        this.world = world;
        this.random = random;
        episode = new SimulatedEpisode(world, random, timeLimit);
        rule = world.ability(StoppingRule.class).orElse(null);
        replayed = Choices.blank(1, world.observed().actions());
        actions = new int[(int) Math.min(timeLimit, 1024)];
    }

    void begin() {
        start = random.state();
        noted = 0;
        episode.begin();
    }

    void take(Choices chosen, int lane) {
        if (chosen.numbers()[lane].length == 0) {
            note(chosen.index()[lane]);
        }
        for (float number : chosen.numbers()[lane]) {
            note(Float.floatToRawIntBits(number));
        }
        episode.take(chosen, lane);
    }

    private void note(int action) {
        if (noted == actions.length) {
            actions = Arrays.copyOf(actions, Math.multiplyExact(2, noted));
        }
        actions[noted++] = action;
    }

    void save(DataOutput out, float[] observation) throws IOException {
        if (rule != null) {
            StateBytes.savePlugin(world.plugin(), rule::save, out);
        }
        if (world.seat().isPresent()) {
            world.seat().get().save(out);
        }
        out.writeLong(start);
        out.writeLong(episode.length());
        for (int i = 0; i < noted; i++) {
            out.writeInt(actions[i]);
        }
        out.writeInt(Arrays.hashCode(observation));
    }

    /** Leaves the observation that it comes to in a lane. */
    void restore(DataInput in, Observations seen, int lane) throws IOException {
        if (rule != null) {
            StateBytes.restorePlugin(world.plugin(), rule::restore, in);
        }
        if (world.seat().isPresent()) {
            world.seat().get().restore(in, world.ignoredSeed().isEmpty());
        }
        random.restore(in.readLong());
        long length = in.readLong();
        float[] real = replayed.numbers()[0];
        if (world.ignoredSeed().isPresent()) {
            // Its episode cannot be had again, so it begins another.
            in.readFully(new byte[Math.toIntExact(Integer.BYTES * (length * Math.max(1, real.length) + 1))]);
            world.plugin().run("while it began an episode, to resume", () -> {
                begin();
                episode.observe(seen, lane);
            });
            return;
        }
        boolean same = world.plugin().call("while an episode was played again, to resume it", () -> {
            begin();
            while (episode.length() < length && !episode.isOver()) {
                replayed.index()[0] = real.length == 0 ? in.readInt() : 0;
                for (int i = 0; i < real.length; i++) {
                    real[i] = Float.intBitsToFloat(in.readInt());
                }
                take(replayed, 0);
            }
            episode.observe(seen, lane);
            return !episode.isOver() && in.readInt() == Arrays.hashCode(seen.numbers()[lane]);
        });
        if (!same) {
            throw new InputException(
                    "to resume, " + world.plugin() + " played its unfinished episodes again, and one went"
                            + " otherwise: it has changed, or is not reproducible ('plugin check "
                            + world.plugin().id() + "' tests that)");
        }
    }
}
