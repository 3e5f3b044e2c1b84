package renfort.shell.commands;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import renfort.api.setting.Parameter;
import renfort.engine.play.Replay;
import renfort.engine.play.ReplayRecorder;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.shell.console.NumberText;
import renfort.shell.live.Playback;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Films a run's greedy play. */
final class RecordCommand {
    private static final Parameter<Integer> FRAMES =
            Parameter.integer("frames", 300, 1, 5000, "the most frames; a still shows the last");
    private static final Parameter<Boolean> VALUES = Parameter.flag("values", false, "also show the learned values");

    private static final Parameter<Boolean> PERCEPTION =
            Parameter.flag("perception", false, "also show what the agent perceives");

    static final Command COMMAND = Command.of("record [RUN] FILE [SETTING...]", RecordCommand::record)
            .withSummary("Save a run's greedy play as .gif, or its end as .png or .svg")
            .withOperands(Usage.Any.RUN, Usage.Any.FILE)
            .withOptions(WatchCommand.EPISODES, WatchCommand.SPEED, FRAMES, VALUES, PERCEPTION, RunPart.SEED)
            .withSettings(WatchCommand::isAllowed);

    private record Recorded(String path, int frames, boolean cut) {}

    private RecordCommand() {}

    private static Report record(Invocation call) {
        List<String> operands = call.operands();
        call.arguments().required("a file");
        String name = operands.get(operands.size() - 1);
        Run run = call.runs().find(operands.size() == 2 ? operands.get(0) : RunStore.LAST);
        var recorder = new ReplayRecorder(
                call.get(FRAMES),
                call.get(WatchCommand.EPISODES),
                call.get(WatchCommand.SPEED),
                call.get(PERCEPTION),
                call.get(VALUES),
                replay -> List.of(Playback.caption(replay)));
        var frames = new AtomicInteger();
        try (Replay replay = WatchCommand.replay(call, run)) {
            call.write(name, renderer -> frames.set(recorder.record(replay, renderer, call.interruption())));
            var recorded = new Recorded(name, frames.get(), !replay.isOver());
            return Report.of(() -> recorded, () -> {
                if (recorded.cut) {
                    call.note("The episode was still going after " + NumberText.count(recorded.frames, "frame")
                            + "; frames=N allows more.");
                }
            });
        }
    }
}
