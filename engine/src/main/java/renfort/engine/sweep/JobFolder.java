package renfort.engine.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.engine.Monitor;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Binder;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.Json;
import renfort.engine.files.TextFiles;
import renfort.engine.runs.RunStore;

/**
 * What a sweep and the tasks that it launched tell each other, under {@code .jobs} in the folder of runs: the plan,
 * copies of its input files, and a small file for each combination that has ended.
 */
public record JobFolder(Path path) {
    private static final String PLAN = "plan.json";
    private static final String ENDED = "ended";
    private static final String SUBMITTED = "submitted.txt";

    /** What {@code plan.json} holds. */
    public record Plan(String launcher, String origin, List<Entry> combinations) {}

    /** A combination's settings, with each file replaced by its copy. */
    public record Entry(String fingerprint, Map<String, String> settings) {}

    static JobFolder create(Path jobs, String launcher, String origin, List<Combination> combinations, Catalog catalog)
            throws IOException {
        var job = new JobFolder(jobs.resolve("renfort-" + RunStore.newId(Instant.now())));
        Files.createDirectories(job.path.resolve(ENDED));
        List<Entry> entries = new ArrayList<>();
        for (Combination combination : combinations) {
            Map<String, String> settings = new LinkedHashMap<>();
            for (Experiment.Entry<?> entry : combination.resolve(catalog).entries()) {
                if (entry.source() == Experiment.Source.USER && !Kind.RENDERER.owns(entry.key())) {
                    settings.put(entry.key(), entry.value() instanceof Input.File file ? job.copy(file) : entry.text());
                }
            }
            entries.add(new Entry(combination.fingerprint(), settings));
        }
        TextFiles.replace(
                job.path.resolve(PLAN),
                Json.write(new Plan(launcher, origin, entries)).getBytes(UTF_8));
        return job;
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
            return Binder.read(Files.readString(path.resolve(PLAN)), Plan.class);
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

    /** The fingerprints of the combinations that have ended. */
    List<String> ended() throws IOException {
        return Folders.entries(path.resolve(ENDED)).stream().map(Folders::name).toList();
    }

    /** Why a combination failed; empty if it did not, or has not ended. */
    String error(Combination combination) throws IOException {
        Path file = path.resolve(ENDED).resolve(combination.fingerprint());
        return Files.exists(file) ? Files.readString(file) : "";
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
        sweep.train(threads, monitor, (combination, error) -> end(combination.fingerprint(), error));
        return whole && sweep.skipped() + sweep.trained() == share.size();
    }

    private void end(String fingerprint, String error) {
        try {
            TextFiles.replace(path.resolve(ENDED).resolve(fingerprint), error.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write in " + path + ": " + TextFiles.cause(e), e);
        }
    }
}
