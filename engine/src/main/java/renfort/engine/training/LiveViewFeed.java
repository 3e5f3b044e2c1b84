package renfort.engine.training;

import org.jspecify.annotations.Nullable;
import renfort.engine.monitor.Monitor;

/** Hands a monitor a look at one training seed when it asks. Looking changes nothing, and takes little of the time. */
final class LiveViewFeed {
    /** After each look, training goes on for at least this many times as long as the look took. */
    private static final int THRIFT = 20;

    private final Monitor monitor;
    private @Nullable SeedTraining watched;
    private long next = System.nanoTime();

    LiveViewFeed(Monitor monitor) {
        this.monitor = monitor;
    }

    /** Called by each seed's thread between slices. The first seed to call is followed until it is done. */
    synchronized void offer(SeedTraining training, long seed) {
        long began = System.nanoTime();
        if (monitor.wantsLook() && began - next >= 0 && (watched == null || watched.equals(training))) {
            watched = training;
            monitor.look(new Monitor.LiveView(seed, training.mappedTable(), training.curve()));
            next = began + THRIFT * (System.nanoTime() - began);
        }
    }

    synchronized void done(SeedTraining training) {
        watched = training.equals(watched) ? null : watched;
    }
}
