package renfort.engine.training;

import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import renfort.engine.monitor.Interruption;
import renfort.engine.results.Budget;
import renfort.engine.results.SeedResult;
import renfort.engine.tabular.TabularTraining;

/** Runs training loops in slices of a few milliseconds, so that slow and fast worlds both answer promptly. */
final class Pacer {
    private static final long SLICE_NANOS = 5_000_000;
    private static final long LONGEST_SLICE = 1 << 20;
    private static final long WORTH_SPECIALISING = 25_000_000;

    private final TabularTraining loop;
    private final WorkDone tally;
    private boolean specialised;
    private long slice = 16;
    private double share;

    Pacer(TabularTraining loop, WorkDone tally) {
        this.loop = loop;
        this.tally = tally;
    }

    /** Trains for one slice at most, and no further or faster than this. */
    void advance(long untilStep, long untilEpisode, long stepsPerSecond) {
        long before = loop.steps();
        if (!specialised && stepsLeft(untilStep, untilEpisode) >= WORTH_SPECIALISING) {
            loop.specialise();
            specialised = true;
        }
        long began = System.nanoTime();
        loop.advance(Math.min(untilStep, before + Math.min(slice, 1 + stepsPerSecond / 50)), untilEpisode);
        boolean quick = System.nanoTime() - began < SLICE_NANOS;
        slice = quick ? Math.min(LONGEST_SLICE, 2 * slice) : Math.max(1, slice / 2);
        tally.addSteps(loop.steps() - before);
        if (stepsPerSecond < Long.MAX_VALUE) {
            LockSupport.parkNanos(
                    (loop.steps() - before) * 1_000_000_000L / stepsPerSecond - (System.nanoTime() - began));
        }
    }

    /** Exact for a budget in steps. For one in episodes it is a guess, made once the first long ones are past. */
    private double stepsLeft(long untilStep, long untilEpisode) {
        double meanLength = loop.episodes() < 1000 ? 1 : (double) loop.steps() / (double) loop.episodes();
        return Math.min((double) (untilStep - loop.steps()), meanLength * (double) (untilEpisode - loop.episodes()));
    }

    /** Says how much of this seed's work is done. */
    void report(double done) {
        tally.addShare(done - share);
        share = done;
    }

    /** Trains a fresh loop to where a seed once stood, breaking off the same episodes. */
    void replay(SeedResult past, Interruption interruption) {
        for (long stop :
                Stream.concat(past.breaks().stream(), Stream.of(past.steps())).toList()) {
            while (!loop.hasReached(new Budget(null, stop))) {
                interruption.check();
                advance(stop, Long.MAX_VALUE, Long.MAX_VALUE);
                report((double) loop.steps() / (double) past.steps());
            }
            loop.breakOff();
        }
    }
}
