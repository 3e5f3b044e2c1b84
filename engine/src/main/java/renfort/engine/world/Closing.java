package renfort.engine.world;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Closes what holds a world, whatever fails. */
public final class Closing {
    private Closing() {}

    /** Closes each, even if one fails to. The first failure is thrown, with the later ones suppressed. */
    public static <T> void all(List<T> things, Consumer<T> close) {
        RuntimeException failure = null;
        for (T thing : things) {
            try {
                close.accept(thing);
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = e;
                } else if (!failure.equals(e)) {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Does some work, and closes something only if that fails. */
    public static <T> T onFailure(Runnable close, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error failure) {
            try {
                close.run();
            } catch (RuntimeException also) {
                failure.addSuppressed(also);
            }
            throw failure;
        }
    }
}
