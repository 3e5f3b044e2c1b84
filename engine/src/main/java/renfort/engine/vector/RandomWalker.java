package renfort.engine.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.engine.world.Observed;
import renfort.engine.world.RandomStream;
import renfort.engine.world.World;

/** Plays a simulator at random, to see whether it keeps its promises. */
public final class RandomWalker {
    private static final int LONGEST_EPISODE = 1000;

    private final Rng choiceRandom;
    private final SimulatedEpisode episode;
    private final Observations seen;
    private final Choices chosen;
    private boolean underWay;

    public RandomWalker(World world, long seed, long timeLimit) {

        choiceRandom = RandomStream.EXPLORER.random(seed);
        episode = new SimulatedEpisode(
                world, RandomStream.ENVIRONMENT.random(seed), Math.min(timeLimit, LONGEST_EPISODE));
        Observed observed = world.observed();
        seen = Observations.blank(1, observed.observations(), observed.actions(), Problem.Ties.FIRST);
        chosen = Choices.blank(1, observed.actions());
    }

    /** Plays one step, and returns a hash of all that the agent met. */
    public int step() {
        int start = 0;
        if (!underWay) {
            episode.begin();
            start = look();
        }
        chosen.index()[0] = seen.anyAction(0, choiceRandom);
        for (int i = 0; i < chosen.numbers()[0].length; i++) {
            chosen.numbers()[0][i] = (float) (2 * choiceRandom.nextDouble() - 1);
        }
        episode.take(chosen, 0);
        underWay = !episode.isOver();
        return Objects.hash(start, look(), episode.reward(), episode.endingName());
    }

    /** Observes, and returns a hash of that. */
    public int look() {
        episode.observe(seen, 0);
        return 31 * Arrays.hashCode(seen.numbers()[0]) + Arrays.hashCode(seen.legal()[0]);
    }

    /** The latest. */
    public float[] observation() {
        return seen.numbers()[0];
    }

    /** The hashes of some steps, with something else done before each. */
    public List<Integer> steps(int count, Runnable between) {
        List<Integer> hashes = new ArrayList<>();
        while (hashes.size() < count) {
            between.run();
            hashes.add(step());
        }
        return hashes;
    }
}
