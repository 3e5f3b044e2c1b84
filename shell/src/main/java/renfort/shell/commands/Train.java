package renfort.shell.commands;

import java.util.List;
import java.util.OptionalLong;
import renfort.api.setting.Parameter;
import renfort.engine.Workbench;
import renfort.engine.catalog.CountType;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.results.Budget;
import renfort.engine.runs.Run;
import renfort.shell.console.Figures;
import renfort.shell.language.Usage;

/** The commands that train. */
final class Train {
    private static final Parameter<OptionalLong> MORE_EPISODES =
            CountType.parameter("episodes", "none", "none", 1, "how many more episodes for each seed");
    private static final Parameter<OptionalLong> MORE_STEPS =
            CountType.parameter("steps", "none", "none", 1, "how many more steps for each seed");

    static final List<Command> COMMANDS = List.of(
            new Command(
                    Usage.of("train", "[FILE] [SETTING...]", "Train, grade and record a run", Usage.Any.FILE)
                            .withSettings(key -> true),
                    Train::train),
            new Command(
                    Usage.of(
                                    "resume",
                                    "[RUN] [episodes=N|steps=N]",
                                    "Finish an interrupted run, or train it more, as a new run",
                                    Usage.Any.RUN)
                            .withOptions(MORE_EPISODES, MORE_STEPS)
                            .withSettings(key -> !RunSettings.shapesResult(key)),
                    Train::resume),
            new Command(
                    Usage.of("reproduce", "[RUN]", "Train a run again from its record, and compare", Usage.Any.RUN),
                    Train::reproduce));

    private Train() {}

    private static Report train(Invocation call) {
        Draft draft = call.draft();
        Run run = call.workbench().train(draft, call.monitor());
        if (run.record().finished()) {
            call.workbench()
                    .runs()
                    .twin(run)
                    .ifPresent(twin -> call.console()
                            .note("The same experiment was run before, as " + twin.id()
                                    + (twin.record()
                                                    .digest()
                                                    .equals(run.record().digest())
                                            ? ", with the same result. For another sample, change seed."
                                            : ", with ANOTHER result: one of its plugins is not reproducible.")));
        }
        return report(call, run, draft);
    }

    private static Report resume(Invocation call) {
        Budget more =
                Budget.of(call.arguments().get(MORE_EPISODES), call.arguments().get(MORE_STEPS));
        boolean given = more.episodes() != null || more.steps() != null;
        List<Setting> settings = call.arguments().settings();
        Run run = call.workbench().resume(call.run(), given ? more : null, settings, call.monitor());
        return report(call, run, call.session().draft().with(settings));
    }

    private static Report report(Invocation call, Run run, Draft display) {
        boolean finished = run.record().finished();
        var view = new RunView(call, run, display);
        return new Report(
                finished ? Status.OK : Status.INTERRUPTED,
                () -> {
                    run.record().warnings().forEach(call.console()::warn);
                    return view.json();
                },
                () -> {
                    view.summary();
                    call.console().note("");
                    call.console()
                            .note(
                                    finished
                                            ? "Saved as run " + run.id() + ". Next: '" + call.typed("show values")
                                                    + "' or '" + call.typed("evaluate") + "'."
                                            : "Stopped early, and kept as run " + run.id() + ". '"
                                                    + call.typed("resume") + "' finishes it.");
                });
    }

    private static Report reproduce(Invocation call) {
        Run run = call.run();
        Workbench.Reproduction again = call.workbench().reproduce(run, call.monitor());
        return new Report(
                again.identical() ? Status.OK : Status.FAILED,
                () -> Report.object(
                        "run", run.id(),
                        "identical", again.identical(),
                        "digest", again.digest(),
                        "recordedDigest", run.record().digest(),
                        "differingSeeds", again.differingSeeds()),
                () -> call.console()
                        .line(
                                again.identical()
                                        ? "Identical: run " + run.id() + " gives the digest " + again.digest()
                                                + " again."
                                        : "Different: run " + run.id() + " recorded the digest "
                                                + run.record().digest()
                                                + " and now gives " + again.digest() + ", in "
                                                + Figures.count(
                                                        again.differingSeeds().size(), "seed") + "."));
    }
}
