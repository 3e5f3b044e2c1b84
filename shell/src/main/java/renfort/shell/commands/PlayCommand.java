package renfort.shell.commands;

import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.engine.Matches;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.play.Evaluator;
import renfort.engine.play.Replay;
import renfort.engine.results.Evaluation;
import renfort.engine.runs.RunStore;
import renfort.shell.console.NumberText;
import renfort.shell.live.LiveDisplay;
import renfort.shell.live.Playback;
import renfort.shell.parsing.Usage;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Gives a person the keyboard for one episode: alone, or against a run. */
final class PlayCommand {
    private static final Parameter<String> SIDE =
            Parameter.text("side", "", "the player that you are, in a world of several; by default, any");

    static final Command COMMAND = Command.of("play [FILE|RUN] [SETTING...]", PlayCommand::play)
            .withSummary("Play an episode yourself, alone or against a run")
            .withOperands(Usage.Any.FILE, Usage.Any.RUN)
            .withOptions(WatchCommand.SPEED, SIDE)
            .withAnySettings();

    private record Played(
            Evaluation player,
            @Nullable String side,
            @Nullable Evaluation agent,
            @Nullable String run) {}

    private PlayCommand() {}

    private static Report play(Invocation call) {
        if (call.operands().size() > 1) {
            throw call.arguments().misuse("did not expect '" + call.operands().get(1) + "'");
        }
        // With no world at hand, it is that of the last run, as for 'watch'.
        boolean worldless = call.operands().isEmpty()
                && call.base(Optional.empty())
                        .with(call.arguments().settings())
                        .get(Slot.ENVIRONMENT.key())
                        .isEmpty();
        Optional<Matches.Named> named = (worldless
                        ? Optional.of(RunStore.LAST)
                        : call.arguments().operand())
                .filter(word -> RunStore.isPath(word)
                        ? !Files.isRegularFile(Invocation.path(word))
                        : !Files.exists(Invocation.path(word))
                                && !call.runs().matching(word.split(":", 2)[0]).isEmpty())
                .map(word -> Matches.Named.find(call.runs(), word));
        Draft given = named.isPresent() ? call.display().with(call.arguments().settings()) : call.draft();
        // Unless a seed is asked for, each game has its own luck, in the world that the first seed trains in.
        long luck = given.get(RunSettings.SEED.name())
                .map(seed -> (long) seed.read(RunSettings.SEED))
                .orElseGet(new SecureRandom()::nextLong);
        var matches = new Matches(call.workbench());
        String side = call.get(SIDE);
        Draft draft = named.map(run -> matches.facing(run, side, luck, call.monitor())
                        .with(call.arguments().settings()))
                .orElseGet(() -> side.isEmpty() ? given : matches.leaving(given, side));
        Experiment experiment = call.workbench().resolve(draft);
        try (Replay replay = call.workbench().play(experiment, luck)) {
            try (var display = new LiveDisplay(call, given)) {
                if (!display.hasKeys()) {
                    throw new InputException("play needs a keyboard: run it in a terminal, or with renderer=window");
                }
                new Playback(replay, display, call.get(WatchCommand.SPEED), call.interruption()).play();
            }
            return replay.playthrough().side().isPresent()
                    ? result(call, replay)
                    : beside(call, replay.score(), named, experiment);
        }
    }

    /** The screen that showed the end of a game is gone by now, so that is shown again. */
    private static Report result(Invocation call, Replay replay) {
        var played = new Played(replay.score(), replay.playthrough().side().orElseThrow(), null, null);
        List<Scene> end = replay.scenes(1, false, false);
        String caption = Playback.caption(replay);
        return new Report(WatchCommand.status(call), () -> played, () -> {
            call.show(Draft.EMPTY, end);
            call.line("You: " + caption);
        });
    }

    private static Report beside(
            Invocation call, Evaluation yours, Optional<Matches.Named> named, Experiment experiment) {
        int status = WatchCommand.status(call);
        Optional<Matches.Named> rival = named.filter(any ->
                        call.arguments().settings().stream().map(Setting::key).noneMatch(Slot::isOfWorld))
                .or(() -> call.runs()
                        .latestIn(experiment)
                        .map(run -> new Matches.Named(run, run.seed(OptionalLong.empty()))))
                .filter(any -> status == ExitStatus.OK);
        Optional<Evaluation> theirs = rival.map(agent -> call.workbench()
                .evaluate(agent.run(), agent.seed(), Evaluator.EPISODES, List.of(), call.monitor())
                .evaluation());
        var played = new Played(
                yours,
                null,
                theirs.orElse(null),
                rival.map(agent -> agent.run().id()).orElse(null));
        return new Report(status, () -> played, () -> {
            List<String> header = new ArrayList<>(List.of("", "return", "steps"));
            header.addAll(yours.measures().keySet());
            List<List<String>> rows = new ArrayList<>(List.of(header, row("You", yours)));
            theirs.ifPresent(agent -> rows.add(row("The agent, on average", agent)));
            call.console().table(rows);
            call.note(
                    rival.map(agent -> "The agent is that of run " + agent.run().id() + ".")
                            .orElse("Train an agent in this world to see its score beside yours."));
        });
    }

    private static List<String> row(String who, Evaluation score) {
        Stream<Double> figures =
                Stream.concat(Stream.of(score.meanReturn(), score.meanLength()), score.measures().values().stream());
        return Stream.concat(Stream.of(who), figures.map(NumberText::value)).toList();
    }
}
