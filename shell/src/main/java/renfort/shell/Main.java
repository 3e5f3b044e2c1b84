package renfort.shell;

import java.util.List;
import renfort.shell.console.Console;
import renfort.shell.session.ExitStatus;

/** Runs one command, a script from standard input, or the prompt. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var console = Console.system();
        // What a plugin prints must not end up in JSON or CSV.
        System.setOut(System.err);
        var shell = new Shell(console);
        Runtime.getRuntime().addShutdownHook(new Thread(shell.stopper()::onShutdown));
        int status = shell.start(List.of(arguments), () -> {
            if (console.isInteractive()) {
                new Prompt(shell).run();
                return ExitStatus.OK;
            }
            return shell.runStandardInput();
        });
        console.out().flush();
        System.exit(status);
    }
}
