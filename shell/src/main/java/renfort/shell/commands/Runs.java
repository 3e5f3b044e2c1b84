package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.CountType;
import renfort.engine.comparison.Metric;
import renfort.engine.experiment.Axis;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Json;
import renfort.engine.runs.Listing;
import renfort.engine.runs.Notes;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.runs.Totals;
import renfort.engine.sweep.Tuning;
import renfort.shell.console.Figures;
import renfort.shell.language.Arguments;
import renfort.shell.language.Usage;

/** The commands that list and tidy the stored runs. */
final class Runs {
    private static final String DATE = "date";
    private static final Map<String, Function<Totals, @Nullable Number>> FIGURES = Map.of(
            "evalreturn",
            Totals::evalReturn,
            "meanreturn",
            Totals::meanReturn,
            "latereturn",
            Totals::lateReturn,
            "policyvalue",
            Totals::policyValue,
            "steps",
            Totals::steps,
            "seeds",
            Totals::seeds);

    private static final Parameter<String> SORT =
            Parameter.text("sort", DATE, "date, name or a setting, rising; or steps, seeds or a score, falling");
    private static final Parameter<Boolean> REVERSE = Parameter.flag("reverse", false, "turn the order round");
    private static final Parameter<OptionalLong> LIMIT =
            CountType.parameter("limit", "none", "none", 1, "show only the first so many; by date, the latest");

    static final List<Command> COMMANDS = List.of(
            new Command(
                    Usage.of(
                            "runs name",
                            "RUN NAME",
                            "Give a run a name that works in place of its id",
                            Usage.Any.RUN,
                            new Usage.OneOf(List.of())),
                    Runs::name),
            new Command(
                    Usage.of("runs note", "RUN TEXT...", "Write a note on a run, in place of any before", Usage.Any.RUN)
                            .withManyOperands()
                            .withSettings(key -> true),
                    Runs::note),
            new Command(
                    Usage.of(
                                    "runs remove",
                                    "RUN...",
                                    "Delete runs for good; 'tune' stands for its trials that have no name or note",
                                    Usage.Any.RUN)
                            .withManyOperands(),
                    Runs::remove),
            new Command(
                    Usage.of(
                                    "runs",
                                    "[WORD...] [SETTING...]",
                                    "List the stored runs, or those with these words and settings")
                            .withManyOperands()
                            .withOptions(SORT, REVERSE, LIMIT)
                            .withSettings(key -> true),
                    Runs::list));

    private Runs() {}

    private static Report list(Invocation call) {
        Arguments given = call.arguments();
        List<Listing> all = new RunStore(call.options().runs()).list(call.console()::warn);
        Stream<Listing> kept = all.stream();
        for (Setting setting : given.settings()) {
            checkKey(setting.key(), all, List.of());
            List<String> wanted = Axis.values(setting).stream()
                    .map(value -> canonical(value.value()))
                    .toList();
            kept = kept.filter(run -> wanted.contains(canonical(run.caption().value(setting.key()))));
        }
        for (String word : given.operands()) {
            kept = kept.filter(test(word));
        }
        String key = given.get(SORT).toLowerCase(Locale.ROOT);
        List<Listing> sorted = new ArrayList<>(kept.sorted(order(key, all)).toList());
        int limit = (int) Math.min(sorted.size(), given.get(LIMIT).orElse(Long.MAX_VALUE));
        if (given.get(REVERSE)) {
            Collections.reverse(sorted);
        }
        List<Listing> shown = key.equals(DATE) && !given.get(REVERSE)
                ? sorted.subList(sorted.size() - limit, sorted.size())
                : sorted.subList(0, limit);
        return Report.of(() -> shown.stream().map(Runs::json).toList(), () -> {
            if (shown.isEmpty()) {
                call.console()
                        .note(
                                all.isEmpty()
                                        ? "There is no run in '"
                                                + call.options().runs() + "' yet; 'train' makes one."
                                        : "None of the " + all.size() + " runs matches.");
            } else {
                String score = Metric.SCORES.stream()
                        .filter(key::equalsIgnoreCase)
                        .findFirst()
                        .orElse(Metric.DEFAULT.name());
                call.console()
                        .table(Stream.concat(
                                        Stream.of(List.of("run", "seeds", "steps", score, "experiment")),
                                        shown.stream().map(run -> row(run, score)))
                                .toList());
            }
        });
    }

    /** A bound on a figure, as in {@code evalReturn>-20}; or else a word to look for. */
    private static Predicate<Listing> test(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        Matcher bound = Pattern.compile("(\\w+)([<>])(=?)(.+)").matcher(lower);
        if (!bound.matches()) {
            return run -> String.join(
                            " ",
                            run.id(),
                            run.notes().name(),
                            run.head().origin(),
                            run.head().finished() ? "" : "stopped",
                            description(run))
                    .toLowerCase(Locale.ROOT)
                    .contains(lower);
        }
        Function<Totals, @Nullable Number> figure = Optional.ofNullable(FIGURES.get(bound.group(1)))
                .orElseThrow(() -> Spelling.unknown("figure", bound.group(1), new TreeSet<>(FIGURES.keySet())));
        double limit = Numbers.parse(bound.group(4));
        return run -> Optional.ofNullable(figure.apply(run.head().totals()))
                .map(Number::doubleValue)
                .filter(value -> value == limit
                        ? !bound.group(3).isEmpty()
                        : (value > limit) == bound.group(2).equals(">"))
                .isPresent();
    }

    private static void checkKey(String key, List<Listing> runs, List<String> others) {
        if (!runs.isEmpty()
                && runs.stream().noneMatch(run -> run.head().experiment().containsKey(key))) {
            throw Spelling.unknown(
                    "setting of these runs",
                    key,
                    Stream.concat(
                                    others.stream(),
                                    runs.stream().flatMap(run -> run.head().experiment().keySet().stream()))
                            .distinct()
                            .toList());
        }
    }

    /** So that 5e6 finds 5000000, and a file is found by its name. */
    private static String canonical(String value) {
        return number(value)
                .map(Numbers::format)
                .orElseGet(() -> value.substring(value.lastIndexOf('/') + 1)
                        .replace(" ", "")
                        .toLowerCase(Locale.ROOT));
    }

    private static Optional<Double> number(String value) {
        try {
            return value.isEmpty() || Character.isLetter(value.charAt(0))
                    ? Optional.empty()
                    : Optional.of(Numbers.parse(value));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private static Comparator<Listing> order(String key, List<Listing> all) {
        Function<Totals, @Nullable Number> figure = FIGURES.get(key);
        if (figure != null) {
            return Comparator.comparingDouble(
                    run -> -Objects.requireNonNullElse(figure.apply(run.head().totals()), Double.NEGATIVE_INFINITY)
                            .doubleValue());
        } else if (key.equals(DATE)) {
            return Comparator.comparing(Listing::id);
        } else if (key.equals("name")) {
            return Comparator.comparing((Listing run) -> run.notes().name().isEmpty())
                    .thenComparing(run -> run.notes().name());
        }
        checkKey(
                key,
                all,
                Stream.concat(Stream.of(DATE, "name"), Metric.SCORES.stream()).toList());
        Map<String, Double> numbers = new HashMap<>();
        return Comparator.comparing((Listing run) -> numbers.computeIfAbsent(
                        run.caption().value(key), value -> number(value).orElse(Double.POSITIVE_INFINITY)))
                .thenComparing(run -> run.caption().value(key));
    }

    private static List<String> row(Listing run, String score) {
        Totals totals = run.head().totals();
        Number value =
                requireNonNull(FIGURES.get(score.toLowerCase(Locale.ROOT))).apply(totals);
        return List.of(
                run.id(),
                Integer.toString(totals.seeds()),
                Figures.compact((double) totals.steps()),
                !run.head().finished() ? "stopped" : value == null ? "" : Figures.value(value.doubleValue()),
                (run.notes().name().isEmpty() ? "" : run.notes().name() + ": ") + description(run));
    }

    private static String description(Listing run) {
        return run.caption().outline()
                + (run.head().resumedFrom().isEmpty() ? "" : " (resumed)")
                + (run.notes().note().isEmpty() ? "" : "  # " + run.notes().note());
    }

    private static Object json(Listing run) {
        Listing.Head head = run.head();
        Map<String, @Nullable Object> json = Report.object(
                "run",
                run.id(),
                "name",
                run.notes().name(),
                "note",
                run.notes().note(),
                "date",
                head.date(),
                "finished",
                head.finished(),
                "origin",
                head.origin(),
                "digest",
                head.digest());
        json.putAll(Json.fields(head.totals()));
        json.put("experiment", head.experiment());
        return json;
    }

    private static Report name(Invocation call) {
        if (call.arguments().operands().size() < 2) {
            throw call.arguments().misuse("needs a run and a name");
        }
        Run run = call.run();
        call.workbench().runs().name(run, call.arguments().operands().get(1));
        return noted(call, run);
    }

    private static Report note(Invocation call) {
        if (call.arguments().words().size() < 2) {
            throw call.arguments().misuse("needs a run and a text");
        }
        Run run = call.run();
        call.workbench()
                .runs()
                .annotate(run, call.arguments().words().stream().skip(1).collect(Collectors.joining(" ")));
        return noted(call, run);
    }

    private static Report noted(Invocation call, Run run) {
        Notes notes = run.notes();
        return Report.of(
                () -> Report.object("run", run.id(), "name", notes.name(), "note", notes.note()),
                () -> call.console()
                        .line(run.id()
                                + (notes.name().isEmpty() ? "" : " is " + notes.name())
                                + (notes.note().isEmpty() ? "" : "  # " + notes.note())));
    }

    private static Report remove(Invocation call) {
        call.arguments().required("a run");
        var store = new RunStore(call.options().runs());
        // All are found before any goes, so that a slip removes nothing.
        List<String> ids = call.arguments().operands().stream()
                .flatMap(word -> word.equals(Tuning.ORIGIN)
                        ? store.list(problem -> {}).stream()
                                .filter(run -> run.head().origin().equals(word)
                                        && run.notes().equals(Notes.NONE))
                                .map(Listing::id)
                        : Stream.of(store.identify(word)))
                .distinct()
                .toList();
        ids.forEach(store::remove);
        return Report.of(
                () -> Report.object("removed", ids),
                () -> ids.forEach(id -> call.console().line("Removed run " + id + ".")));
    }
}
