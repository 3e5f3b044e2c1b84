package renfort.engine.training;

import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.engine.monitor.Interruption;
import renfort.engine.results.Budget;
import renfort.engine.results.SeedResult;

/** Runs a training in slices of a few milliseconds, so that slow and fast worlds both answer promptly. */
final class Pacer {
    private static final long SLICE_NANOS = 5_000_000;
    private static final long LONGEST_SLICE = 1 << 20;

    /** The steps that repay a loop of the seed's own, where other seeds could have shared one. */
    static final long WORTH_ANOTHER_LOOP = 25_000_000;

    /** The same where the seeds all start at once, so that a loop has to be compiled either way. */
    static final long WORTH_A_FIRST_LOOP = 1_000_000;

    private final SeedTraining training;
    private final WorkDone work;
    private final @Nullable GreedyCurve evaluations;
    private final long worthSpecialising;
    private boolean specialised;
    private long slice = 16;
    private double share;

    Pacer(SeedTraining training, @Nullable GreedyCurve evaluations, WorkDone work, long worthSpecialising) {
        this.worthSpecialising = worthSpecialising;
        this.evaluations = evaluations;
        this.training = training;
        this.work = work;
    }

    /** Trains for one slice at most, and no further or faster than this. */
    void advance(long untilStep, long untilEpisode, long stepsPerSecond) {
        long before = training.steps();
        if (!specialised && stepsLeft(untilStep, untilEpisode) >= worthSpecialising) {
            training.specialise();
            specialised = true;
        }
        long began = System.nanoTime();
        long sliceEnd = Math.min(untilStep, before + Math.min(slice, 1 + stepsPerSecond / 50));
        long due = evaluations == null ? Long.MAX_VALUE : evaluations.dueStep();
        if (due > before) {
            training.advance(Math.min(sliceEnd, due), untilEpisode);
        } else {
            training.advance(sliceEnd, Math.min(untilEpisode, training.episodes() + 1));
        }
        boolean quick = System.nanoTime() - began < SLICE_NANOS;
        slice = quick ? Math.min(LONGEST_SLICE, 2 * slice) : Math.max(1, slice / 2);
        work.addSteps(training.steps() - before);
        evaluate();
        if (stepsPerSecond < Long.MAX_VALUE) {
            LockSupport.parkNanos(
                    (training.steps() - before) * 1_000_000_000L / stepsPerSecond - (System.nanoTime() - began));
        }
    }

    /** Makes the training fit to be saved. */
    void breakOff() {
        training.breakOff();
        evaluate();
    }

    /** Makes the evaluation that is due, if one is. */
    void evaluate() {
        if (evaluations != null) {
            evaluations.update();
        }
    }

    /** Exact for a budget in steps. For one in episodes it is a guess, made once the first long ones are past. */
    private double stepsLeft(long untilStep, long untilEpisode) {
        double meanLength = training.episodes() < 1000 ? 1 : (double) training.steps() / (double) training.episodes();
        return Math.min(
                (double) (untilStep - training.steps()), meanLength * (double) (untilEpisode - training.episodes()));
    }

    /** Says how much of this seed's work is done. */
    void report(double done) {
        work.addShare(done - share);
        share = done;
    }

    /** Takes a fresh training to where a seed once stood, breaking off the same episodes. */
    void retrace(SeedResult past, Interruption interruption) {
        for (long stop : Stream.concat(
                        past.training().breaks().stream(),
                        Stream.of(past.training().steps()))
                .toList()) {
            while (!training.hasReached(new Budget(null, stop))) {
                interruption.check();
                advance(stop, Long.MAX_VALUE, Long.MAX_VALUE);
                report((double) training.steps() / (double) past.training().steps());
            }
            breakOff();
        }
    }
}
