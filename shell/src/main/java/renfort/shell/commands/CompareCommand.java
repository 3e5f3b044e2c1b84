package renfort.shell.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.scene.Chart;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Slot;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.play.Verdict;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.statistics.Interval;
import renfort.engine.views.RunCharts;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.language.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Sets runs side by side, and says what their seeds can tell. */
public final class CompareCommand {
    static final Parameter<String> METRIC = Parameter.text(
            "metric",
            Metric.DEFAULT.name(),
            "what to judge by: " + String.join(", ", Metric.SCORES)
                    + ", length, a measure or an ending; auto is the most exact score");
    static final Parameter<Metric.Best> BEST = Parameter.choice(
            "best", Metric.Best.AUTO, "which end of the metric is good; auto is lowest for length and failures");
    public static final String MIXED =
            "These were scored on different problems, or on different versions of a world, so a higher score need not mean better learning.";

    static final Command COMMAND = new Command(
            Usage.of("compare", "RUN RUN...", "Compare runs, with intervals and a verdict", Usage.Any.RUN)
                    .withManyOperands()
                    .withOptions(METRIC, BEST, Invocation.OUT)
                    .withSettings(Slot.RENDERER::owns),
            CompareCommand::run);

    private CompareCommand() {}

    private static Report run(Invocation call) {
        RunStore store = call.workbench().runs();
        List<Run> runs = call.arguments().operands().stream()
                .map(store::identify)
                .distinct()
                .map(store::open)
                .toList();
        if (runs.size() < 2 || runs.size() > Contender.MOST_LETTERED) {
            throw call.arguments().misuse("needs from 2 to " + Contender.MOST_LETTERED + " different runs");
        }
        Comparison comparison = Comparison.of(
                runs,
                Metric.named(call.arguments().get(METRIC), call.arguments().get(BEST), Metric.offeredBy(runs)));
        if (comparison.sharesTrainings()) {
            call.console()
                    .warn(
                            "Some seeds of these runs are the very same training, so they are not independent samples; use seeds that do not overlap.");
        }
        if (comparison.mixesProblems()) {
            call.console().warn(MIXED);
        }
        Supplier<List<Chart>> chart = () -> chart(call, comparison.contenders(), comparison.metric());
        call.save(chart::get);
        return Report.of(() -> json(comparison), () -> {
            call.show(call.display(), chart.get());
            print(call.console(), comparison, Contender::letter);
        });
    }

    /** Their learning curves, if any episode ended. */
    static List<Chart> chart(Invocation call, List<Contender> contenders, Metric metric) {
        Map<String, Run> runs = new LinkedHashMap<>();
        for (Contender each : contenders) {
            Run run = call.workbench().runs().open(each.run());
            runs.put(Contender.letter(runs.size()) + "  " + (run.notes().name() + " " + each.label()).strip(), run);
        }
        return RunCharts.together(runs, metric.curve()).stream().toList();
    }

    static void print(Console console, Comparison comparison, IntFunction<String> names) {
        List<Contender> all = comparison.contenders();
        List<List<String>> rows = new ArrayList<>(List.of(List.of(
                "",
                "run",
                "seeds",
                comparison.metric().name(),
                "95% interval",
                "middle half",
                "settings that differ")));
        for (int i = 0; i < all.size(); i++) {
            Contender each = all.get(i);
            Interval middle = each.interquartileMean();
            rows.add(List.of(
                    names.apply(i),
                    each.run(),
                    "" + each.sample().size(),
                    NumberText.value(each.sample().mean()),
                    NumberText.range(each.sample().interval()),
                    NumberText.value(middle.value())
                            + (Double.isNaN(middle.low()) ? "" : " (" + NumberText.range(middle) + ")"),
                    each.label()));
        }
        console.line("");
        console.table(rows);
        console.line("");
        for (int i = 0; i < all.size(); i++) {
            String name = names.apply(i);
            all.get(i).verdict().ifPresent(verdict -> console.line(name + ": " + verdict.text()));
        }
        for (int i = 1; i < all.size(); i++) {
            Interval gap = comparison.gap(i);
            console.line(names.apply(0) + " less " + names.apply(i)
                    + (comparison.gaps().get(i - 1).paired() ? ", seed by seed: " : ": ")
                    + NumberText.value(gap.value())
                    + (Double.isNaN(gap.low())
                            ? ""
                            : " (" + NumberText.percent(comparison.confidence()) + " interval " + NumberText.range(gap)
                                    + ")")
                    + ". A seed of " + names.apply(0) + " beats one of " + names.apply(i) + " with probability "
                    + Numbers.round(comparison.improvement(i), 2) + ".");
            console.heading(conclusion(comparison, i, names));
        }
        IntStream.range(0, all.size())
                .filter(i -> all.get(i).cut() > 0)
                .forEach(i -> console.line("The time limit cut "
                        + NumberText.percent(all.get(i).cut()) + " of the greedy episodes of " + names.apply(i) + "."));
    }

    private static String conclusion(Comparison comparison, int index, IntFunction<String> names) {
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

    static Map<String, @Nullable Object> json(Contender contender) {
        Interval mean = contender.sample().interval();
        return Report.object(
                "run",
                contender.run(),
                "digest",
                contender.digest(),
                "settings",
                contender.settings(),
                "seeds",
                contender.sample().size(),
                "mean",
                mean.value(),
                "low",
                mean.low(),
                "high",
                mean.high(),
                "cut",
                contender.cut(),
                "verdict",
                contender.verdict().map(Verdict::text).orElse(null));
    }

    static Object json(Comparison comparison) {
        List<Contender> all = comparison.contenders();
        return Report.object(
                "metric", comparison.metric().name(),
                "differing", comparison.differing(),
                "runs",
                        all.stream()
                                .map(each -> {
                                    Map<String, @Nullable Object> json = json(each);
                                    json.put("interquartileMean", each.interquartileMean());
                                    return json;
                                })
                                .toList(),
                "confidence", comparison.confidence(),
                "pairs",
                        IntStream.range(1, all.size())
                                .mapToObj(i -> Report.object(
                                        "best",
                                        all.get(0).run(),
                                        "other",
                                        all.get(i).run(),
                                        "paired",
                                        comparison.gaps().get(i - 1).paired(),
                                        "difference",
                                        comparison.gap(i),
                                        "improvement",
                                        comparison.improvement(i),
                                        "different",
                                        comparison.conclusion(i) == Comparison.Conclusion.BETTER,
                                        "verdict",
                                        conclusion(
                                                comparison,
                                                i,
                                                index -> all.get(index).run())))
                                .toList());
    }
}
