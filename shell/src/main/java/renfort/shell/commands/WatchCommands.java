package renfort.shell.commands;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.play.Evaluator;
import renfort.engine.play.Playthrough;
import renfort.engine.play.Replay;
import renfort.engine.results.Evaluation;
import renfort.engine.runs.Run;
import renfort.engine.views.Renderers;
import renfort.shell.console.NumberText;
import renfort.shell.live.LiveDisplay;
import renfort.shell.live.Playback;
import renfort.shell.parsing.Usage;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands that show episodes as they happen. */
final class WatchCommands {
    static final Parameter<Integer> EPISODES = Parameter.integer("episodes", 1, 1, 1_000_000, "how many episodes");
    static final Parameter<Double> SPEED =
            Parameter.number("speed", 1, new Range(0.01, 1000), "times the world's own tempo");

    static final List<Command> COMMANDS = List.of(
            Command.of("watch [RUN] [SETTING...]", WatchCommands::watch)
                    .withSummary("See a run's greedy policy play")
                    .withOperands(Usage.Any.RUN)
                    .withOptions(EPISODES, SPEED, RunPart.SEED)
                    .withSettings(WatchCommands::isAllowed),
            Command.of("play [FILE] [SETTING...]", WatchCommands::play)
                    .withSummary("Play an episode yourself, at the keyboard")
                    .withOperands(Usage.Any.FILE)
                    .withOptions(SPEED)
                    .withAnySettings());

    private record Played(
            Evaluation player,
            @Nullable Evaluation agent,
            @Nullable String run) {}

    private WatchCommands() {}

    static boolean isAllowed(String key) {
        return Slot.RENDERER.owns(key) || EvaluateCommand.isChangeable(key);
    }

    static Replay replay(Invocation call, Run run) {
        List<Setting> changes = call.arguments().settings().stream()
                .filter(setting -> !Slot.RENDERER.owns(setting.key()))
                .toList();
        return call.workbench().replay(run, run.seed(call.get(RunPart.SEED)), changes, call.monitor());
    }

    private static Report watch(Invocation call) {
        try (Replay replay = replay(call, call.run())) {
            if (call.options().json()
                    && !Renderers.provider(Renderers.chosen(call.display(), call.catalog()))
                            .opensWindow()) {
                playUnseen(call, replay);
            } else {
                try (var display = new LiveDisplay(call, call.display())) {
                    playback(call, replay, display).watch(call.get(EPISODES));
                }
            }
            Evaluation score = replay.score();
            String line = "Episode " + replay.playthrough().episodeNumber() + ": " + Playback.caption(replay);
            return new Report(status(call), () -> score, () -> call.line(line));
        }
    }

    private static Playback playback(Invocation call, Replay replay, LiveDisplay display) {
        return new Playback(replay, display, call.get(SPEED), call.interruption());
    }

    /** Under --json, standard output holds the result alone. */
    private static void playUnseen(Invocation call, Replay replay) {
        Playthrough playthrough = replay.playthrough();
        while (!replay.isOver() || playthrough.episodeNumber() < call.get(EPISODES)) {
            call.interruption().check();
            if (replay.isOver()) {
                playthrough.begin();
            }
            playthrough.playGreedy();
        }
    }

    private static Report play(Invocation call) {
        Draft draft = call.draft();
        Experiment experiment = call.workbench().resolve(draft);
        long seed = experiment.get(RunSettings.SEED);
        // Unless a seed is asked for, each game has its own luck, in the world that the first seed trains in.
        long luck = draft.get(RunSettings.SEED.name()).isPresent() ? seed : new SecureRandom().nextLong();
        Evaluation yours;
        try (Replay replay = call.workbench().play(experiment, luck);
                var display = new LiveDisplay(call, draft)) {
            if (!display.hasKeys()) {
                throw new InputException("play needs a keyboard: run it in a terminal, or with renderer=window");
            }
            playback(call, replay, display).play();
            yours = replay.score();
        }
        Optional<Run> rival = status(call) == ExitStatus.OK ? call.runs().latestIn(experiment) : Optional.empty();
        Optional<Evaluation> theirs = rival.map(run -> call.workbench()
                .evaluate(run, run.seed(OptionalLong.empty()), Evaluator.EPISODES, List.of(), call.monitor())
                .evaluation());
        var played = new Played(yours, theirs.orElse(null), rival.map(Run::id).orElse(null));
        return new Report(status(call), () -> played, () -> {
            List<String> header = new ArrayList<>(List.of("", "return", "steps"));
            header.addAll(yours.measures().keySet());
            List<List<String>> rows = new ArrayList<>(List.of(header, row("You", yours)));
            theirs.ifPresent(agent -> rows.add(row("The agent, on average", agent)));
            call.console().table(rows);
            call.note(rival.map(run -> "The agent is that of run " + run.id() + ".")
                    .orElse("Train an agent in this world to see its score beside yours."));
        });
    }

    private static List<String> row(String who, Evaluation score) {
        Stream<Double> figures =
                Stream.concat(Stream.of(score.meanReturn(), score.meanLength()), score.measures().values().stream());
        return Stream.concat(Stream.of(who), figures.map(NumberText::value)).toList();
    }

    private static int status(Invocation call) {
        return call.interruption().requested() ? ExitStatus.INTERRUPTED : ExitStatus.OK;
    }
}
