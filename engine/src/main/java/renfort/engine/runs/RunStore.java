package renfort.engine.runs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;

/** A folder of runs. It has no index, so several processes can share it and git can merge it. */
public record RunStore(Path folder) {
    /** Stands for the run that started last. */
    public static final String LAST = "last";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-[0-9a-z]+");

    /** The time in UTC, then two characters for the millisecond, so that ids sort, and four random ones. */
    static String newId(Instant now) {
        long random = new SecureRandom().nextInt(36 * 36 * 36 * 36);
        long suffix = (36 * 36 + now.toEpochMilli() % 1000) * 36 * 36 * 36 * 36 + random;
        return TIME.format(now) + "-" + Long.toString(suffix, 36).substring(1);
    }

    /** The ids, oldest first. */
    public List<String> ids() {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> ID.matcher(name).matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException(folder + ": this folder of runs cannot be read", e);
        }
    }

    /** The runs, oldest first. One that cannot be read is reported and left out. */
    public List<Run> list(Consumer<String> problems) {
        List<Run> runs = new ArrayList<>();
        for (String id : ids()) {
            try {
                runs.add(Run.open(folder.resolve(id)));
            } catch (InputException e) {
                problems.accept(String.valueOf(e.getMessage()));
            }
        }
        return runs;
    }

    /** The ids that a reference may mean: it is an id, the start or the end of one, or {@link #LAST}. */
    public List<String> matching(String reference) {
        List<String> ids = ids();
        return reference.equalsIgnoreCase(LAST)
                ? ids.subList(Math.max(0, ids.size() - 1), ids.size())
                : ids.stream()
                        .filter(id -> id.startsWith(reference) || id.endsWith("-" + reference))
                        .toList();
    }

    /** The one run that a reference means. */
    public Run find(String reference) {
        if (ids().isEmpty()) {
            throw new InputException("there is no run in '" + folder + "' yet; 'train' makes one");
        }
        List<String> matches = matching(reference);
        if (matches.isEmpty()) {
            throw new InputException("no run in '" + folder + "' matches '" + reference + "'; 'runs' lists them");
        }
        if (matches.size() > 1) {
            throw new InputException("'" + reference + "' matches " + matches.size() + " runs, from " + matches.get(0)
                    + " to " + matches.get(matches.size() - 1) + "; type more of the id");
        }
        return Run.open(folder.resolve(matches.get(0)));
    }

    /** The latest finished run whose first seed trained in the world that an experiment's first seed has. */
    public Optional<Run> latestIn(Experiment experiment) {
        List<Experiment.Entry<?>> world = experiment.entries().stream()
                .filter(entry ->
                        Kind.ENVIRONMENT.owns(entry.key()) || entry.key().equals(RunSettings.SEED.name()))
                .toList();
        return list(problem -> {}).stream()
                .filter(run -> run.record().finished() && world.stream().allMatch(run::has))
                .reduce((earlier, later) -> later);
    }

    /** The latest earlier run that trained the same experiment from its start to its end. */
    public Optional<Run> twin(Run run) {
        return list(problem -> {}).stream()
                .filter(other -> !other.id().equals(run.id())
                        && other.record().finished()
                        && other.record().resumedFrom().isEmpty()
                        && other.record().fingerprint().equals(run.record().fingerprint()))
                .reduce((earlier, later) -> later);
    }
}
