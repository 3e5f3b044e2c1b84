package renfort.engine.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import renfort.api.InputException;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.files.TextFiles;
import renfort.engine.runs.RunRecord;
import renfort.engine.runs.RunStore;

/**
 * Which runs made a sweep, kept in the folder of runs for the team's page. These names are the stored format.
 * Each ranking is a new file that never changes, so git has nothing to reconcile, and the latest one counts.
 *
 * @param date when it was last ranked, in UTC
 */
public record SweepRecord(int format, String date, Metric metric, List<String> axes, List<Entry> runs) {
    private static final String FOLDER = "sweeps";

    /** A run, and its values on the axes. */
    public record Entry(String run, Map<String, String> settings) {}

    /** Writes nothing if nothing has changed. Returns the sweep's id, which is the same for the same combinations. */
    public static String write(RunStore store, Grid grid, Ranking ranking) {
        var hash = new Hash();
        grid.combinations().stream().map(Combination::fingerprint).sorted().forEach(hash::add);
        String id = hash.hex().substring(0, 12);
        Instant now = Instant.now();
        Path file = store.folder().resolve(FOLDER).resolve(id + "-" + RunStore.newId(now) + ".json");
        // A path's folders would tell of this machine.
        List<Entry> runs = ranking.places().stream()
                .map(place -> entry(place.contender(), store))
                .toList();
        try {
            SweepRecord old = latest(store, id, problem -> {}).get(id);
            if (old == null || !old.runs.equals(runs) || !old.metric.equals(ranking.metric())) {
                store.prepare();
                Files.createDirectories(file.resolveSibling(""));
                String date = now.truncatedTo(ChronoUnit.SECONDS).toString();
                var record = new SweepRecord(RunRecord.FORMAT, date, ranking.metric(), grid.axes(), runs);
                store.write(file, Json.write(record).getBytes(UTF_8));
            }
            return id;
        } catch (IOException e) {
            throw TextFiles.failure("cannot write " + file, e);
        }
    }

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
