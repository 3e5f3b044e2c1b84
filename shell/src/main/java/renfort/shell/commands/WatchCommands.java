package renfort.shell.commands;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.engine.Workbench;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.play.Evaluator;
import renfort.engine.results.Evaluation;
import renfort.engine.runs.Run;
import renfort.engine.tabular.TabularPlaythrough;
import renfort.engine.views.Renderers;
import renfort.engine.world.World;
import renfort.shell.console.NumberText;
import renfort.shell.language.Usage;
import renfort.shell.live.LiveDisplay;
import renfort.shell.live.Playback;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands that show episodes as they happen. */
final class WatchCommands {
    static final Parameter<Integer> EPISODES = Parameter.integer("episodes", 1, 1, 1_000_000, "how many episodes");
    static final Parameter<Double> SPEED =
            Parameter.number("speed", 1, new Range(0.01, 1000), "times the world's own tempo");

    static final List<Command> COMMANDS = List.of(
            new Command(
                    Usage.of("watch", "[RUN] [SETTING...]", "See a run's greedy policy play", Usage.Any.RUN)
                            .withOptions(EPISODES, SPEED, ShowCommand.SEED)
                            .withSettings(WatchCommands::isAllowed),
                    WatchCommands::watch),
            new Command(
                    Usage.of("play", "[FILE] [SETTING...]", "Play an episode yourself, at the keyboard", Usage.Any.FILE)
                            .withOptions(SPEED)
                            .withSettings(key -> true),
                    WatchCommands::play));

    private WatchCommands() {}

    static boolean isAllowed(String key) {
        return Slot.RENDERER.owns(key) || EvaluateCommand.isChangeable(key);
    }

    static Workbench.Replay replay(Invocation call, Run run) {
        List<Setting> changes = call.arguments().settings().stream()
                .filter(setting -> !Slot.RENDERER.owns(setting.key()))
                .toList();
        return call.workbench().replay(run, run.seed(call.arguments().get(ShowCommand.SEED)), changes, call.monitor());
    }

    private static Report watch(Invocation call) {
        Workbench.Replay replay = replay(call, call.run());
        if (call.options().json()
                && !Renderers.provider(
                                Renderers.chosen(call.display(), call.session().catalog()))
                        .opensWindow()) {
            playUnseen(call, replay.match());
        } else {
            try (var theatre = new LiveDisplay(call, call.display())) {
                new Playback(
                                replay.match(),
                                theatre,
                                call.arguments().get(SPEED),
                                call.monitor().interruption())
                        .watch(replay.table(), call.arguments().get(EPISODES));
            }
        }
        return new Report(
                status(call),
                replay.match()::score,
                () -> call.console()
                        .line("Episode " + replay.match().episodeNumber() + ": " + Playback.standing(replay.match())));
    }

    /** Under --json, standard output holds the result alone. */
    private static void playUnseen(Invocation call, TabularPlaythrough match) {
        while (!match.isOver() || match.episodeNumber() < call.arguments().get(EPISODES)) {
            call.monitor().interruption().check();
            if (match.isOver()) {
                match.begin();
            }
            match.playGreedy();
        }
    }

    private static Report play(Invocation call) {
        Draft draft = call.draft();
        Experiment experiment = call.workbench().resolve(draft);
        long seed = experiment.get(RunSettings.SEED);
        // Unless a seed is asked for, each game has its own luck, in the world that the first seed trains in.
        long luck = draft.get(RunSettings.SEED.name()).isPresent() ? seed : new SecureRandom().nextLong();
        var match = new TabularPlaythrough(experiment, World.build(experiment, seed), null, luck);
        try (var theatre = new LiveDisplay(call, draft)) {
            if (!theatre.hasKeys()) {
                throw new InputException("play needs a keyboard: run it in a terminal, or with renderer=window");
            }
            new Playback(
                            match,
                            theatre,
                            call.arguments().get(SPEED),
                            call.monitor().interruption())
                    .play();
        }
        Evaluation yours = match.score();
        Optional<Run> rival =
                status(call) == ExitStatus.OK ? call.workbench().runs().latestIn(experiment) : Optional.empty();
        Optional<Evaluation> theirs = rival.map(run -> call.workbench()
                .evaluate(run, run.seed(OptionalLong.empty()), Evaluator.EPISODES, List.of(), call.monitor())
                .evaluation());
        return new Report(
                status(call),
                () -> Report.object(
                        "player",
                        yours,
                        "agent",
                        theirs.orElse(null),
                        "run",
                        rival.map(Run::id).orElse(null)),
                () -> {
                    List<List<String>> rows = new ArrayList<>(List.of(
                            Stream.concat(Stream.of("", "return", "steps"), yours.measures().keySet().stream())
                                    .toList(),
                            row("You", yours)));
                    theirs.ifPresent(agent -> rows.add(row("The agent, on average", agent)));
                    call.console().table(rows);
                    call.console()
                            .note(rival.map(run -> "The agent is that of run " + run.id() + ".")
                                    .orElse("Train an agent in this world to see its score beside yours."));
                });
    }

    private static List<String> row(String who, Evaluation score) {
        Stream<Double> figures = Stream.concat(
                Stream.of(score.meanReturn(), (double) score.steps() / (double) score.episodes()),
                score.measures().values().stream());
        return Stream.concat(Stream.of(who), figures.map(NumberText::value)).toList();
    }

    private static int status(Invocation call) {
        return call.monitor().interruption().requested() ? ExitStatus.INTERRUPTED : ExitStatus.OK;
    }
}
