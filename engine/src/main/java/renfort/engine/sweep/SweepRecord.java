package renfort.engine.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.engine.comparison.Axes;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.files.MayBeMissing;
import renfort.engine.files.TextFiles;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.runs.RunStore;

/**
 * Which runs made a sweep, kept in the folder of runs for the team's page. These names are the stored format.
 * Each ranking is a new file that never changes, so git has nothing to reconcile, and the latest one counts.
 *
 * @param date when it was last ranked, in UTC
 * @param metric what it was ranked by
 * @param given the metric as it was asked for, which may come to another in each world; null in an older record
 */
public record SweepRecord(
        int format,
        String date,
        Metric metric,
        List<String> axes,
        List<Entry> runs,
        @MayBeMissing @Nullable Metric given) {
    /** Stands for the sweep that was last ranked in this folder. */
    public static final String LATEST = "sweep";

    private static final String FOLDER = "sweeps";

    /** A run, and its values on the axes. */
    public record Entry(String run, Map<String, String> settings) {}

    /** Writes nothing if nothing has changed. Returns the sweep's id, which is the same for the same combinations. */
    public static String write(RunStore store, Grid grid, Ranking ranking, Metric asked) {
        var hash = new Hash();
        grid.combinations().stream().map(Combination::fingerprint).sorted().forEach(hash::add);
        String id = hash.hex().substring(0, 12);
        Instant now = Instant.now();
        Path file = store.folder().resolve(FOLDER).resolve(id + "-" + RunStore.newId(now) + ".json");

        List<Entry> runs = ranking.places().stream()
                .map(place -> entry(place.contender(), store))
                .toList();
        try {
            SweepRecord old = latest(store, id, problem -> {}).get(id);
            if (old == null
                    || !old.runs.equals(runs)
                    || !old.metric.equals(ranking.metric())
                    || !old.asked().equals(asked)) {
                store.prepare();
                Files.createDirectories(file.resolveSibling(""));
                String date = now.truncatedTo(ChronoUnit.SECONDS).toString();
                var record = new SweepRecord(RunRecord.FORMAT, date, ranking.metric(), grid.axes(), runs, asked);
                store.write(file, Json.write(record).getBytes(UTF_8));
            }
            return id;
        } catch (IOException e) {
            throw TextFiles.failure("cannot write " + file, e);
        }
    }

    /**
     * Notes which sweep {@link #LATEST} means. Dates cannot tell, since a sweep that is run again writes nothing.
     *
     * @param ids its own, and after a space that of the sweep whose winners it confirms; empty if it has no ranking
     */
    public static void noteLatest(RunStore store, String ids) {
        try {
            store.prepare();
            store.write(store.local().resolve(LATEST), ids.getBytes(UTF_8));
        } catch (IOException e) {
            throw TextFiles.failure("cannot write in " + store.local(), e);
        }
    }

    /** The sweep that {@link #LATEST} or the start of an id means. Empty if the word means a run, or no sweep. */
    public static Optional<SweepRecord> find(RunStore store, String reference) {
        return find(store, reference, " .*");
    }

    /** The same, but where the latest sweep confirmed some winners, the one that chose them. */
    public static Optional<SweepRecord> findSearch(RunStore store, String reference) {
        return find(store, reference, ".* ");
    }

    private static Optional<SweepRecord> find(RunStore store, String reference, String otherId) {
        boolean latest = reference.equalsIgnoreCase(LATEST);
        if (!(latest || reference.matches("[0-9a-f]{4,12}"))
                || !store.matching(reference).isEmpty()) {
            return Optional.empty();
        }
        Path mark = store.local().resolve(LATEST);
        String start = !latest
                ? reference
                : Files.exists(mark)
                        ? TextFiles.readAnySize(mark, mark.toString()).content().replaceFirst(otherId, "")
                        : "";
        List<SweepRecord> found = all(store, problem -> {}).entrySet().stream()
                .filter(each -> each.getKey().startsWith(start))
                .map(Map.Entry::getValue)
                .toList();
        if (latest && (found.isEmpty() || (start.isEmpty() && Files.exists(mark)))) {
            throw new InputException(
                    Files.exists(mark)
                            ? "the latest sweep has no ranking, since it is not finished or has one run; name another by its id"
                            : "there is no sweep in '" + store.folder() + "' yet; 'sweep' makes one");
        } else if (!latest && found.size() > 1) {
            throw new InputException("'" + reference + "' matches " + found.size() + " sweeps; type more of the id");
        }
        return found.stream().reduce((earlier, later) -> later);
    }

    public Metric asked() {
        return requireNonNullElse(given, metric);
    }

    /** Each run's values on the axes, in the order of those. */
    public Map<String, Map<String, String>> settingsByRun() {
        Map<String, Map<String, String>> settings = new LinkedHashMap<>();
        runs.stream()
                .sorted(Comparator.comparing(Entry::settings, Axes.order(axes)))
                .forEach(entry -> settings.put(entry.run, entry.settings));
        return settings;
    }

    public List<Run> open(RunStore store) {
        return settingsByRun().keySet().stream()
                .map(id -> store.whole(id)
                        .orElseThrow(() -> new InputException(
                                "run " + id + " of this sweep is gone or damaged; the same 'sweep' trains it again")))
                .toList();
    }

    /** A path is recorded as its run's caption has it, since its folders would tell of this machine. */
    private static Entry entry(Contender ranked, RunStore store) {
        Map<String, String> plain = new LinkedHashMap<>(ranked.settings());
        plain.replaceAll((key, value) ->
                value.contains("/") ? store.open(ranked.run()).caption().value(key) : value);
        return new Entry(ranked.run(), plain);
    }

    /** The sweeps of a folder of runs by their ids, oldest first. */
    public static Map<String, SweepRecord> all(RunStore store, Consumer<String> problems) {
        return latest(store, "[0-9a-f]{12}", problems);
    }

    private static Map<String, SweepRecord> latest(RunStore store, String ids, Consumer<String> problems) {
        Path folder = store.folder().resolve(FOLDER);
        Map<String, SweepRecord> sweeps = new LinkedHashMap<>();
        try {
            (Files.isDirectory(folder) ? Folders.entries(folder) : List.<Path>of())
                    .stream()
                            .filter(file -> Folders.name(file).matches(ids + "(-[-0-9a-z]+)?\\.json"))
                            .flatMap(file -> read(file, problems)
                                    .map(sweep -> Map.entry(Folders.name(file).substring(0, 12), sweep))
                                    .stream())
                            .sorted(Comparator.comparing(each -> each.getValue().date))
                            .forEach(each -> {
                                // So that a sweep ranked again takes its later place.
                                sweeps.remove(each.getKey());
                                sweeps.put(each.getKey(), each.getValue());
                            });
        } catch (IOException e) {
            problems.accept(folder + " cannot be read: " + TextFiles.cause(e));
        }
        return sweeps;
    }

    private static Optional<SweepRecord> read(Path file, Consumer<String> problems) {
        try {
            return Optional.of(JsonBinder.read(Files.readString(file), SweepRecord.class));
        } catch (IOException | InputException e) {
            problems.accept(file + " cannot be read: "
                    + (e instanceof IOException cause ? TextFiles.cause(cause) : e.getMessage()));
            return Optional.empty();
        }
    }
}
