package renfort.shell.commands;

import java.util.List;
import java.util.function.Supplier;
import renfort.api.scene.Chart;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Slot;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.ComparisonView;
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

    static final Command COMMAND = Command.of("compare RUN RUN...", CompareCommand::run)
            .withSummary("Compare runs, with intervals and a verdict")
            .withOperands(Usage.Any.RUN)
            .withManyOperands()
            .withOptions(METRIC, BEST, Invocation.OUT)
            .withSettings(Slot.RENDERER::owns);

    private CompareCommand() {}

    private static Report run(Invocation call) {
        RunStore store = call.runs();
        List<Run> runs = call.operands().stream()
                .map(store::identify)
                .distinct()
                .map(store::open)
                .toList();
        if (runs.size() < 2 || runs.size() > Contender.MOST_LETTERED) {
            throw call.arguments().misuse("needs from 2 to " + Contender.MOST_LETTERED + " different runs");
        }
        Comparison comparison =
                Comparison.of(runs, Metric.named(call.get(METRIC), call.get(BEST), Metric.offeredBy(runs)));
        if (comparison.sharesTrainings()) {
            call.warn(
                    "Some seeds of these runs are the very same training, so they are not independent samples; use seeds that do not overlap.");
        }
        if (comparison.mixesProblems()) {
            call.warn(ComparisonView.MIXED);
        }
        Supplier<List<Chart>> chart = () -> ComparisonView.chart(call, comparison.contenders(), comparison.metric());
        call.save(chart::get);
        var view = new ComparisonView(comparison);
        return Report.of(view::json, () -> {
            call.show(call.display(), chart.get());
            view.print(call.console(), Contender::letter);
        });
    }
}
