package renfort.engine.catalog;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.engine.monitor.Interruption;

/**
 * Runs a plugin's code on a thread of its own, so that the caller can leave it behind if it does not return. Java cannot
 * stop a thread: one that is left is interrupted, and ends with the process at the latest.
 */
public final class PluginThread extends Thread {
    private static final long TICK_MILLIS = 50;

    private volatile boolean advanced;
    private volatile boolean left;
    private @Nullable Throwable thrown;

    /** The work made no {@link #progress()} in the time allowed. */
    public static final class Stuck extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Stuck(StackTraceElement[] where) {
            setStackTrace(where);
        }

        /** The line of the plugin's code that was running. */
        public Optional<String> line() {
            return PluginFailure.pluginLine(getStackTrace());
        }
    }

    private PluginThread(Runnable work) {
        super(work, "renfort-plugin");
        setDaemon(true);
        setUncaughtExceptionHandler((thread, failure) -> thrown = failure);
    }

    /** Returns or throws what the work does, or throws {@link CancellationException} on an interruption. */
    public static <T> T call(Supplier<T> work, Interruption interruption) {
        var result = new AtomicReference<T>();
        run(() -> result.set(work.get()), interruption, Duration.ofMillis(Long.MAX_VALUE));
        return requireNonNull(result.get());
    }

    /** As {@link #call}, but throws {@link Stuck} once the work has made no {@link #progress()} for so long. */
    public static void run(Runnable work, Interruption interruption, Duration patience) {
        var thread = new PluginThread(work);
        thread.start();
        try {
            try {
                thread.watch(interruption, patience);
            } finally {
                thread.left = true;
                thread.interrupt();
                // A moment in which to close its worlds.
                thread.join(10 * TICK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (thread.thrown instanceof RuntimeException failure) {
            throw failure;
        } else if (thread.thrown != null) {
            throw (Error) thread.thrown;
        }
    }

    /** Says that the plugin has returned from a call. Work that was left behind ends here. */
    public static void progress() {
        if (currentThread() instanceof PluginThread thread) {
            if (thread.left) {
                throw new CancellationException();
            }
            thread.advanced = true;
        }
    }

    /** Counts ticks and not the clock's time, so that a suspended process or a sleeping laptop blames nobody. */
    private void watch(Interruption interruption, Duration patience) throws InterruptedException {
        for (long idle = 0; isAlive(); idle += TICK_MILLIS) {
            interruption.check();
            if (advanced) {
                advanced = false;
                idle = 0;
            } else if (idle >= patience.toMillis()) {
                throw new Stuck(getStackTrace());
            }
            join(TICK_MILLIS);
        }
    }
}
