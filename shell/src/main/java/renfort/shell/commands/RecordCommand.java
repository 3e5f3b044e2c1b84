package renfort.shell.commands;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import renfort.api.setting.Parameter;
import renfort.engine.Workbench;
import renfort.engine.play.ReplayRecorder;
import renfort.engine.runs.RunStore;
import renfort.shell.console.NumberText;
import renfort.shell.language.Usage;
import renfort.shell.live.Playback;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Films a run's greedy play. */
final class RecordCommand {
    private static final Parameter<Integer> FRAMES =
            Parameter.integer("frames", 300, 1, 5000, "the most frames; a still shows the last");
    private static final Parameter<Boolean> VALUES = Parameter.flag("values", false, "also show the learned values");

    static final Command COMMAND = new Command(
            Usage.of(
                            "record",
                            "[RUN] FILE [SETTING...]",
                            "Save a run's greedy play as .gif, or its end as .png or .svg",
                            Usage.Any.RUN,
                            Usage.Any.FILE)
                    .withOptions(WatchCommands.EPISODES, WatchCommands.SPEED, FRAMES, VALUES, ShowCommand.SEED)
                    .withSettings(WatchCommands::isAllowed),
            RecordCommand::record);

    private RecordCommand() {}

    private static Report record(Invocation call) {
        List<String> operands = call.arguments().operands();
        call.arguments().required("a file");
        String name = operands.get(operands.size() - 1);
        Workbench.Replay replay = WatchCommands.replay(
                call, call.workbench().runs().find(operands.size() == 2 ? operands.get(0) : RunStore.LAST));
        var film = new ReplayRecorder(
                call.arguments().get(FRAMES),
                call.arguments().get(WatchCommands.EPISODES),
                call.arguments().get(WatchCommands.SPEED),
                match -> call.arguments().get(VALUES) ? List.of(match.overlay(replay.table())) : List.of(),
                match -> List.of(Playback.standing(match)));
        var frames = new AtomicInteger();
        call.write(
                name,
                stage -> frames.set(
                        film.shoot(replay.match(), stage, call.monitor().interruption())));
        boolean cut = !replay.match().isOver();
        return Report.of(() -> Report.object("path", name, "frames", frames.get(), "cut", cut), () -> {
            if (cut) {
                call.console()
                        .note("The episode was still going after " + NumberText.count(frames.get(), "frame")
                                + "; frames=N allows more.");
            }
        });
    }
}
