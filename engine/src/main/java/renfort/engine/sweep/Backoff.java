package renfort.engine.sweep;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import renfort.engine.monitor.Monitor;

/** The pauses between tries at one thing. They lengthen, so that a long wait costs a scheduler little. */
final class Backoff {
    private static final Duration TICK = Duration.ofMillis(100);
    private static final int FIRST_TICKS = 10;
    private static final int MOST_TICKS = 300;

    private final Monitor monitor;
    private final Consumer<Duration> sleep;
    private Duration left;
    private int ticks = FIRST_TICKS;
    private boolean explained;

    /** @param limit of all the pauses together, in whole seconds */
    Backoff(Duration limit, Monitor monitor, Consumer<Duration> sleep) {
        this.left = limit;
        this.monitor = monitor;
        this.sleep = sleep;
    }

    /** Tells the user why, the first time. */
    void explain(String why) {
        if (!explained && !monitor.interruption().requested()) {
            monitor.note(why);
        }
        explained = true;
    }

    /** Pauses, unless the limit is spent, and says whether it did. Throws {@link CancellationException} if interrupted. */
    boolean pause() {
        return pause(() -> {});
    }

    /** @param often is run ten times a second meanwhile */
    boolean pause(Runnable often) {
        if (left.isZero()) {
            return false;
        }
        for (int tick = 0; tick < ticks && !left.isZero(); tick++) {
            often.run();
            if (monitor.interruption().requested()) {
                throw new CancellationException();
            }
            sleep.accept(TICK);
            left = left.minus(TICK);
        }
        ticks = Math.min(MOST_TICKS, ticks + ticks / 8);
        return true;
    }
}
