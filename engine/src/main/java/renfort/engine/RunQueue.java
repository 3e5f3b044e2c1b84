package renfort.engine;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.PartialFile;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Grader;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunNotes;
import renfort.engine.runs.RunWriter;
import renfort.engine.training.RunTrainer;
import renfort.engine.training.SeedThreads;
import renfort.engine.training.TrainingFactory;
import renfort.engine.training.WorkDone;
import renfort.engine.vector.MemoryBudget;
import renfort.engine.world.Closing;

/** Trains many experiments on one pool of threads, a seed at a time. One that fails stops no other. */
public final class RunQueue {
    private static final int MOST_GRADERS = 16;

    /**
     * An experiment to train. It is told how it ended, on a training thread; one that was interrupted did not end.
     *
     * @param experiment is asked for when its turn comes
     * @param stopped an unfinished run of it to go on from
     * @param failed takes the cause
     */
    public record Item(
            Supplier<Experiment> experiment,
            int seeds,
            Optional<String> stopped,
            Consumer<Run> finished,
            Consumer<String> failed) {}

    private final Workbench workbench;
    private final String origin;
    private final Monitor monitor;

    private final WorkDone work = new WorkDone();
    private int seedsAtOnce;
    // Experiments in the same world share its optimum.
    private final Map<String, Grader> graders = new LinkedHashMap<>();

    /** @param origin the command that the runs' records name */
    public RunQueue(Workbench workbench, String origin, Monitor monitor) {
        this.workbench = workbench;
        this.origin = origin;
        this.monitor = monitor;
    }

    public void train(List<Item> items, OptionalLong threads) {
        PartialFile.clear(workbench.runs().folder());
        NavigableMap<Integer, OpenItem> byFirstSeed = new TreeMap<>();
        int seeds = 0;
        for (Item item : items) {
            byFirstSeed.put(seeds, new OpenItem(item));
            seeds += item.seeds;
        }
        seedsAtOnce = SeedThreads.count(threads, seeds);
        try {
            SeedThreads.run(threads, seeds, work, monitor, index -> {
                Map.Entry<Integer, OpenItem> item = requireNonNull(byFirstSeed.floorEntry(index));
                item.getValue().train(index - item.getKey());
            });
        } finally {
            Closing.all(List.copyOf(byFirstSeed.values()), OpenItem::close);
        }
    }

    private synchronized Grader grader(Experiment experiment) {
        String problem = experiment.fingerprint(RunSettings::shapesOptimum, List.of());
        if (!graders.containsKey(problem) && graders.size() == MOST_GRADERS) {
            graders.remove(graders.keySet().iterator().next());
        }
        return graders.computeIfAbsent(
                problem, unused -> new Grader(experiment.get(RunSettings.GRADE), monitor.interruption()));
    }

    /** A seed that was broken off inside an episode starts again, to end as a straight training does. */
    private static SeedResult straight(SeedResult past) {
        boolean whole = past.finished() || past.training().breaks().isEmpty();
        return whole ? past : SeedResult.unstarted(past.seed(), past.budget());
    }

    /** The new run holds all that a stopped one did, unless that is a teammate's, has a note, or is still being trained. */
    private boolean isSuperseded(Run stopped) {
        try {
            return !stopped.record().origin().isEmpty()
                    && workbench.runs().isOwn(stopped.id())
                    && stopped.notes().equals(RunNotes.NONE)
                    && workbench.runs().open(stopped.id()).equals(stopped);
        } catch (InputException e) {
            // Another process has removed it.
            return false;
        }
    }

    /** An item's run, which is open from its first seed's start to its last one's end. */
    private final class OpenItem {
        private final Item item;
        private int seedsLeft;
        private @Nullable RunTrainer trainer;
        private @Nullable Run parent;
        private @Nullable String failure;

        OpenItem(Item item) {
            this.item = item;
            seedsLeft = item.seeds;
        }

        void train(int seed) {
            try {
                open().ifPresentOrElse(open -> open.complete(seed), () -> work.addShare(1));
            } catch (InputException | PluginFailure e) {
                fail(String.valueOf(e.getMessage()));
            } catch (OutOfMemoryError e) {
                fail(Workbench.OUT_OF_MEMORY);
            }
            synchronized (this) {
                if (--seedsLeft == 0) {
                    close();
                }
            }
        }

        private synchronized void fail(String cause) {
            if (failure == null) {
                failure = cause;
                item.failed.accept(cause);
            }
        }

        private synchronized Optional<RunTrainer> open() {
            if (trainer == null && failure == null) {
                Experiment experiment = item.experiment.get();
                TrainingFactory seeds = workbench.seeds(
                        experiment, grader(experiment), () -> MemoryBudget.forTraining(seedsAtOnce), monitor);
                parent = item.stopped.map(workbench.runs()::open).orElse(null);
                List<SeedResult> starts = parent == null
                        ? seeds.unstarted(Monitor.silent())
                        : parent.record().seeds().stream()
                                .map(RunQueue::straight)
                                .toList();
                var writer = new RunWriter(workbench.runs(), experiment, parent, origin);
                trainer = new RunTrainer(seeds, starts, parent, writer, monitor, new WorkDone(work));
            }
            return Optional.ofNullable(trainer).filter(open -> failure == null);
        }

        synchronized void close() {
            RunTrainer open = trainer;
            trainer = null;
            if (open != null) {
                open.closeKeeping().ifPresent(run -> {
                    if (parent != null && isSuperseded(parent)) {
                        workbench.runs().remove(parent.id());
                    }
                    if (run.record().finished() && failure == null) {
                        item.finished.accept(run);
                    }
                });
            }
            parent = null;
        }
    }
}
