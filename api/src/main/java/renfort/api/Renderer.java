package renfort.api;

import java.util.List;
import java.util.Optional;
import renfort.api.scene.Scene;

/** Shows scenes. It knows no environment, so it works with all of them. */
@FunctionalInterface
public interface Renderer extends AutoCloseable {
    /** Shows a still. */
    void show(Scene scene);

    /** Replaces the last frame of a moving display. */
    default void frame(Frame frame) {
        frame.scenes().forEach(this::show);
    }

    /**
     * The next key that the user pressed in this renderer's own window, if any: {@code up}, {@code down}, {@code left},
     * {@code right}, or its character. A window that was closed gives {@code q}.
     */
    default Optional<String> key() {
        return Optional.empty();
    }

    @Override
    default void close() {}

    /** What is on show at one moment, with a line or two under it, and how long it stays in a recording. */
    record Frame(List<Scene> scenes, List<String> caption, double seconds) {}
}
