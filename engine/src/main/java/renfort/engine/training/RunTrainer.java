package renfort.engine.training;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Evaluator;
import renfort.engine.results.Budget;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunWriter;
import renfort.engine.runs.SeedArchive;
import renfort.engine.tabular.TabularTraining;

/** Takes every seed of a run to its budget: trains, checkpoints, evaluates, grades and stores. */
public final class RunTrainer {
    private final SeedFactory seeds;
    private final Experiment experiment;
    private final Monitor monitor;
    private final Interruption interruption;
    private final @Nullable Run parent;
    private final RunWriter writer;
    private final LiveViewFeed glimpses;
    private final WorkDone tally;
    private final List<SeedResult> plans;
    private final long checkpointNanos;
    private final List<SeedResult> results;
    private long lastPublished = System.nanoTime();
    private boolean anyStored;

    /** @param plans where each seed stands, and the budget that it is to reach */
    public RunTrainer(
            SeedFactory seeds,
            List<SeedResult> plans,
            @Nullable Run parent,
            RunWriter writer,
            Monitor monitor,
            WorkDone tally) {
        this.plans = plans;
        this.tally = tally;
        this.seeds = seeds;
        this.parent = parent;
        this.writer = writer;
        this.monitor = monitor;
        glimpses = new LiveViewFeed(monitor);
        experiment = seeds.experiment();
        interruption = monitor.interruption();
        checkpointNanos = (long) (experiment.get(RunSettings.CHECKPOINT) * 1e9);
        results = new ArrayList<>(plans);
    }

    /** Trains every seed, and closes the run. */
    public Run run() {
        try (writer) {
            try {
                SeedPool.run(experiment.get(RunSettings.THREADS), plans.size(), tally, monitor, this::complete);
            } catch (RuntimeException | Error failure) {
                keepWhatWasStored(failure);
                throw failure;
            }
            return publish();
        }
    }

    private void keepWhatWasStored(Throwable failure) {
        try {
            closeKeeping()
                    .ifPresent(run ->
                            monitor.note("What was trained before the failure is kept as run " + run.id() + "."));
        } catch (UncheckedIOException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    /** Closes the run, which is kept unless it has nothing new. */
    public synchronized Optional<Run> closeKeeping() {
        try (writer) {
            return anyStored ? Optional.of(publish()) : Optional.empty();
        }
    }

    /** Takes the seed at an index to its budget, on the caller's thread. */
    public void complete(int index) {
        SeedResult plan = plans.get(index);
        if (plan.finished()) {
            tally.addShare(1);
            return;
        }
        TabularTraining loop = parent == null ? seeds.fresh(plan.seed()) : seeds.restored(parent, plan);
        Budget budget = plan.budget();
        tally.startTraining();
        try {
            train(index, plan.seed(), loop, budget);
        } finally {
            tally.stopTraining();
            glimpses.done(loop);
        }
        // Saved first, since evaluation plays the same environment.
        var snapshot = new Snapshot(loop);
        Evaluation evaluation = null;
        Grade grade = Grade.NONE;
        boolean finished = false;
        try {
            evaluation = Evaluator.evaluate(experiment, loop.agent(), plan.seed(), Evaluator.EPISODES, interruption);
            grade = seeds.grade(loop.agent(), evaluation);
            finished = loop.hasReached(budget);
        } catch (CancellationException e) {
            // The seed stays unfinished, so resuming the run scores it.
        } catch (OutOfMemoryError e) {
            grade = Grade.none(List.of("Not graded: the model does not fit in memory."));
            finished = loop.hasReached(budget);
        }
        store(index, snapshot, loop.result(budget, snapshot.learned.digest(), evaluation, grade, finished));
    }

    private void train(int index, long seed, TabularTraining loop, Budget budget) {
        var pacer = new Pacer(loop, tally);
        long firstStep = loop.steps();
        long firstEpisode = loop.episodes();
        long lastSaved = System.nanoTime();
        while (!loop.hasReached(budget) && !interruption.overdue()) {
            boolean pausing = interruption.requested() || System.nanoTime() - lastSaved > checkpointNanos;
            if (!pausing || !loop.isBetweenEpisodes()) {
                pacer.advance(
                        budget.stepLimit(),
                        pausing ? loop.episodes() + 1 : budget.episodeLimit(),
                        interruption.requested() ? Long.MAX_VALUE : monitor.pace());
                glimpses.offer(loop, seed);
                pacer.report(Math.max(
                        (double) (loop.steps() - firstStep) / (double) (budget.stepLimit() - firstStep),
                        (double) (loop.episodes() - firstEpisode) / (double) (budget.episodeLimit() - firstEpisode)));
            } else if (interruption.requested()) {
                break;
            } else {
                var snapshot = new Snapshot(loop);
                store(index, snapshot, loop.result(budget, snapshot.learned.digest(), null, Grade.NONE, false));
                publish();
                lastSaved = System.nanoTime();
            }
        }
        loop.breakOff();
        pacer.report(1);
    }

    private void store(int index, Snapshot snapshot, SeedResult result) {
        RunSettings.Keep keep = experiment.get(RunSettings.KEEP);
        boolean kept =
                !result.finished() || keep == RunSettings.Keep.ALL || (keep == RunSettings.Keep.FIRST && index == 0);
        writer.writeSeed(result, snapshot.curve, kept ? snapshot.learned : null);
        synchronized (this) {
            results.set(index, result);
            anyStored = true;
            if (System.nanoTime() - lastPublished > checkpointNanos) {
                publish();
            }
        }
    }

    private synchronized Run publish() {
        Run run = writer.publish(List.copyOf(results), tally.seconds());
        lastPublished = System.nanoTime();
        return run;
    }

    /** All that is stored of a seed, read at one moment. */
    private record Snapshot(NumberTable curve, SeedArchive.Learned learned) {
        Snapshot(TabularTraining loop) {
            this(loop.curve(), loop.learned());
        }
    }
}
