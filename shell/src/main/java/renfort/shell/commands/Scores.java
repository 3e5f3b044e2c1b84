package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.setting.Numbers;
import renfort.engine.results.Curve;
import renfort.engine.results.Grade;
import renfort.engine.results.SeedResult;
import renfort.engine.statistics.Sample;
import renfort.shell.console.Console;
import renfort.shell.console.Figures;

/** Prints how well some seeds did, and how far that is from the optimum. */
record Scores(Console console, List<SeedResult> seeds) {

    void print() {
        Map<String, Long> endings = new TreeMap<>();
        seeds.forEach(seed -> seed.evalEndings().forEach((name, count) -> endings.merge(name, count, Long::sum)));
        List<List<String>> rows = new ArrayList<>();
        add(rows, "Return, all training", SeedResult::meanReturn, "");
        add(rows, "Return, last 100 episodes", SeedResult::lateReturn, "in training");
        add(rows, "Return, greedy", SeedResult::evalReturn, endings(endings));
        seeds.stream()
                .flatMap(seed -> seed.evalMeasures().keySet().stream())
                .distinct()
                .filter(name -> !name.equals(Curve.LENGTH))
                .forEach(name -> add(
                        rows,
                        "Mean " + name + ", greedy",
                        seed -> seed.evalMeasures().get(name),
                        ""));
        String gamma = SeedResult.sample(seeds, SeedResult::gamma)
                .map(sample -> Numbers.round(sample.mean(), 8))
                .orElse("");
        add(rows, "Value of the greedy policy", SeedResult::policyValue, "exact, at gamma=" + gamma);
        add(rows, "Value of the best policy", SeedResult::optimalValue, "");
        console.table(rows);

        seeds.stream()
                .filter(seed -> !seed.stopReason().isEmpty())
                .collect(Collectors.groupingBy(SeedResult::stopReason, TreeMap::new, Collectors.counting()))
                .forEach((reason, count) ->
                        console.line("Training stopped in " + Figures.count(count, "seed") + ": " + reason + "."));
        verdict().ifPresent(console::heading);
    }

    /** As in "goal 97%, time-limit 3%". */
    static String endings(Map<String, Long> counts) {
        double total =
                (double) counts.values().stream().mapToLong(Long::longValue).sum();
        return counts.entrySet().stream()
                .map(ending -> ending.getKey() + " " + Figures.percent(ending.getValue() / total))
                .collect(Collectors.joining(", "));
    }

    /** As in "optimal" or "3.1% below the optimum". */
    static String distance(double value, double optimum) {
        return inWords(Grade.gap(value, optimum), isRelative(optimum));
    }

    private Optional<String> verdict() {
        List<SeedResult> graded =
                seeds.stream().filter(seed -> seed.optimalValue() != null).toList();
        if (graded.stream().allMatch(seed -> seed.policyValue() == null)) {
            return Optional.empty();
        }
        boolean relative = graded.stream().allMatch(seed -> isRelative(requireNonNull(seed.optimalValue())));
        double[] gaps = graded.stream()
                .mapToDouble(seed -> seed.policyValue() == null
                        ? Double.POSITIVE_INFINITY
                        : Grade.gap(seed.policyValue(), requireNonNull(seed.optimalValue())))
                .toArray();
        String median = inWords(Sample.of(gaps).median(), relative);
        long optimal = Arrays.stream(gaps).filter(gap -> gap <= Grade.EXACT).count();
        if (optimal == gaps.length
                && graded.stream()
                        .allMatch(seed -> !seed.warnings().isEmpty()
                                && seed.evalEndings().keySet().equals(Set.of(Ending.TIME_LIMIT)))) {
            // Where the goal is out of reach, every policy is optimal.
            return Optional.empty();
        } else if (gaps.length == 1) {
            return Optional.of("The greedy policy is " + median + ".");
        }
        return Optional.of("The greedy policy is optimal in " + optimal + " of " + gaps.length + " seeds"
                + (optimal == gaps.length ? "." : "; the median seed is " + median + "."));
    }

    private static boolean isRelative(double optimum) {
        return optimum != 0;
    }

    private static String inWords(double gap, boolean relative) {
        if (gap <= Grade.EXACT) {
            return "optimal";
        } else if (Double.isInfinite(gap)) {
            return "without a value";
        }
        return (relative ? Figures.percent(gap) : Figures.value(gap)) + " below the optimum";
    }

    private void add(
            List<List<String>> rows, String label, Function<SeedResult, @Nullable Double> score, String remark) {
        SeedResult.sample(seeds, score).ifPresent(sample -> {
            boolean varies = sample.standardError() > Grade.EXACT * Math.abs(sample.mean());
            String error =
                    varies ? (console.isUnicode() ? " ± " : " +/- ") + Numbers.round(sample.standardError(), 2) : "";
            String coverage = sample.size() < seeds.size()
                    ? "only " + sample.size() + " of " + seeds.size() + " seeds" + (remark.isEmpty() ? "" : "; ")
                    : "";
            rows.add(List.of(label, Figures.value(sample.mean()) + error, coverage + remark));
        });
    }
}
