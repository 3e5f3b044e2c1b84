package renfort.engine.play;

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

    /** Reads its values by state, and blames the learner if that fails. */
    <T> T read(String when, Function<ActionValues, T> reader);
}
