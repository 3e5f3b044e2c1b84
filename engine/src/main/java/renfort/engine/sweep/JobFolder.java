package renfort.engine.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.files.TextFiles;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.RunStore;

/**
 * What a sweep and the tasks that it launched tell each other, under {@code .jobs} in the folder of runs: the plan,
 * copies of its input files, and a small file for each combination that has ended.
 */
public record JobFolder(Path path) {
    /** What is said of a combination that its task left unfinished. */
    static final String STOPPED = "its task was cancelled, ran out of time or died; sweep again to finish it";

    private static final String PREFIX = "renfort-";
    private static final String PLAN = "plan.json";
    private static final String ENDED = "ended";
    private static final String SUBMITTED = "submitted.txt";

    /** What {@code plan.json} holds. */
    public record Plan(String launcher, String origin, List<Entry> combinations) {
        Set<String> fingerprints() {
            return combinations.stream().map(Entry::fingerprint).collect(Collectors.toCollection(HashSet::new));
        }
    }

    /** A combination's settings, with each file replaced by its copy. */
    public record Entry(String fingerprint, Map<String, String> settings) {}

    /** Oldest first. */
    static List<JobFolder> all(Path jobs) throws IOException {
        return Folders.entries(jobs).stream()
                .filter(entry -> Folders.name(entry).matches(PREFIX + "\\d{8}-\\d{6}-[0-9a-z]+"))
                .map(JobFolder::new)
                .toList();
    }

    static JobFolder create(Path jobs, String launcher, String origin, List<Combination> combinations, Catalog catalog)
            throws IOException {
        var job = new JobFolder(jobs.resolve(PREFIX + RunStore.newId(Instant.now())));
        try {
            job.write(launcher, origin, combinations, catalog);
            return job;
        } catch (IOException | RuntimeException e) {
            Folders.delete(job.path);
            throw e;
        }
    }

    private void write(String launcher, String origin, List<Combination> combinations, Catalog catalog)
            throws IOException {
        Files.createDirectories(path.resolve(ENDED));
        List<Entry> entries = new ArrayList<>();
        for (Combination combination : combinations) {
            Map<String, String> settings = new LinkedHashMap<>();
            for (Experiment.Entry<?> entry : combination.resolve(catalog).entries()) {
                if (entry.source() == Experiment.Source.USER && !Slot.RENDERER.owns(entry.key())) {
                    settings.put(entry.key(), entry.value() instanceof Input.File file ? copy(file) : entry.text());
                }
            }
            entries.add(new Entry(combination.fingerprint(), settings));
        }
        TextFiles.replace(
                path.resolve(PLAN),
                Json.write(new Plan(launcher, origin, entries)).getBytes(UTF_8));
    }

    private String copy(Input.File file) throws IOException {
        String name = "inputs/" + new Hash().add(file.content()).hex() + "/" + Folders.name(Path.of(file.name()));
        if (!Files.exists(path.resolve(name))) {
            Folders.create(path.resolve(name), file.content().getBytes(UTF_8));
        }
        return name;
    }

    String name() {
        return Folders.name(path);
    }

    /** False for a folder that a kill left half made. */
    boolean hasPlan() {
        return Files.exists(path.resolve(PLAN));
    }

    Plan plan() {
        try {
            return JsonBinder.read(Files.readString(path.resolve(PLAN)), Plan.class);
        } catch (IOException e) {
            throw new InputException(path.resolve(PLAN) + ": " + TextFiles.cause(e), e);
        } catch (InputException e) {
            throw e.at(path.resolve(PLAN).toString());
        }
    }

    void describe(String description) throws IOException {
        Files.writeString(path.resolve(SUBMITTED), description);
    }

    String description() throws IOException {
        return Files.exists(path.resolve(SUBMITTED)) ? Files.readString(path.resolve(SUBMITTED)) : "job " + name();
    }

    /** The fingerprints of the combinations that have ended; none once another sweep has removed the folder. */
    List<String> ended() throws IOException {
        try {
            return Folders.entries(path.resolve(ENDED)).stream()
                    .map(Folders::name)
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Why a combination failed; empty if it did not, or has not ended. */
    String error(String fingerprint) throws IOException {
        try {
            return Files.readString(mark(fingerprint));
        } catch (NoSuchFileException e) {
            return "";
        }
    }

    boolean hasFinished(String fingerprint) {
        return Files.exists(mark(fingerprint)) && mark(fingerprint).toFile().length() == 0;
    }

    boolean hasFinishedWithin(Duration time, String fingerprint) {
        return hasFinished(fingerprint) && isWithin(time, mark(fingerprint));
    }

    /** Whether a file was changed so shortly before now, or after, since its server has a clock of its own. */
    static boolean isWithin(Duration time, Path file) {
        return Math.abs(System.currentTimeMillis() - file.toFile().lastModified()) < time.toMillis();
    }

    private Path mark(String fingerprint) {
        return path.resolve(ENDED).resolve(fingerprint);
    }

    /** Trains one of several equal shares of the plan, and says whether all of it finished. */
    public boolean work(Workbench workbench, int part, int parts, OptionalLong threads, Monitor monitor) {
        Plan plan = plan();
        List<Combination> share = new ArrayList<>();
        boolean whole = true;
        for (int i = part; i < plan.combinations.size(); i += parts) {
            Entry entry = plan.combinations.get(i);
            try {
                Draft draft = Draft.of(entry.settings.entrySet().stream()
                        .map(each -> new Setting(each.getKey(), each.getValue(), "", path))
                        .toList());
                var combination = Combination.of(workbench.resolve(draft), List.of());
                if (!combination.fingerprint().equals(entry.fingerprint)) {
                    throw new InputException("a plugin has changed since the job was submitted; sweep again");
                }
                share.add(combination);
            } catch (InputException | PluginFailure e) {
                whole = false;
                end(entry.fingerprint, String.valueOf(e.getMessage()));
            }
        }
        var sweep = new Sweep(workbench, new Grid(List.of(), share), plan.origin);
        Set<String> toTrain = sweep.awaited();
        share.stream()
                .map(Combination::fingerprint)
                .filter(each -> !toTrain.contains(each))
                .forEach(stored -> end(stored, ""));
        try {
            sweep.train(threads, monitor, (combination, error) -> end(combination.fingerprint(), error));
        } finally {
            // The sweep then knows that these runs are not merely slow to show.
            sweep.rest().forEach(left -> end(left.fingerprint(), STOPPED));
        }
        return whole && sweep.skipped() + sweep.trained() == share.size();
    }

    private void end(String fingerprint, String error) {
        try {
            TextFiles.replace(mark(fingerprint), error.getBytes(UTF_8));
        } catch (IOException e) {
            throw TextFiles.failure("cannot write in " + path, e);
        }
    }
}
