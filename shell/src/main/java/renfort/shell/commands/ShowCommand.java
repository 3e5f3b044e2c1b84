package renfort.shell.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.CountType;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.runs.SeedArchive;
import renfort.engine.views.CsvExport;
import renfort.engine.views.CurveChart;
import renfort.engine.views.RunCharts;
import renfort.shell.language.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;
import renfort.shell.views.RunView;
import renfort.shell.views.TableView;

/** The commands that show and export a stored run. */
final class ShowCommand {
    static final Parameter<OptionalLong> SEED = CountType.parameter(
            "seed", "default", "default", 0, "which seed; by default the first table, or all curves");

    private enum Axis {
        BUDGET,
        EPISODE,
        STEP
    }

    private static final Parameter<String> Y =
            Parameter.text("y", "", "what a curve shows: return, length, error, a measure or an ending");
    private static final Parameter<Axis> X = Parameter.choice("x", Axis.BUDGET, "what a curve runs along");
    private static final List<String> VIEWS = List.of("policy", "values", "curve", "graph");
    private static final List<String> EXPORTS = List.of("q", "policy", "curve");

    static final List<Command> COMMANDS = List.of(
            new Command(
                    Usage.of(
                                    "show",
                                    "[RUN] [policy|values|curve|graph]",
                                    "Display a run",
                                    Usage.Any.RUN,
                                    new Usage.OneOf(VIEWS))
                            .withOptions(SEED, Y, X, Invocation.OUT)
                            .withSettings(key -> Slot.RENDERER.owns(key)),
                    ShowCommand::show),
            new Command(
                    Usage.of(
                                    "export",
                                    "[RUN] q|policy|curve",
                                    "Print a run's numbers as CSV",
                                    Usage.Any.RUN,
                                    new Usage.OneOf(EXPORTS))
                            .withOptions(SEED),
                    ShowCommand::export));

    /** A run and a part of it, which is empty if none was named. */
    private record Target(Run run, String part) {}

    private ShowCommand() {}

    private static Report show(Invocation call) {
        Target target = target(call, VIEWS);
        Run run = target.run;
        Draft display = call.display();
        var view = new RunView(call, run, display, List.of());
        Map<String, Setting> options = call.arguments().options();
        if (target.part.equals("curve")
                || (target.part.isEmpty()
                        && (options.containsKey("y") || options.containsKey("x") || options.containsKey("out")))) {
            return curve(call, view);
        } else if (target.part.isEmpty() && !options.containsKey("seed")) {
            return Report.of(view::json, () -> {
                view.summary();
                call.console()
                        .line("Run " + run.id() + (run.record().finished() ? "" : ", not finished") + "; digest "
                                + run.record().digest());
            });
        }
        SeedResult seed = run.seed(call.arguments().get(SEED));
        SeedArchive.Learned learned = call.workbench().learned(run, seed, call.monitor());
        if (target.part.equals("graph")) {
            return graphs(call, run, learned.graphs());
        }
        var table = new TableView(call, learned.table(), display);
        call.save(() -> table.boards(target.part.equals("values")));
        return target.part.equals("values")
                ? Report.of(
                        () -> Report.object("run", run.id(), "seed", seed.seed(), "values", table.valuesJson()),
                        () -> table.values(view.of("Learned values", seed)))
                : Report.of(
                        () -> Report.object("run", run.id(), "seed", seed.seed(), "policy", table.policyJson()),
                        () -> table.policy(view.of("Greedy policy", seed)));
    }

    private static Report graphs(Invocation call, Run run, List<Graph> graphs) {
        if (graphs.isEmpty()) {
            throw new InputException(
                    "run " + run.id() + " has no graph: its learner keeps values only; try 'show policy'");
        }
        call.save(() -> graphs);
        return Report.of(
                () -> Report.object("run", run.id(), "graphs", graphs), () -> call.show(call.display(), graphs));
    }

    private static Report curve(Invocation call, RunView view) {
        Optional<CurveChart.Along> along = switch (call.arguments().get(X)) {
            case BUDGET -> Optional.empty();
            case EPISODE -> Optional.of(CurveChart.Along.EPISODE);
            case STEP -> Optional.of(CurveChart.Along.STEP);
        };
        Chart chart = RunCharts.of(
                        view.run(),
                        seeds(call, view.run()),
                        Optional.of(call.arguments().get(Y)).filter(name -> !name.isEmpty()),
                        along)
                .orElseThrow(
                        () -> new InputException("run " + view.run().id() + " has no curve, since no episode ended"));
        call.save(() -> List.of(chart));
        return Report.of(() -> chart, () -> call.show(view.display(), List.of(chart)));
    }

    private static Report export(Invocation call) {
        Target target = target(call, EXPORTS);
        Run run = target.run;
        CsvExport export;
        if (target.part.isEmpty()) {
            throw call.arguments().misuse("needs to know what to export");
        } else if (target.part.equals("curve")) {
            Map<Long, NumberTable> curves = new LinkedHashMap<>();
            seeds(call, run).forEach(seed -> curves.put(seed.seed(), run.curve(seed)));
            export = CsvExport.curves(curves);
        } else {
            ValueTable table =
                    call.workbench().table(run, run.seed(call.arguments().get(SEED)), call.monitor());
            export = target.part.equals("q") ? CsvExport.q(table) : CsvExport.policy(table);
        }
        return Report.of(
                () -> Report.object(
                        "columns", export.columns(), "rows", export.rows().get().toList()),
                () -> export.write(call.console().out()));
    }

    /** The seed that was asked for, or all. */
    private static List<SeedResult> seeds(Invocation call, Run run) {
        OptionalLong wanted = call.arguments().get(SEED);
        return wanted.isEmpty()
                ? run.startedSeeds()
                : Stream.of(run.seed(wanted)).filter(SeedResult::started).toList();
    }

    /** The run and the part may come in either order, and either may be left out. */
    private static Target target(Invocation call, List<String> parts) {
        String reference = RunStore.LAST;
        String part = "";
        for (String operand : call.arguments().operands()) {
            String word = operand.toLowerCase(Locale.ROOT);
            if (parts.contains(word)) {
                part = word;
            } else if (word.matches("\\d.*|last")
                    || !call.workbench().runs().matching(word).isEmpty()) {
                reference = word;
            } else {
                throw Spelling.unknown(
                        "run or view",
                        operand,
                        Stream.concat(parts.stream(), Stream.of(RunStore.LAST)).toList());
            }
        }
        return new Target(call.workbench().runs().find(reference), part);
    }
}
