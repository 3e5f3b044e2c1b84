package renfort.engine.training;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginFile;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Evaluator;
import renfort.engine.results.Budget;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.GreedyEpisodes;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.runs.RunWriter;

/** Takes every seed of a run to its budget: trains, checkpoints, evaluates, grades and stores. */
public final class RunTrainer {
    private final TrainingFactory seeds;
    private final Experiment experiment;
    private final Monitor monitor;
    private final Interruption interruption;
    private final @Nullable Run parent;
    private final RunWriter writer;
    private final LiveViewFeed liveView;
    private final WorkDone work;
    private final List<SeedResult> starts;
    private final long checkpointNanos;
    private final List<SeedResult> results;
    private long lastPublished = System.nanoTime();
    private boolean anyStored;
    private long worthSpecialising = Pacer.WORTH_ANOTHER_LOOP;
    private volatile boolean ignoresSeed;

    /** @param starts where each seed stands, and the budget that it is to reach */
    public RunTrainer(
            TrainingFactory seeds,
            List<SeedResult> starts,
            @Nullable Run parent,
            RunWriter writer,
            Monitor monitor,
            WorkDone work) {
        this.starts = starts;
        this.work = work;
        this.seeds = seeds;
        this.parent = parent;
        this.writer = writer;
        this.monitor = monitor;
        liveView = new LiveViewFeed(monitor);
        experiment = seeds.experiment();
        interruption = monitor.interruption();
        checkpointNanos = (long) (experiment.get(RunSettings.CHECKPOINT) * 1e9);
        results = new ArrayList<>(starts);
    }

    /** Trains every seed, and closes the run. */
    public Run run() {
        if (SeedThreads.count(experiment.get(RunSettings.THREADS), starts.size()) == starts.size()) {
            worthSpecialising = Pacer.WORTH_A_FIRST_LOOP;
        }
        try (writer) {
            try {
                SeedThreads.run(experiment.get(RunSettings.THREADS), starts.size(), work, monitor, this::complete);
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
        SeedResult start = starts.get(index);
        if (start.finished()) {
            work.addShare(1);
            return;
        }
        try (SeedTraining training = parent == null ? seeds.fresh(start.seed()) : seeds.restored(parent, start)) {
            var evaluations =
                    new GreedyCurve(seeds, training, parent == null ? Optional.empty() : parent.evaluations(start));
            var fallback = new Fallback(training, evaluations);
            if (training.policy().world().ignoredSeed().isPresent()) {
                ignoresSeed = true;
            }
            work.startTraining();
            try {
                train(index, training, evaluations, fallback);
            } catch (PluginFailure failure) {
                fallback.latest().ifPresent(saved -> storeUnfinished(index, training, saved));
                throw failure;
            } finally {
                work.stopTraining();
                liveView.done(training);
            }
            scoreAndStore(index, training, evaluations, start.budget());
        }
    }

    private void scoreAndStore(int index, SeedTraining training, GreedyCurve evaluations, Budget budget) {
        // Saved first, since evaluation plays the same environment.
        var snapshot = new SavedSeed(training, evaluations);
        GreedyEpisodes greedy = GreedyEpisodes.NONE;
        Grade grade = Grade.NONE;
        boolean finished = training.hasReached(budget);
        try {
            Evaluation played = Evaluator.evaluate(training.policy(), Evaluator.EPISODES, interruption);
            greedy = GreedyEpisodes.of(played);
            grade = seeds.grader().grade(training.policy(), experiment, played);
        } catch (CancellationException e) {
            // Resuming the run scores it.
            finished = false;
        } catch (PluginFailure failure) {
            storeUnfinished(index, training, snapshot);
            throw failure;
        } catch (OutOfMemoryError e) {
            grade = Grade.none(List.of("Not graded: the model does not fit in memory."));
        }
        store(index, training, snapshot, greedy, grade, finished);
    }

    private void train(int index, SeedTraining training, GreedyCurve evaluations, Fallback fallback) {
        long seed = starts.get(index).seed();
        Budget budget = starts.get(index).budget();
        var pacer = new Pacer(training, evaluations, work, worthSpecialising);
        pacer.evaluate();
        long firstStep = training.steps();
        long firstEpisode = training.episodes();
        long lastSaved = System.nanoTime();
        while (!training.hasReached(budget) && !interruption.overdue()) {
            boolean checkpoint = System.nanoTime() - lastSaved > checkpointNanos;
            boolean pausing = interruption.requested() || checkpoint || fallback.isDue();
            if (!pausing || !training.canBeSaved()) {
                pacer.advance(
                        pausing ? budget.stepLimit() : Math.min(budget.stepLimit(), fallback.dueStep()),
                        pausing ? training.episodes() + 1 : budget.episodeLimit(),
                        interruption.requested() ? Long.MAX_VALUE : monitor.pace());
                liveView.offer(training, seed);
                pacer.report(Math.max(
                        (double) (training.steps() - firstStep) / (double) (budget.stepLimit() - firstStep),
                        (double) (training.episodes() - firstEpisode)
                                / (double) (budget.episodeLimit() - firstEpisode)));
            } else if (interruption.requested()) {
                break;
            } else if (checkpoint) {
                storeUnfinished(index, training, fallback.renew());
                publish();
                lastSaved = System.nanoTime();
            } else {
                fallback.renew();
            }
        }
        pacer.breakOff();
        pacer.report(1);
    }

    private void storeUnfinished(int index, SeedTraining training, SavedSeed saved) {
        store(index, training, saved, GreedyEpisodes.NONE, Grade.NONE, false);
    }

    private void store(
            int index,
            SeedTraining training,
            SavedSeed snapshot,
            GreedyEpisodes greedy,
            Grade grade,
            boolean finished) {
        SeedResult start = starts.get(index);
        String digest = snapshot.learned().digest();
        List<String> warnings = new ArrayList<>(finished ? training.warnings(grade) : List.of());
        experiment.trainingPlugins().stream()
                .flatMap(plugin -> plugin.files().stream())
                .filter(PluginFile::hasChanged)
                .limit(1)
                .forEach(
                        file -> warnings.add(
                                file.name()
                                        + " changed during this training, so the run's copy of it may not be what was used. If the world itself writes it, end the line that names it with the comment 'output'."));
        snapshot.evaluations()
                .filter(any -> finished)
                .flatMap(table -> GreedyCurve.warning(
                        experiment, table, snapshot.summary().steps()))
                .ifPresent(warnings::add);
        if (ignoresSeed) {
            warnings.add(RunRecord.NOT_REPRODUCIBLE);
        }
        var result = new SeedResult(
                start.seed(), snapshot.summary(), greedy, grade.exact(), finished, start.budget(), digest, warnings);
        RunSettings.Keep keep = experiment.get(RunSettings.KEEP);
        boolean kept =
                !result.finished() || keep == RunSettings.Keep.ALL || (keep == RunSettings.Keep.FIRST && index == 0);
        writer.writeSeed(result, snapshot.curve(), snapshot.evaluations(), kept ? snapshot.learned() : null);
        synchronized (this) {
            results.set(index, result);
            anyStored = true;
            if (System.nanoTime() - lastPublished > checkpointNanos) {
                publish();
            }
        }
    }

    private synchronized Run publish() {
        Run run = writer.publish(List.copyOf(results), work.seconds());
        lastPublished = System.nanoTime();
        return run;
    }
}
