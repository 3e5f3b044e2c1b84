package renfort.engine.monitor;

import java.util.Optional;
import renfort.engine.results.NumberTable;
import renfort.engine.results.ValueTable;

/** How a caller follows long work and stops it. */
public interface Monitor {
    Interruption interruption();

    /** Called about ten times a second, on the caller's own thread, with the share done and the steps taken. */
    default void progress(double share, long steps) {}

    /** Something that the user should know, and that does not stop the work. */
    default void note(String message) {}

    /** Whether it would like a {@link #look}. Asked often, on the training threads. */
    default boolean wantsLook() {
        return false;
    }

    /** Takes a look at a seed in training, on that seed's thread. */
    default void look(LiveView view) {}

    /** The most steps a second that each seed may take, so that a person can follow. */
    default long pace() {
        return Long.MAX_VALUE;
    }

    /** A seed's curve so far, and its values if its world has a map to show them on. */
    record LiveView(long seed, Optional<ValueTable> table, NumberTable curve) {}

    /** A monitor that shows nothing and stops nothing. */
    static Monitor silent() {
        var interruption = new Interruption();
        return () -> interruption;
    }
}
