package renfort.shell.commands;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import renfort.api.InputException;
import renfort.api.RendererProvider;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.CountType;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.Budget;
import renfort.engine.runs.Run;
import renfort.engine.views.Renderers;
import renfort.shell.live.LiveTraining;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.RunView;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands that train a run, from its start or from where it stopped. */
final class TrainCommands {
    private static final Parameter<OptionalLong> MORE_EPISODES =
            CountType.parameter("episodes", "none", "none", 1, "how many more episodes for each seed");
    private static final Parameter<OptionalLong> MORE_STEPS =
            CountType.parameter("steps", "none", "none", 1, "how many more steps for each seed");

    private static final Parameter<OptionalLong> PACE =
            CountType.parameter("pace", "none", "none", 1, "with a renderer set, the most steps a second");

    static final List<Command> COMMANDS = List.of(
            Command.of("train [FILE] [SETTING...]", TrainCommands::train)
                    .withSummary("Train, grade and record a run")
                    .withOperands(Usage.Any.FILE)
                    .withOptions(PACE)
                    .withAnySettings(),
            Command.of("resume [RUN] [episodes=N|steps=N]", TrainCommands::resume)
                    .withSummary("Finish an interrupted run, or train it more, as a new run")
                    .withOperands(Usage.Any.RUN)
                    .withOptions(MORE_EPISODES, MORE_STEPS, PACE)
                    .withSettings(key -> !RunSettings.shapesResult(key)));

    private TrainCommands() {}

    private static Report train(Invocation call) {
        Draft draft = call.draft();
        String measure = call.workbench().resolve(draft).get(RunSettings.CURVE);
        Run run = watched(call, draft, measure, monitor -> call.workbench().train(draft, monitor));
        if (run.record().finished()) {
            call.runs()
                    .twin(run)
                    .ifPresent(twin -> call.note("The same experiment was run before, as " + twin.id()
                            + (twin.head().digest().equals(run.record().digest())
                                    ? ", with the same result. For another sample, change seed."
                                    : ", with ANOTHER result: one of its plugins is not reproducible.")));
        }
        return report(call, new RunView(call, run, draft, List.of()));
    }

    /** Trains live if the user has chosen a renderer that has somewhere to move. */
    private static Run watched(Invocation call, Draft draft, String measure, Function<Monitor, Run> training) {
        RendererProvider renderer = Renderers.provider(Renderers.chosen(draft, call.catalog()));
        boolean onScreen = renderer.extensions().isEmpty()
                && call.console().isScreen()
                && !call.options().json();
        boolean asked = draft.get(Slot.RENDERER.key()).isPresent();
        if (!asked && call.get(PACE).isPresent()) {
            throw new InputException("pace slows live training: set a renderer too, as in renderer="
                    + Defaults.id(Kind.RENDERER).orElseThrow());
        } else if (!asked || !(renderer.opensWindow() || onScreen)) {
            return training.apply(call.monitor());
        }
        try (var live = new LiveTraining(call, draft, measure, call.get(PACE).orElse(Long.MAX_VALUE))) {
            return training.apply(live);
        }
    }

    private static Report resume(Invocation call) {
        Budget more = Budget.of(call.get(MORE_EPISODES), call.get(MORE_STEPS));
        boolean given = more.episodes() != null || more.steps() != null;
        List<Setting> settings = call.arguments().settings();
        Run parent = call.run();
        String measure = parent.record().experiment().getOrDefault(RunSettings.CURVE.name(), RunSettings.AUTO);
        Function<Monitor, Run> training =
                monitor -> call.workbench().resume(parent, given ? more : null, settings, monitor);
        Run run = watched(call, call.display(), measure, training);
        return report(call, new RunView(call, run, call.display(), List.of()));
    }

    static Report report(Invocation call, RunView view) {
        Run run = view.run();
        boolean finished = run.record().finished();
        String next = finished
                ? "Saved as run " + run.id() + ". Next: '"
                        + call.typed(
                                run.caption().value(RunSettings.COPIES.name()).isEmpty() ? "show values" : "watch")
                        + "' or '" + call.typed("evaluate") + "'."
                : "Stopped early, and kept as run " + run.id() + ". '" + call.typed("resume") + "' finishes it.";
        Supplier<Object> json = () -> {
            view.warnings().forEach(call::warn);
            return view.json();
        };
        return new Report(finished ? ExitStatus.OK : ExitStatus.INTERRUPTED, json, () -> {
            view.summary(false);
            call.note("");
            call.note(next);
        });
    }
}
