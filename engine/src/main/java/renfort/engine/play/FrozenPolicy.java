package renfort.engine.play;

import java.util.Optional;
import java.util.function.Function;
import renfort.api.ActionValues;
import renfort.engine.world.World;

/** What a seed has learned, as evaluation, grading and replays see it. Using it teaches it nothing. */
public interface FrozenPolicy {
    World world();

    /** The discount that training has reached. */
    double gamma();

    /** Its greedy episodes, which are the same at each call. The first is not yet begun. */
    Playthrough playthrough();

    /** For a learner that can write itself in C, as {@link renfort.api.vector.BatchLearner#inC} does. */
    default Optional<String> inC() {
        return Optional.empty();
    }

    /** Reads its values by state, and blames the learner if that fails. */
    <T> T read(String when, Function<ActionValues, T> reader);
}
