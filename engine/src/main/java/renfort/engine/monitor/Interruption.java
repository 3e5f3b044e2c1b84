package renfort.engine.monitor;

import java.util.concurrent.CancellationException;

/** A request to stop, from any thread. Work under way has one second to reach a tidy end. */
public final class Interruption {
    private static final long GRACE_NANOS = 1_000_000_000L;

    private volatile boolean requested;
    private volatile long requestedAt;

    public synchronized void request() {
        if (!requested) {
            requestedAt = System.nanoTime();
            requested = true;
        }
    }

    public boolean requested() {
        return requested;
    }

    public boolean overdue() {
        return requested && System.nanoTime() - requestedAt > GRACE_NANOS;
    }

    /** Throws {@link CancellationException} once the second has passed. */
    public void check() {
        if (overdue()) {
            throw new CancellationException();
        }
    }
}
