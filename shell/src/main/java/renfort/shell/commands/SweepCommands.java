package renfort.shell.commands;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.api.scene.Chart;
import renfort.api.setting.Parameter;
import renfort.engine.Workbench;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.JsonInline;
import renfort.engine.sweep.Forecast;
import renfort.engine.sweep.Grid;
import renfort.engine.sweep.JobFolder;
import renfort.engine.sweep.Sweep;
import renfort.engine.sweep.SweepRecord;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.ComparisonView;
import renfort.shell.printing.RankingView;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Trains every combination of some values, and ranks them. */
final class SweepCommands {
    private static final Parameter<Boolean> DETACH =
            Parameter.flag("detach", false, "with a launcher, submit and leave; the same command gathers later");
    private static final Parameter<Integer> TOP = Parameter.integer("top", 20, 1, 100_000, "how many ranks to print");
    private static final Parameter<Integer> PART =
            Parameter.integer("part", 0, 0, Integer.MAX_VALUE / 2, "which share, from 0");
    private static final Parameter<Integer> PARTS =
            Parameter.integer("parts", 1, 1, Integer.MAX_VALUE / 2, "of how many");
    private static final int CHARTED = 5;

    static final List<Command> COMMANDS = List.of(
            Command.of("sweep [FILE] [SETTING...]", SweepCommands::sweep)
                    .withSummary("Train and rank every combination of the values written [a,b,c]")
                    .withOperands(Usage.Any.FILE)
                    .withOptions(CompareCommand.METRIC, CompareCommand.BEST, TOP, DETACH, Invocation.OUT)
                    .withAnySettings(),
            Command.of(SweepRunner.TASK + " FOLDER", SweepCommands::work)
                    .withSummary("Train a share of a launched sweep; launchers call this")
                    .withOperands(Usage.Any.FILE)
                    .withOptions(PART, PARTS, RunSettings.THREADS));

    private record Swept(
            @Nullable String sweep,
            int trained,
            int skipped,
            int left,
            List<Sweep.Failure> failed,
            String metric,
            List<Ranked> runs) {}

    private record Ranked(
            @JsonInline Contender.Standing standing,
            @Nullable Integer rank,
            boolean tied) {}

    private record ShareDone(boolean finished) {}

    private SweepCommands() {}

    private static Report sweep(Invocation call) {
        var runner = new SweepRunner(call, call.get(DETACH));
        call.checkOut();
        Workbench workbench = call.workbench();
        Grid grid = Grid.of(runner.draft(), runner.typed(), workbench, call.monitor());
        var sweep = new Sweep(workbench, grid, "sweep");
        Forecast forecast = Forecast.of(grid, sweep.rest(), workbench.catalog());
        Metric metric = forecast.metric(call.get(CompareCommand.METRIC), call.get(CompareCommand.BEST));
        call.note(outlook(sweep, forecast));
        runner.finish(sweep);
        Ranking ranking = sweep.rank(metric);
        int left = sweep.rest().size();
        String id =
                left == 0 && ranking.places().size() > 1 ? SweepRecord.write(workbench.runs(), grid, ranking) : null;
        List<Contender> best = ranking.places().stream()
                .limit(CHARTED)
                .map(Ranking.Place::contender)
                .toList();
        Supplier<List<Chart>> chart = () -> ComparisonView.chart(call, best, ranking.metric());
        if (!best.isEmpty()) {
            call.save(chart::get);
        }
        List<Ranked> ranked = ranking.places().stream()
                .map(place -> new Ranked(place.contender().standing(), place.rank(), place.shared()))
                .toList();
        String judged = ranking.metric().name();
        var swept = new Swept(id, sweep.trained(), sweep.skipped(), left, sweep.failures(), judged, ranked);
        int status = swept.failed.isEmpty() ? ExitStatus.OK : ExitStatus.FAILED;
        return new Report(call.interruption().requested() ? ExitStatus.INTERRUPTED : status, () -> swept, () -> {
            if (!best.isEmpty()) {
                call.show(call.display(), chart.get());
                new RankingView(call.console(), ranking, grid.axes()).print(call.get(TOP));
            }
            call.note((id == null ? "" : "Sweep " + id + ": ") + swept.trained + " trained, " + swept.skipped
                    + " already stored" + (swept.failed.isEmpty() ? "" : ", " + swept.failed.size() + " failed")
                    + (left == 0 ? "." : ", " + left + " still to do: the same command finishes the sweep."));
        });
    }

    private static String outlook(Sweep sweep, Forecast forecast) {
        String all = NumberText.count(sweep.grid().combinations().size(), "combination");
        if (forecast.trainings() == 0) {
            return all + ", all already stored.";
        }
        String steps = NumberText.compact(forecast.steps()) + " steps";
        return all + (sweep.skipped() == 0 ? "" : ", " + sweep.skipped() + " already stored") + ". To train: "
                + NumberText.count(forecast.trainings(), "seed") + ", "
                + (forecast.episodes() == 0
                        ? steps
                        : NumberText.compact(forecast.episodes()) + " episodes"
                                + (Double.isFinite(forecast.steps()) ? " (at most " + steps + ")" : ""))
                + ", about " + NumberText.compact(forecast.bytes()) + "B of disk"
                + (forecast.anyNetwork() ? ", besides the networks." : ".");
    }

    private static Report work(Invocation call) {

        var job = new JobFolder(Invocation.path(call.arguments().required("a job's folder")));
        boolean whole = job.work(
                call.workbench(), call.get(PART), call.get(PARTS), call.get(RunSettings.THREADS), call.monitor());
        return new Report(
                whole ? ExitStatus.OK : ExitStatus.FAILED,
                () -> new ShareDone(whole),
                () -> call.line(whole ? "This share is finished." : "This share is not finished; the sweep says why."));
    }
}
