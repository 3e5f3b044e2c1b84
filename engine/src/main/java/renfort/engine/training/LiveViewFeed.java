package renfort.engine.training;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.api.Mapped;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.TableLayout;
import renfort.engine.tabular.TabularTraining;

/** Hands a monitor a look at one training seed when it asks. Looking changes nothing, and takes little of the time. */
final class LiveViewFeed {
    /** After each look, training goes on for at least this many times as long as the look took. */
    private static final int THRIFT = 20;

    private final Monitor monitor;
    private @Nullable TabularTraining watched;
    private long next = System.nanoTime();

    LiveViewFeed(Monitor monitor) {
        this.monitor = monitor;
    }

    /** Called by each seed's thread between slices. The first seed to call is followed until it is done. */
    synchronized void offer(TabularTraining loop, long seed) {
        long began = System.nanoTime();
        if (monitor.wantsGlimpse() && began - next >= 0 && (watched == null || watched.equals(loop))) {
            watched = loop;
            boolean mapped = loop.agent().world().environment() instanceof Mapped
                    && loop.agent().world().problem().space().size() <= TableLayout.MOST_STATES;
            monitor.glimpse(
                    new Monitor.Glimpse(seed, mapped ? Optional.of(loop.table()) : Optional.empty(), loop.curve()));
            next = began + THRIFT * (System.nanoTime() - began);
        }
    }

    synchronized void done(TabularTraining loop) {
        watched = loop.equals(watched) ? null : watched;
    }
}
