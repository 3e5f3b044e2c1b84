package renfort.shell.commands;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.CountType;
import renfort.engine.comparison.Metric;
import renfort.engine.experiment.Setting;
import renfort.engine.experiment.ValueList;
import renfort.engine.runs.RunListing;
import renfort.engine.runs.Totals;
import renfort.shell.parsing.Arguments;

/** Which runs a {@code runs} command asks for, and in what order. */
record RunQuery(Arguments given) {
    private static final String DATE = "date";
    private static final Map<String, Function<Totals, @Nullable Number>> FIGURES = Map.of(
            "evalreturn", Totals::evalReturn,
            "exactreturn", Totals::exactReturn,
            "return", Totals::greedyReturn,
            "meanreturn", Totals::meanReturn,
            "latereturn", Totals::lateReturn,
            "policyvalue", Totals::policyValue,
            "steps", Totals::steps,
            "seeds", Totals::seeds);

    static final Parameter<String> SORT =
            Parameter.text("sort", DATE, "date, name or a setting, rising; or steps, seeds or a return, falling");
    static final Parameter<Boolean> REVERSE = Parameter.flag("reverse", false, "turn the order round");
    static final Parameter<OptionalLong> LIMIT =
            CountType.parameter("limit", "none", "none", 1, "show only the first so many; by date, the latest");

    List<RunListing> select(List<RunListing> all) {
        Stream<RunListing> kept = all.stream();
        for (Setting setting : given.settings()) {
            checkKey(setting.key(), all, List.of());
            List<String> wanted = ValueList.values(setting).stream()
                    .map(value -> canonical(value.value()))
                    .toList();
            kept = kept.filter(run -> wanted.contains(canonical(run.caption().value(setting.key()))));
        }
        for (String word : given.operands()) {
            kept = kept.filter(test(word));
        }
        String key = given.get(SORT).toLowerCase(Locale.ROOT);
        List<RunListing> sorted = new ArrayList<>(kept.sorted(order(key, all)).toList());
        int limit = (int) Math.min(sorted.size(), given.get(LIMIT).orElse(Long.MAX_VALUE));
        if (given.get(REVERSE)) {
            Collections.reverse(sorted);
        }
        return key.equals(DATE) && !given.get(REVERSE)
                ? sorted.subList(sorted.size() - limit, sorted.size())
                : sorted.subList(0, limit);
    }

    /** The score to show: the one sorted by, or else the greedy return, which is exact where it can be. */
    String score() {
        return Metric.SCORES.stream()
                .filter(given.get(SORT)::equalsIgnoreCase)
                .findFirst()
                .orElse("return");
    }

    static Function<Totals, @Nullable Number> figure(String name) {
        return Optional.ofNullable(FIGURES.get(name.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> Spelling.unknown("figure", name, new TreeSet<>(FIGURES.keySet())));
    }

    static String description(RunListing run) {
        return run.caption().outline()
                + (run.head().resumedFrom().isEmpty() ? "" : " (resumed)")
                + (run.notes().note().isEmpty() ? "" : "  # " + run.notes().note());
    }

    /** A bound on a figure, as in {@code evalReturn>-20}; or else a word to look for. */
    private static Predicate<RunListing> test(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        Matcher bound = Pattern.compile("(\\w+)([<>])(=?)(.+)").matcher(lower);
        if (!bound.matches()) {
            return run -> searched(run).toLowerCase(Locale.ROOT).contains(lower);
        }
        Function<Totals, @Nullable Number> figure = figure(bound.group(1));
        double limit = Numbers.parse(bound.group(4));
        return run -> Optional.ofNullable(figure.apply(run.head().totals()))
                .map(Number::doubleValue)
                .filter(value -> value == limit
                        ? !bound.group(3).isEmpty()
                        : (value > limit) == bound.group(2).equals(">"))
                .isPresent();
    }

    private static String searched(RunListing run) {
        String state = run.head().finished() ? "" : "stopped";
        return String.join(" ", run.id(), run.notes().name(), run.head().origin(), state, description(run));
    }

    private static void checkKey(String key, List<RunListing> runs, List<String> others) {
        if (!runs.isEmpty()
                && runs.stream().noneMatch(run -> run.head().experiment().containsKey(key))) {
            Set<String> known = new LinkedHashSet<>(others);
            runs.forEach(run -> known.addAll(run.head().experiment().keySet()));
            throw Spelling.unknown("setting of these runs", key, known);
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

    private static Comparator<RunListing> order(String key, List<RunListing> all) {
        Function<Totals, @Nullable Number> figure = FIGURES.get(key);
        if (figure != null) {
            return Comparator.comparingDouble(
                    run -> -Objects.requireNonNullElse(figure.apply(run.head().totals()), Double.NEGATIVE_INFINITY)
                            .doubleValue());
        } else if (key.equals(DATE)) {
            return Comparator.comparing(RunListing::id);
        } else if (key.equals("name")) {
            return Comparator.comparing((RunListing run) -> run.notes().name().isEmpty())
                    .thenComparing(run -> run.notes().name());
        }
        checkKey(
                key,
                all,
                Stream.concat(Stream.of(DATE, "name"), Metric.SCORES.stream()).toList());
        Map<String, Double> numbers = new HashMap<>();
        return Comparator.comparing((RunListing run) -> numbers.computeIfAbsent(
                        run.caption().value(key), value -> number(value).orElse(Double.POSITIVE_INFINITY)))
                .thenComparing(run -> run.caption().value(key));
    }
}
