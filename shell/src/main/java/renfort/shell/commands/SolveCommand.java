package renfort.shell.commands;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.engine.Workbench;
import renfort.engine.catalog.CountType;
import renfort.engine.experiment.Draft;
import renfort.engine.files.Json;
import renfort.engine.planning.Planner;
import renfort.engine.views.TableMaps;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.TableView;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Plans exactly. */
final class SolveCommand {
    private static final Parameter<Planner.Method> METHOD =
            Parameter.choice("method", Planner.Method.VALUE_ITERATION, "the algorithm; both give the same values");

    private static final Parameter<OptionalLong> HORIZON = CountType.parameter(
            "horizon",
            "none",
            "none",
            1,
            "find the best within so many steps, as that many sweeps of value iteration do");

    static final Command COMMAND = Command.of("solve [FILE] [SETTING...]", SolveCommand::run)
            .withSummary("Compute the best policy, or a target's values, from the world's model")
            .withOperands(Usage.Any.FILE)
            .withFigureOptions(METHOD, HORIZON, TableView.WHERE, TableView.LIMIT, Invocation.OUT)
            .withAnySettings();

    private record Exact(
            @Nullable Double startValue,
            @Nullable Double gain,
            @Nullable Double gamma,
            @Nullable Long horizon,
            Json.Streamed values,
            Json.Streamed policy,
            Json.@Nullable Streamed improved,
            List<String> warnings) {}

    private SolveCommand() {}

    private static Report run(Invocation call) {
        Draft draft = call.draft();
        call.checkOut();
        OptionalLong horizon = call.get(HORIZON);
        Workbench.Solved solved = call.workbench().solve(draft, call.get(METHOD), horizon, call.monitor());
        solved.warnings().forEach(call::warn);
        var view = new TableView(call, solved.table(), draft);
        Optional<TableView> improved = solved.improved().map(table -> new TableView(call, table, draft));
        Long steps = horizon.isPresent() ? Long.valueOf(horizon.getAsLong()) : null;
        Double gamma = solved.gamma();
        Double start = solved.solution().startValue();
        var exact = new Exact(
                gamma == null ? null : start,
                gamma == null ? start : null,
                gamma,
                steps,
                view.valuesJson(),
                view.policyJson(),
                improved.map(TableView::policyJson).orElse(null),
                solved.warnings());
        String within = steps == null ? "" : " within " + NumberText.count(steps, "step");
        String values = (gamma == null
                        ? "Differential values"
                        : improved.isPresent() ? "The target's values" : "Optimal values")
                + within;
        String actions = improved.isPresent()
                ? "Best actions against those values"
                : steps == null ? "Best actions" : "Best actions, with all those steps left";
        call.save(() -> Stream.concat(
                        TableMaps.values(solved.table(), values).stream(),
                        TableMaps.policy(solved.improved().orElse(solved.table()), actions).stream())
                .toList());
        return Report.of(() -> exact, () -> {
            String figure = Numbers.round(start, 10);
            call.heading((gamma == null
                            ? (improved.isPresent() ? "The target's gain is " : "The best gain is ") + figure
                                    + " a step"
                            : (improved.isPresent() ? "The target is worth " : "The optimum is ") + figure
                                    + " from the start" + (steps == null ? "" : "," + within) + ", at gamma="
                                    + Numbers.format(gamma))
                    + " (" + NumberText.count(solved.table().size(), "state") + ").");
            if (improved.isPresent()) {
                view.values(values);
                improved.get().policy(actions + (view.hasMaps() ? "" : ", and the value of taking one once"));
                return;
            }
            view.policy(actions);
            if (view.hasMaps()) {
                view.values(values);
            }
        });
    }
}
