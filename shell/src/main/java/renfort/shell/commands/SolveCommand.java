package renfort.shell.commands;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.engine.Workbench;
import renfort.engine.catalog.CountType;
import renfort.engine.experiment.Draft;
import renfort.engine.files.Json;
import renfort.engine.planning.Planner;
import renfort.engine.planning.Solution;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.TableView;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Plans exactly. */
final class SolveCommand {
    private static final Parameter<Planner.Method> METHOD =
            Parameter.choice("method", Planner.Method.VALUE_ITERATION, "the algorithm; both give the same values");

    private static final Parameter<OptionalLong> HORIZON =
            CountType.parameter("horizon", "none", "none", 1, "find the best within so many steps");

    static final Command COMMAND = Command.of("solve [FILE] [SETTING...]", SolveCommand::run)
            .withSummary("Compute the best policy exactly, from the world's model")
            .withOperands(Usage.Any.FILE)
            .withOptions(METHOD, HORIZON, TableView.WHERE, TableView.LIMIT)
            .withAnySettings();

    private record BestPolicy(
            double startValue,
            double gamma,
            @Nullable Long horizon,
            Json.Streamed values,
            Json.Streamed policy,
            List<String> warnings) {}

    private SolveCommand() {}

    private static Report run(Invocation call) {
        Draft draft = call.draft();
        OptionalLong horizon = call.get(HORIZON);
        Workbench.Solved solved = call.workbench().solve(draft, call.get(METHOD), horizon, call.monitor());
        solved.warnings().forEach(call::warn);
        Solution solution = solved.solution();
        var view = new TableView(call, solved.table(), draft);
        Long steps = horizon.isPresent() ? Long.valueOf(horizon.getAsLong()) : null;
        double start = solution.startValue();
        var best =
                new BestPolicy(start, solution.gamma(), steps, view.valuesJson(), view.policyJson(), solved.warnings());
        return Report.of(() -> best, () -> {
            call.heading("The optimum is " + Numbers.round(best.startValue, 10) + " from the start"
                    + (steps == null ? "" : ", within " + NumberText.count(steps, "step")) + ", at gamma="
                    + Numbers.format(best.gamma) + " ("
                    + NumberText.count(solved.table().size(), "state") + ").");
            view.policy(steps == null ? "Best actions" : "Best actions, with all those steps left");
            if (view.hasMaps()) {
                view.values("Optimal values");
            }
        });
    }
}
