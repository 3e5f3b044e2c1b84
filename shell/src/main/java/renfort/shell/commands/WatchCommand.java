package renfort.shell.commands;

import java.util.List;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Setting;
import renfort.engine.play.Playthrough;
import renfort.engine.play.Replay;
import renfort.engine.results.Evaluation;
import renfort.engine.runs.Run;
import renfort.engine.views.Renderers;
import renfort.shell.live.LiveDisplay;
import renfort.shell.live.Playback;
import renfort.shell.parsing.Usage;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Shows a run's episodes as they happen. */
final class WatchCommand {
    static final Parameter<Integer> EPISODES = Parameter.integer("episodes", 1, 1, 1_000_000, "how many episodes");
    static final Parameter<Double> SPEED =
            Parameter.number("speed", 1, new Range(0.01, 1000), "times the world's own tempo");

    static final Command COMMAND = Command.of("watch [RUN] [SETTING...]", WatchCommand::watch)
            .withSummary("See a run's greedy policy play")
            .withOperands(Usage.Any.RUN)
            .withOptions(EPISODES, SPEED, RunPart.SEED)
            .withSettings(WatchCommand::isAllowed);

    private WatchCommand() {}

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
                    new Playback(replay, display, call.get(SPEED), call.interruption()).watch(call.get(EPISODES));
                }
            }
            Evaluation score = replay.score();
            String line = "Episode " + replay.playthrough().episodeNumber() + ": " + Playback.caption(replay);
            return new Report(status(call), () -> score, () -> call.line(line));
        }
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

    static int status(Invocation call) {
        return call.interruption().requested() ? ExitStatus.INTERRUPTED : ExitStatus.OK;
    }
}
