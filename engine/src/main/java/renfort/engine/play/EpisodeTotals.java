package renfort.engine.play;

import org.jspecify.annotations.Nullable;
import renfort.api.Ending;

/** What an episode has come to so far. */
public interface EpisodeTotals {
    /** The undiscounted return. */
    double total();

    long length();

    /** The sum of the world's measure at an index. */
    double measured(int index);

    /** Null while it goes on, and at the time limit. */
    @Nullable
    Ending ending();

    boolean isOver();

    /** The name of the ending, or of the time limit. */
    default String endingName() {
        Ending ending = ending();
        return ending == null ? Ending.TIME_LIMIT : ending.name();
    }
}
