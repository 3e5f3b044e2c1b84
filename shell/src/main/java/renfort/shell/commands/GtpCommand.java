package renfort.shell.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Scanner;
import renfort.api.InputException;
import renfort.engine.Matches;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.PluginThread;
import renfort.engine.games.Gtp;
import renfort.engine.runs.Run;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Lets a program that speaks the Go Text Protocol play a run, on standard input and output. */
final class GtpCommand {

    static final Command COMMAND = Command.of("gtp [RUN] [SETTING...]", GtpCommand::run)
            .withSummary("Play a run of Go through the Go Text Protocol")
            .withOperands(Usage.Any.RUN)
            .withOptions(RunPart.SEED)
            .withSettings(Defaults::changesOnlyPlay);

    private record Served(String run, long commands) {}

    private GtpCommand() {}

    private static Report run(Invocation call) {
        if (call.session().isReadingInput()) {
            throw new InputException(
                    "gtp needs standard input for itself: have your Go program start 'renfort gtp RUN'");
        }
        Run run = call.run();
        long commands = 0;

        // A carriage return ends no line of the protocol.
        Scanner in = new Scanner(System.in, UTF_8).useDelimiter("\n");
        try (Gtp gtp = new Matches(call.workbench())
                .gtp(run, run.seed(call.get(RunPart.SEED)), call.arguments().settings(), call.monitor())) {
            while (!gtp.isOver() && !call.console().isCutOff() && hasLine(in, call)) {
                String response = gtp.answer(in.next());
                commands += response.isEmpty() ? 0 : 1;
                call.console().out().print(response);
                call.console().flush();
            }
        }
        var served = new Served(run.id(), commands);
        return Report.of(() -> served, () -> {});
    }

    /** A read cannot be interrupted, so it waits on a thread that Ctrl-C can leave behind. */
    private static boolean hasLine(Scanner in, Invocation call) {
        return PluginThread.call(in::hasNext, call.interruption());
    }
}
