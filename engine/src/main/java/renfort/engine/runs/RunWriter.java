package renfort.engine.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.files.Json;
import renfort.engine.files.PartialFile;
import renfort.engine.files.TextFiles;
import renfort.engine.results.Learned;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;

/**
 * Writes one run so that a kill at any moment damages nothing. The folder is built under a hidden name and renamed;
 * after that a new archive is written, then the record is replaced whole, and only then does the old archive go.
 */
public final class RunWriter implements AutoCloseable {
    private final Instant started = Instant.now();
    private final RunStore store;
    private final Path published;
    private final Experiment experiment;
    private final String origin;
    private final String resumedFrom;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<String> chosen;
    private final List<String> suggested;
    private final String fingerprint;
    // Each seed's archives on disk, oldest first.
    private final Map<Long, List<String>> archives = new HashMap<>();
    private Path folder;

    /**
     * @param parent the run that this one continues, whose seeds it starts with
     * @param origin the command that makes it, if that is a search. A search goes on from a run only where that ends as a
     *     straight training would, so its runs do not count as resumed
     */
    public RunWriter(RunStore store, Experiment experiment, @Nullable Run parent, String origin) {
        this.store = store;
        this.origin = origin;
        this.experiment = experiment;
        published = store.folder().resolve(RunStore.newId(started));
        folder = PartialFile.in(store.folder()).path();
        if (origin.isEmpty()) {
            // A search does this once for all its runs.
            PartialFile.clear(store.folder());
        }
        Run resumed = origin.isEmpty() ? parent : null;
        resumedFrom = resumed == null ? "" : resumed.id();
        chosen = resumed != null
                ? resumed.record().chosen()
                : experiment.draft().settings().stream().map(Setting::key).toList();
        suggested = resumed != null
                ? resumed.record().suggested()
                : experiment.entries().stream()
                        .filter(entry -> entry.source() == Experiment.Source.SUGGESTED)
                        .map(Experiment.Entry::key)
                        .toList();
        fingerprint = experiment.fingerprint();
        try {
            store.prepare();
            Files.createDirectory(folder);
            GitFiles.addToRun(folder);
            for (Experiment.Entry<?> entry : experiment.entries()) {
                settings.put(
                        entry.key(), entry.value() instanceof Input.File file ? copy(entry.key(), file) : entry.text());
            }
            Optional<byte[]> source = KeptSource.pack(experiment.trainingPlugins());
            if (source.isPresent()) {
                write(KeptSource.FILE, source.get());
            }
            if (parent != null) {
                for (SeedResult seed : parent.startedSeeds()) {
                    inherit(parent, seed);
                }
            }
        } catch (IOException e) {
            close();
            throw failure(e);
        } catch (InputException e) {
            close();
            throw e;
        }
    }

    public void writeSeed(
            SeedResult seed, NumberTable curve, Optional<NumberTable> evaluations, @Nullable Learned learned) {
        try {
            byte[] archive = SeedArchive.pack(curve, evaluations, learned);
            synchronized (this) {
                place(seed, archive);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Writes the record, and makes the run visible if it was not yet. */
    public synchronized Run publish(List<SeedResult> seeds, double seconds) {
        var record = new RunRecord(
                RunRecord.FORMAT,
                started.truncatedTo(ChronoUnit.SECONDS).toString(),
                seeds.stream().allMatch(SeedResult::finished),
                origin,
                resumedFrom,
                settings,
                chosen,
                suggested,
                experiment.trainingPlugins().stream()
                        .map(RunRecord.PluginStamp::of)
                        .toList(),
                fingerprint,
                RunRecord.digest(seeds.stream().map(SeedResult::digest).toList()),
                seconds,
                Totals.of(seeds),
                RunRecord.checksum(seeds),
                seeds);
        try {
            write(Run.RECORD, Json.write(record).getBytes(UTF_8));
            if (!isPublished()) {
                store.markOwn(Folders.name(published));
                folder = Files.move(folder, published, StandardCopyOption.ATOMIC_MOVE);
            }
            for (SeedResult seed : seeds) {
                List<String> own = archives.getOrDefault(seed.seed(), List.of());
                while (seed.started() && own.indexOf(SeedArchive.name(seed)) > 0) {
                    Files.delete(folder.resolve(own.remove(0)));
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return new Run(folder, record);
    }

    private synchronized boolean isPublished() {
        return folder.equals(published);
    }

    /** Removes the folder if it was never published. */
    @Override
    public synchronized void close() {
        try {
            if (!isPublished()) {
                Folders.delete(folder);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void inherit(Run parent, SeedResult seed) throws IOException {
        byte[] archive;
        try {
            archive = Files.readAllBytes(parent.archive(seed));
        } catch (IOException e) {
            throw Run.damaged(parent.archive(seed), TextFiles.cause(e), e);
        }
        place(seed, archive);
    }

    private void place(SeedResult seed, byte[] archive) throws IOException {
        String name = SeedArchive.name(seed);
        write(name, archive);
        List<String> own = archives.computeIfAbsent(seed.seed(), unused -> new ArrayList<>());
        own.remove(name);
        own.add(name);
    }

    /** While the folder is hidden, nobody can meet a file half written. */
    private void write(String name, byte[] content) throws IOException {
        if (isPublished()) {
            store.write(folder.resolve(name), content);
        } else {
            Files.write(folder.resolve(name), content);
        }
    }

    private String copy(String key, Input.File file) throws IOException {
        String name = Run.INPUTS + "/" + key + "/" + Path.of(file.name()).getFileName();
        Folders.create(folder.resolve(name), file.content().getBytes(UTF_8));
        return name;
    }

    private UncheckedIOException failure(IOException cause) {
        return TextFiles.failure("cannot write a run in '" + published.resolveSibling("") + "'", cause);
    }
}
