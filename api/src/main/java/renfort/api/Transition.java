package renfort.api;

import org.jspecify.annotations.Nullable;

/** One step of experience. The engine reuses the object: copy the numbers that you keep. */
public interface Transition {
    int state();

    int action();

    double reward();

    int next();

    /** The discount on what follows this step. */
    double gamma();

    /** How the episode ended, or null if it goes on or was only cut by a limit. */
    @Nullable
    Ending ending();

    /** Whether nothing can follow, so that {@link #next()} is worth nothing. */
    default boolean ended() {
        return ending() != null;
    }
}
