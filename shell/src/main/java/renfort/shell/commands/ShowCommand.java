package renfort.shell.commands;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.vector.BatchLearnerProvider;
import renfort.engine.Workbench;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Json;
import renfort.engine.results.Learned;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.views.CurveChoice;
import renfort.engine.views.RunCharts;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.RunView;
import renfort.shell.printing.TableView;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Displays a stored run. */
final class ShowCommand {

    private static final Set<String> TABLE_OPTIONS = Set.of("seed", "where", "limit");
    private static final List<String> VIEWS = List.of("policy", "values", "curve", "graph");

    static final Command COMMAND = Command.of("show [RUN] [policy|values|curve|graph]", ShowCommand::show)
            .withSummary("Display a run")
            .withOperands(Usage.Any.RUN, new Usage.OneOf(VIEWS))
            .withFigureOptions(
                    RunPart.SEED, CurveChoice.Y, CurveChoice.X, TableView.WHERE, TableView.LIMIT, Invocation.OUT)
            .withSettings(Slot.RENDERER::owns);

    private record Values(String run, long seed, Json.Streamed values, Json.@Nullable Streamed visits) {}

    private record Policy(String run, long seed, Json.Streamed policy) {}

    private record Graphs(String run, List<Graph> graphs) {}

    private ShowCommand() {}

    private static Report show(Invocation call) {
        RunPart target = RunPart.of(call, VIEWS);
        Run run = target.run();
        Draft display = call.display();
        var view = new RunView(call, run, display, List.of());
        Map<String, Setting> options = call.arguments().options();
        if (target.part().equals("curve")
                || (target.part().isEmpty() && !TABLE_OPTIONS.containsAll(options.keySet()))) {
            return curve(call, target, view);
        } else if (target.part().isEmpty() && options.isEmpty()) {
            return Report.of(view::json, () -> {
                view.summary(true);
                call.line("Run " + run.id() + (run.record().finished() ? "" : ", not finished") + "; digest "
                        + run.record().digest());
            });
        }
        SeedResult seed = run.seed(call.get(RunPart.SEED));

        if (target.part().equals("graph")) {
            return graphs(
                    call,
                    run,
                    call.workbench().learned(run, seed, call.monitor()).graphs());
        }
        Learned learned = call.workbench().learned(run, seed, call.monitor());
        var table = new TableView(call, Workbench.table(run, learned), learned.visits(), display);
        call.save(() -> table.boards(target.part().equals("values")));
        return target.part().equals("values")
                ? Report.of(() -> new Values(run.id(), seed.seed(), table.valuesJson(), table.visitsJson()), () -> {
                    table.values(view.of("Learned values", seed));
                    notePreferences(call, run);
                })
                : Report.of(
                        () -> new Policy(run.id(), seed.seed(), table.policyJson()),
                        () -> table.policy(
                                view.of(run.caption().predicts() ? "Target policy" : "Greedy policy", seed)));
    }

    private static void notePreferences(Invocation call, Run run) {
        call.catalog().of(Kind.LEARNER).stream()
                .filter(plugin -> plugin.id().equals(run.caption().value(Slot.LEARNER.key())))
                .filter(plugin -> plugin.provider() instanceof BatchLearnerProvider batch
                        ? !batch.learnsActionValues()
                        : !((LearnerProvider) plugin.provider()).tabulatesActionValues())
                .forEach(plugin -> call.note("'" + plugin.id()
                        + "' learns no table of action values, so these numbers need not be returns."));
    }

    private static Report graphs(Invocation call, Run run, List<Graph> graphs) {
        if (graphs.isEmpty()) {
            throw new InputException(
                    "run " + run.id() + " has no graph: its learner keeps values only; try 'show policy'");
        }
        call.save(() -> graphs);
        return Report.of(() -> new Graphs(run.id(), graphs), () -> call.show(call.display(), graphs));
    }

    private static Report curve(Invocation call, RunPart target, RunView view) {
        Chart chart = RunCharts.of(view.run(), target.seeds(call), CurveChoice.of(call.arguments()))
                .orElseThrow(() -> new InputException(
                        "run " + view.run().id() + " has no curve, since no episode ended or nothing was evaluated"));
        call.save(() -> List.of(chart));
        return Report.of(() -> call.styled(List.of(chart)).get(0), () -> call.show(view.display(), List.of(chart)));
    }
}
