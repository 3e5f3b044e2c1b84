package renfort.shell.printing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.scene.Chart;
import renfort.api.setting.Numbers;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.files.JsonInline;
import renfort.engine.runs.Run;
import renfort.engine.statistics.Interval;
import renfort.engine.views.CsvExport;
import renfort.engine.views.CurveChoice;
import renfort.engine.views.RunCharts;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;

/** Prints runs side by side, and what their seeds can tell. */
public record ComparisonView(Comparison comparison) {
    public static final String MIXED =
            "These were scored on different problems, versions of a world or rivals, so a higher score need not mean better learning.";

    /** The JSON of a comparison. */
    public record Compared(
            String metric, List<String> differing, List<Entry> runs, double confidence, List<Pair> pairs) {}

    private record Entry(@JsonInline Contender.Standing standing, Interval interquartileMean) {}

    private record Pair(@JsonInline Comparison.Gap gap, boolean different, String verdict) {}

    /** Their learning curves, if any episode ended. They are drawn in the order that their runs were made, so that each keeps its colour whatever its rank. */
    public static List<Chart> chart(List<Contender> contenders, Metric metric, CurveChoice choice) {
        Map<String, Run> runs = new LinkedHashMap<>();
        contenders.stream()
                .sorted(Comparator.comparing(Contender::run))
                .forEach(each -> runs.put(legend(each, contenders), each.open()));
        return RunCharts.together(runs, choice, metric.curve()).stream().toList();
    }

    private static String legend(Contender own, List<Contender> all) {
        boolean named = all.stream()
                        .map(Contender::name)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .count()
                == all.size();
        return named ? own.name() : Contender.letter(all.indexOf(own)) + "  " + nameAndLabel(own);
    }

    private static String nameAndLabel(Contender contender) {
        return (contender.name() + " " + contender.label()).strip();
    }

    /** For runs that ended before their network's first update. */
    static void warnOfUntrained(Console console, Stream<Contender> contenders) {
        long untrained = contenders.filter(Contender::isUntrained).count();
        if (untrained > 0) {
            console.warn(
                    "In " + NumberText.count(untrained, "run")
                            + " the training ended before the learner's first update, so nothing was learned. Give more steps.");
        }
    }

    /** A mean score, with how many seeds reached their goal if some did not. */
    static String mean(Contender contender) {
        int seeds = contender.sample().size();
        int reached = contender.reached().orElse(seeds);
        return NumberText.value(contender.sample().mean())
                + (reached < seeds ? " (" + reached + " of " + seeds + " got there)" : "");
    }

    /** A chart, under the name of the world that it is of. */
    public static Chart of(String world, Chart chart) {
        return new Chart(world + ": " + chart.title(), chart.x(), chart.y(), chart.series());
    }

    /** A row for each run, with the best one's mean less its own. */
    public CsvExport tidy() {
        return new CsvExport(
                List.of(
                        "run",
                        "settings",
                        "metric",
                        "seeds",
                        "value",
                        "low",
                        "high",
                        "bestLess",
                        "bestLessLow",
                        "bestLessHigh",
                        "reached"),
                () -> IntStream.range(0, comparison.contenders().size()).mapToObj(this::tidyRow));
    }

    private List<Object> tidyRow(int index) {
        Contender each = comparison.contenders().get(index);
        Interval mean = each.sample().interval();
        Interval gap = index == 0
                ? new Interval(0, Double.NaN, Double.NaN)
                : comparison.gap(index).difference();
        return List.of(
                each.run(),
                each.label(),
                comparison.metric().name(),
                each.sample().size(),
                mean.value(),
                mean.low(),
                mean.high(),
                gap.value(),
                gap.low(),
                gap.high(),
                each.reached().isPresent() ? each.reached().getAsInt() : "");
    }

    public Compared json() {
        List<Contender> all = comparison.contenders();
        List<Entry> runs = all.stream()
                .map(each -> new Entry(each.standing(), each.interquartileMean()))
                .toList();
        List<Pair> pairs = new ArrayList<>();
        for (int i = 1; i < all.size(); i++) {
            boolean better = comparison.conclusion(i) == Comparison.Conclusion.BETTER;
            pairs.add(new Pair(
                    comparison.gap(i),
                    better,
                    conclusion(i, index -> all.get(index).run())));
        }
        return new Compared(comparison.metric().name(), comparison.differing(), runs, comparison.confidence(), pairs);
    }

    /** The table's cells. {@code names} says what to call the contender at an index. */
    public List<List<String>> rows(IntFunction<String> names) {
        List<Contender> all = comparison.contenders();
        String metric = comparison.metric().name();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("", "run", "seeds", metric, "95% interval", "middle half", "settings that differ"));
        for (int i = 0; i < all.size(); i++) {
            Contender.Standing each = all.get(i).standing();
            Interval middle = all.get(i).interquartileMean();
            rows.add(List.of(
                    names.apply(i),
                    each.run(),
                    "" + each.seeds(),
                    mean(all.get(i)),
                    NumberText.range(each.interval()),
                    NumberText.value(middle.value())
                            + (Double.isNaN(middle.low()) ? "" : " (" + NumberText.range(middle) + ")"),
                    nameAndLabel(all.get(i))));
        }
        return rows;
    }

    /** Prints the table, then each gap. */
    public void print(Console console, IntFunction<String> names) {
        List<Contender> all = comparison.contenders();
        List<Contender.Standing> standings =
                all.stream().map(Contender::standing).toList();
        console.line("");
        console.table(rows(names));
        console.line("");
        for (int i = 0; i < all.size(); i++) {
            if (standings.get(i).verdict() != null) {
                console.line(names.apply(i) + ": " + standings.get(i).verdict());
            }
        }
        printGaps(console, names);
        warnOfUntrained(console, all.stream());
        if (comparison.metric().name().startsWith(Metric.STEPS_TO)) {
            console.line(RankingView.UNREACHED);
        }
        for (int i = 0; i < all.size(); i++) {
            if (standings.get(i).cut() > 0) {
                console.line("The time limit cut "
                        + NumberText.percent(standings.get(i).cut()) + " of the greedy episodes of " + names.apply(i)
                        + ".");
            }
        }
    }

    /** Prints how the best stands to each of the others. */
    public void printGaps(Console console, IntFunction<String> names) {
        for (int i = 1; i < comparison.contenders().size(); i++) {
            console.line(gap(comparison.gap(i), names.apply(0), names.apply(i)));
            console.heading(conclusion(i, names));
        }
    }

    private String gap(Comparison.Gap gap, String best, String other) {
        Interval difference = gap.difference();
        String interval =
                " (" + NumberText.percent(comparison.confidence()) + " interval " + NumberText.range(difference) + ")";
        return best + " less " + other + (gap.paired() ? ", seed by seed: " : ": ")
                + NumberText.value(difference.value())
                + (Double.isNaN(difference.low()) ? "" : interval)
                + ". A seed of " + best + " beats one of " + other + " with probability "
                + Numbers.round(gap.improvement(), 2) + ".";
    }

    private String conclusion(int index, IntFunction<String> names) {
        String metric = comparison.metric().name();
        String pair = names.apply(0) + " and " + names.apply(index);
        return switch (comparison.conclusion(index)) {
            case BETTER -> names.apply(0) + " is better than " + names.apply(index) + " in " + metric + ".";
            case SAME ->
                pair + " have the same " + metric
                        + " in every seed; metric=meanReturn or metric=length may tell them apart.";
            case CANNOT_TELL -> "We cannot tell with this many seeds whether " + pair + " differ in " + metric + ".";
            case ONE_SEED ->
                "We cannot tell with this many seeds: one seed shows no spread. Train " + pair
                        + " with seeds=10 or more.";
        };
    }
}
