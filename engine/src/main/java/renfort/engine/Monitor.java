package renfort.engine;

import renfort.engine.training.Interruption;

/** How a caller follows long work and stops it. */
public interface Monitor {
    Interruption interruption();

    /** Called about ten times a second, on the caller's own thread, with the share done and the steps taken. */
    default void progress(double share, long steps) {}

    /** Something that the user should know, and that does not stop the work. */
    default void note(String message) {}

    /** A monitor that shows nothing and stops nothing. */
    static Monitor silent() {
        var interruption = new Interruption();
        return () -> interruption;
    }
}
