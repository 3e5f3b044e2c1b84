package renfort.engine.runs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.files.PartialFile;
import renfort.engine.files.TextFiles;

/** A folder of runs. It has no index, so several processes can share it and git can merge it. */
public record RunStore(Path folder) {
    /** Stands for the latest run that was made in this folder, or if none was, for the latest of all. */
    public static final String LAST = "last";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-[0-9a-z]+");
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.-]{0,59}");
    /** Words that commands take where they take a run. */
    private static final List<String> RESERVED =
            List.of(LAST, "policy", "values", "curve", "graph", "q", "none", "tune", "random", "self");

    private static final SecureRandom RANDOM = new SecureRandom();

    /** The time in UTC, then two characters for the millisecond, so that ids sort, and four random ones. */
    public static String newId(Instant now) {
        long random = RANDOM.nextInt(36 * 36 * 36 * 36);
        long suffix = (36 * 36 + now.toEpochMilli() % 1000) * 36 * 36 * 36 * 36 + random;
        return TIME.format(now) + "-" + Long.toString(suffix, 36).substring(1);
    }

    /** Holds what is true of this copy of the folder alone. Git ignores it. */
    public Path local() {
        return folder.resolve(".made-here");
    }

    /** Makes the folder ready to take a run or a sweep. */
    public void prepare() throws IOException {
        Files.createDirectories(folder);
        GitFiles.addToStore(this);
    }

    /** Whether a run was made in this very folder, and not brought here by git or by a copy. */
    public boolean isOwn(String id) {
        return local().resolve(id).toFile().exists();
    }

    /** The mark lies outside the run, so that it neither travels with a copy nor keeps git from removing the folder. */
    void markOwn(String id) throws IOException {
        Files.write(local().resolve(id), new byte[0]);
    }

    /** The ids, oldest first. */
    public List<String> ids() {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(Folders::name)
                    .filter(name -> ID.matcher(name).matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException(folder + ": this folder of runs cannot be read", e);
        }
    }

    /** The runs, oldest first. One that cannot be read is reported and left out. */
    public List<RunListing> list(Consumer<String> problems) {
        return list(Map.of(), problems);
    }

    /** As above, without reading again those that are known, by their ids. */
    public List<RunListing> list(Map<String, RunListing> known, Consumer<String> problems) {
        SortedMap<String, String> faults = Collections.synchronizedSortedMap(new TreeMap<>());
        List<RunListing> runs = ids().parallelStream()
                .<RunListing>mapMulti((id, found) -> {
                    try {
                        found.accept(known.containsKey(id) ? known.get(id) : RunListing.read(folder.resolve(id)));
                    } catch (InputException e) {
                        faults.put(id, String.valueOf(e.getMessage()));
                    }
                })
                .toList();
        faults.values().forEach(problems);
        return runs;
    }

    /** The run of exactly this id. */
    public Run open(String id) {
        if (!ID.matcher(id).matches()) {
            throw new InputException("'" + id + "' is not the id of a run");
        }
        return Run.open(folder.resolve(id));
    }

    /** The run, unless it is damaged or lacks a file, as it does in a clone if git was told to ignore some. */
    public Optional<Run> whole(String id) {
        try {
            Run run = open(id);
            Stream<Path> inputs = run.record().experiment().entrySet().stream()
                    .filter(setting -> setting.getValue().startsWith(Run.INPUTS + "/" + setting.getKey() + "/"))
                    .map(setting -> Setting.path(run.folder(), setting.getValue()));
            return Optional.of(run)
                    .filter(unused -> Stream.concat(run.startedSeeds().stream().map(run::archive), inputs)
                            .allMatch(Files::isRegularFile));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    /** The ids that a reference may mean: it is {@link #LAST}, an id, the start or the end of one, or a name. */
    public List<String> matching(String reference) {
        List<String> ids = ids();
        if (reference.equalsIgnoreCase(LAST)) {
            List<String> latestFirst = new ArrayList<>(ids);
            Collections.reverse(latestFirst);
            Stream<String> ownFirst = Stream.concat(latestFirst.stream().filter(this::isOwn), latestFirst.stream());
            return ownFirst.limit(1).toList();
        }
        return ids.stream()
                .filter(id -> !reference.isEmpty()
                        && (id.startsWith(reference) || id.endsWith("-" + reference) || isNamed(id, reference)))
                .toList();
    }

    private boolean isNamed(String id, String name) {
        try {
            return Character.isLetter(name.charAt(0))
                    && RunNotes.read(folder.resolve(id)).name().equalsIgnoreCase(name);
        } catch (InputException e) {
            // Listing the runs reports it.
            return false;
        }
    }

    /** The names that were given to runs. */
    public List<String> names() {
        return list(problem -> {}).stream()
                .map(run -> run.notes().name())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The id of the one run that a reference means. */
    public String identify(String reference) {
        List<String> matches = matching(reference);
        if (matches.isEmpty()) {
            throw new InputException(
                    ids().isEmpty()
                            ? "there is no run in '" + folder + "' yet; 'train' makes one"
                            : "no run in '" + folder + "' matches '" + reference + "'"
                                    + Spelling.meant(reference, names())
                                            .map(name -> "; did you mean '" + name + "'?")
                                            .orElse("; 'runs' lists them"));
        } else if (matches.size() > 1) {
            throw new InputException("'" + reference + "' matches " + matches.size() + " runs, from " + matches.get(0)
                    + " to " + matches.get(matches.size() - 1) + "; type more of the id");
        }
        return matches.get(0);
    }

    /** What names a run here: its id, or its path if it lies elsewhere. */
    public String reference(Run run) {
        return Files.isDirectory(folder.resolve(run.id()))
                ? run.id()
                : run.folder().toString();
    }

    /** Whether a reference names a run by its path, and not by a word of this folder. */
    public static boolean isPath(String reference) {
        return reference.contains("/");
    }

    /** A path is that of a run's folder, or that of a folder of runs followed by any word that names a run there. */
    public Run find(String reference) {
        if (!isPath(reference)) {
            return open(identify(reference));
        }
        Path path = Setting.path(Path.of(""), reference.replaceFirst("/" + Pattern.quote(Run.RECORD) + "$", ""));
        if (Files.isRegularFile(path.resolve(Run.RECORD))) {
            return Run.open(path.toAbsolutePath().normalize());
        }
        if (Files.isDirectory(path) || path.getParent() == null) {
            throw new InputException("'" + reference + "' is not a run's folder; go on to one, or to a name, as in "
                    + path.resolve("runs").resolve(LAST).toString().replace("runs/runs", "runs"));
        }
        return new RunStore(path.resolveSibling("")).find(Folders.name(path));
    }

    /** Gives a run a name that works wherever its id does; an empty one takes it away. */
    public void name(Run run, String name) {
        if (!name.isEmpty()
                && (!NAME.matcher(name).matches()
                        || RESERVED.contains(name.toLowerCase(Locale.ROOT))
                        || name.endsWith(".json"))) {
            throw new InputException("'" + name
                    + "' cannot name a run: start with a letter, go on with up to 59 letters, digits, '-', '_' or '.', and avoid "
                    + String.join(", ", RESERVED));
        }
        matching(name).stream().filter(id -> !id.equals(run.id())).findFirst().ifPresent(id -> {
            throw new InputException("'" + name + "' already means run " + id + "; choose another name");
        });
        new RunNotes(name, run.notes().note()).write(this, run.folder());
    }

    public void annotate(Run run, String note) {
        new RunNotes(run.notes().name(), note).write(this, run.folder());
    }

    /** Deletes a run, even a damaged one. */
    public void remove(String id) {
        try {
            PartialFile.discard(folder.resolve(id));
            Files.deleteIfExists(local().resolve(id));
        } catch (NoSuchFileException e) {
            // Another process has removed it.
        } catch (IOException e) {
            throw TextFiles.failure("cannot remove run " + id, e);
        }
    }

    /** Replaces a file of a run or a sweep. It is written at the top, the one place that is cleared after a kill. */
    public void write(Path file, byte[] content) throws IOException {
        try (PartialFile partial = PartialFile.in(folder)) {
            Files.write(partial.path(), content);
            partial.replace(file);
        }
    }

    /** The latest finished run whose first seed trained in the world that an experiment's first seed has. */
    public Optional<Run> latestIn(Experiment experiment) {
        List<Experiment.Entry<?>> world = experiment.entries().stream()
                .filter(entry -> Slot.isOfWorld(entry.key()) || entry.key().equals(RunSettings.SEED.name()))
                .toList();
        return latest(run -> run.head().finished()
                        && run.head().experiment().containsKey(Slot.WRAP)
                                != experiment.wrappers().isEmpty()
                        && world.stream().allMatch(entry -> has(run, entry)))
                .map(run -> open(run.id()));
    }

    /** Whether a setting had this value, or its file this content. */
    private boolean has(RunListing run, Experiment.Entry<?> entry) {
        return entry.value() instanceof Input.File file
                ? open(run.id())
                        .input(entry.key())
                        .filter(file.content()::equals)
                        .isPresent()
                : entry.text().equals(run.head().experiment().get(entry.key()));
    }

    /** The latest other run that trained the same experiment from its start to its end. */
    public Optional<RunListing> twin(Run run) {
        return latest(other -> !other.id().equals(run.id())
                && other.isStraight()
                && other.head().fingerprint().equals(run.record().fingerprint()));
    }

    private Optional<RunListing> latest(Predicate<RunListing> wanted) {
        List<RunListing> runs = new ArrayList<>(list(problem -> {}));
        Collections.reverse(runs);
        return runs.stream()
                .filter(wanted)
                .filter(run -> whole(run.id()).isPresent())
                .findFirst();
    }
}
