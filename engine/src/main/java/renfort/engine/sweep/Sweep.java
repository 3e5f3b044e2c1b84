package renfort.engine.sweep;

import static java.util.Objects.requireNonNull;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.engine.RunQueue;
import renfort.engine.Workbench;
import renfort.engine.comparison.Axes;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunListing;

/** Some combinations, and where each stands: stored already, trained now, failed or still to do. */
public final class Sweep {
    /** A combination that could not be trained. */
    public record Failure(Map<String, String> settings, String error) {}

    private final Workbench workbench;
    private final Grid grid;
    private final String origin;
    // Each by fingerprint.
    private final Map<String, Combination> rest = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Map<String, String> finished = new ConcurrentHashMap<>();
    private final Map<String, String> stopped = new HashMap<>();
    // By the combination's place in the grid.
    private final SortedMap<Integer, Failure> failed = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, RunListing> listed;
    // Spares reading again the finished runs that were just written or found whole, by id.
    private final Map<String, SoftReference<Run>> fresh = new ConcurrentHashMap<>();
    private final int skipped;

    /** @param origin the command that its runs' records name */
    public Sweep(Workbench workbench, Grid grid, String origin) {
        this(workbench, grid, origin, new HashMap<>());
    }

    /** @param listed the finished runs of the folder that were read before, by id. Their records never change */
    Sweep(Workbench workbench, Grid grid, String origin, Map<String, RunListing> listed) {
        this.listed = listed;
        this.workbench = workbench;
        this.grid = grid;
        this.origin = origin;
        int place = 0;
        for (Combination each : grid.combinations()) {
            rest.put(each.fingerprint(), each);
            places.put(each.fingerprint(), place++);
        }
        look();
        skipped = finished.size();
    }

    /** Finds what the folder of runs holds of this sweep. The latest whole run of each combination counts. */
    void look() {
        for (RunListing run : workbench.runs().list(listed, problem -> {})) {
            String fingerprint = run.head().fingerprint();
            Integer place = places.get(fingerprint);
            if (run.head().finished()) {
                listed.put(run.id(), run);
            }
            if (place != null
                    && run.head().resumedFrom().isEmpty()
                    && grid.combinations().get(place).isGradedLike(run)
                    && isWhole(run.id())) {
                if (run.head().finished()) {
                    finish(fingerprint, run.id());
                } else {
                    stopped.put(fingerprint, run.id());
                }
            }
        }
    }

    private void finish(String fingerprint, String run) {
        finished.put(fingerprint, run);
        rest.remove(fingerprint);
    }

    private boolean isWhole(String id) {
        if (fresh.containsKey(id)) {
            return true;
        }
        Optional<Run> whole = workbench.runs().whole(id);
        whole.filter(run -> run.record().finished()).ifPresent(run -> fresh.put(id, new SoftReference<>(run)));
        return whole.isPresent();
    }

    public Grid grid() {
        return grid;
    }

    String origin() {
        return origin;
    }

    /** The combinations that have neither finished nor failed. */
    public List<Combination> rest() {
        return List.copyOf(rest.values());
    }

    /** Their fingerprints, in a set that the caller may change. */
    Set<String> awaited() {
        return rest().stream().map(Combination::fingerprint).collect(Collectors.toCollection(HashSet::new));
    }

    public int skipped() {
        return skipped;
    }

    public int trained() {
        return finished.size() - skipped;
    }

    public List<Failure> failures() {
        return List.copyOf(failed.values());
    }

    void fail(Combination combination, String cause) {
        failed.put(requireNonNull(places.get(combination.fingerprint())), new Failure(combination.settings(), cause));
        rest.remove(combination.fingerprint());
    }

    /** Trains the rest on this machine. If interrupted, it keeps what was trained, and returns. */
    public void train(Monitor monitor) {
        train(grid.threads(), monitor, (combination, error) -> {});
    }

    /** @param ended is told of each combination, with the cause of its failure or an empty text */
    void train(OptionalLong threads, Monitor monitor, BiConsumer<Combination, String> ended) {
        List<RunQueue.Item> items = new ArrayList<>();
        for (Combination each : rest()) {
            Consumer<Run> whenFinished = run -> {
                finish(each.fingerprint(), run.id());
                fresh.put(run.id(), new SoftReference<>(run));
                ended.accept(each, "");
            };
            Consumer<String> whenFailed = cause -> {
                fail(each, cause);
                ended.accept(each, cause);
            };
            Optional<String> begun = Optional.ofNullable(stopped.get(each.fingerprint()));
            items.add(new RunQueue.Item(
                    () -> each.resolve(workbench.catalog()), each.seeds(), begun, whenFinished, whenFailed));
        }
        new RunQueue(workbench, origin, monitor).train(items, threads);
    }

    /** The run of a combination that has finished. */
    Optional<Run> run(Combination combination) {
        return Optional.ofNullable(finished.get(combination.fingerprint()))
                .map(id -> Optional.ofNullable(fresh.get(id))
                        .map(SoftReference::get)
                        .orElseGet(() -> workbench.runs().open(id)));
    }

    /** The finished combinations, best first. */
    public Ranking rank(Metric metric) {
        return rank(grid.combinations(), metric);
    }

    private Ranking rank(List<Combination> some, Metric metric) {
        return Ranking.of(
                some.parallelStream()
                        .flatMap(each -> run(each).map(run -> new Contender(run, each.settings(), metric)).stream())
                        .toList(),
                metric);
    }

    /** A ranking for each world, by its settings. There is one for all, under none, unless each world has several combinations. */
    public Map<Map<String, String>, Ranking> rankInEachWorld(Metric metric) {
        Map<Map<String, String>, List<Combination>> byWorld =
                Axes.split(grid.combinations(), each -> Axes.problem(each.settings()));
        Map<Map<String, String>, Ranking> rankings = new LinkedHashMap<>();
        (byWorld.values().stream().allMatch(own -> own.size() > 1)
                        ? byWorld
                        : Map.of(Map.<String, String>of(), grid.combinations()))
                .forEach((world, own) -> rankings.put(world, rank(own, metric)));
        return rankings;
    }

    /** The best combination of each group or learner in each world, on seeds that played no part in choosing it. */
    public Sweep confirming(Metric metric, int seeds) {
        long fresh = grid.combinations().stream()
                .mapToLong(each -> each.draft()
                                .get(RunSettings.SEED.name())
                                .map(given -> given.read(RunSettings.SEED))
                                .orElse(0)
                        + (long) each.seeds())
                .max()
                .orElseThrow();
        List<Combination> winners = new ArrayList<>();
        for (List<Combination> rivals : Axes.split(
                        grid.combinations(),
                        each -> List.of(Axes.problem(each.settings()), Axes.method(each.settings())))
                .values()) {
            Ranking.Place first = rank(rivals, metric).places().stream()
                    .findFirst()
                    .filter(place -> place.rank() != null)
                    .orElseThrow(() -> new InputException(
                            "confirm: " + Contender.label(rivals.get(0).settings()) + " and its like have no "
                                    + metric.name() + " to be chosen by"));
            Combination best = rivals.stream()
                    .filter(each -> each.settings().equals(first.contender().settings()))
                    .findFirst()
                    .orElseThrow();
            winners.add(Combination.of(
                    Experiment.resolve(best.draft().with("seed=" + fresh, "seeds=" + seeds), workbench.catalog()),
                    grid.axes(),
                    Axes.method(best.settings())));
        }
        return new Sweep(workbench, new Grid(grid.axes(), winners), origin, listed);
    }
}
