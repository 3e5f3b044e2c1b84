package renfort.engine;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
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
import renfort.engine.training.SeedFactory;
import renfort.engine.training.SeedPool;
import renfort.engine.training.WorkDone;

/** Trains many experiments on one pool of threads, a seed at a time. One that fails stops no other. */
public final class RunQueue {
    private static final int MOST_GRADERS = 16;

    /**
     * An experiment to train.
     *
     * @param experiment is asked for when its turn comes
     * @param stopped an unfinished run of it to go on from
     */
    public record Item(Supplier<Experiment> experiment, int seeds, Optional<String> stopped) {}

    /** Is told how each item ended, on a training thread. An item that was interrupted did not end. */
    public interface Listener {
        void finished(int item, Run run);

        void failed(int item, String cause);
    }

    private final Workbench workbench;
    private final String origin;
    private final Monitor monitor;
    private final Listener listener;
    private final WorkDone tally = new WorkDone();
    // Experiments in the same world share its optimum.
    private final Map<String, Grader> graders = new LinkedHashMap<>();

    /** @param origin the command that the runs' records name */
    public RunQueue(Workbench workbench, String origin, Monitor monitor, Listener listener) {
        this.workbench = workbench;
        this.origin = origin;
        this.monitor = monitor;
        this.listener = listener;
    }

    public void train(List<Item> items, OptionalLong threads) {
        PartialFile.clear(workbench.runs().folder());
        NavigableMap<Integer, Slot> byFirstSeed = new TreeMap<>();
        int seeds = 0;
        for (Item item : items) {
            byFirstSeed.put(seeds, new Slot(byFirstSeed.size(), item));
            seeds += item.seeds;
        }
        try {
            SeedPool.run(threads, seeds, tally, monitor, index -> {
                Map.Entry<Integer, Slot> slot = requireNonNull(byFirstSeed.floorEntry(index));
                slot.getValue().train(index - slot.getKey());
            });
        } finally {
            byFirstSeed.values().forEach(Slot::close);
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
    private final class Slot {
        private final int index;
        private final Item item;
        private int seedsLeft;
        private @Nullable RunTrainer training;
        private @Nullable Run parent;
        private @Nullable String failure;

        Slot(int index, Item item) {
            this.index = index;
            this.item = item;
            seedsLeft = item.seeds;
        }

        void train(int seed) {
            try {
                open().ifPresentOrElse(open -> open.complete(seed), () -> tally.addShare(1));
            } catch (InputException | PluginFailure e) {
                fail(String.valueOf(e.getMessage()));
            } catch (OutOfMemoryError e) {
                fail("out of memory; use fewer threads, or give Java more, as in RENFORT_OPTS=-Xmx8g");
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
                listener.failed(index, cause);
            }
        }

        private synchronized Optional<RunTrainer> open() {
            if (training == null && failure == null) {
                Experiment experiment = item.experiment.get();
                var seeds =
                        new SeedFactory(experiment, workbench.catalog(), grader(experiment), monitor.interruption());
                parent = item.stopped.map(workbench.runs()::open).orElse(null);
                List<SeedResult> plans = parent == null
                        ? seeds.plans(Monitor.silent())
                        // A seed that was broken off inside an episode starts again, to end as a straight training
                        // does.
                        : parent.record().seeds().stream()
                                .map(past -> past.finished() || past.breaks().isEmpty()
                                        ? past
                                        : SeedResult.unstarted(past.seed(), past.budget()))
                                .toList();
                training = new RunTrainer(
                        seeds,
                        plans,
                        parent,
                        new RunWriter(workbench.runs(), experiment, parent, origin),
                        monitor,
                        new WorkDone(tally));
            }
            return Optional.ofNullable(training).filter(open -> failure == null);
        }

        synchronized void close() {
            RunTrainer open = training;
            training = null;
            if (open != null) {
                open.closeKeeping().ifPresent(run -> {
                    if (parent != null && isSuperseded(parent)) {
                        workbench.runs().remove(parent.id());
                    }
                    if (run.record().finished()) {
                        listener.finished(index, run);
                    }
                });
            }
            parent = null;
        }
    }
}
