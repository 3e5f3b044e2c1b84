package renfort.shell.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import renfort.api.scene.Scene;
import renfort.engine.Monitor;
import renfort.engine.Workbench;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.ExperimentFile;
import renfort.engine.experiment.Setting;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.views.Display;
import renfort.shell.console.Console;
import renfort.shell.language.Arguments;
import renfort.shell.language.Options;
import renfort.shell.language.Words;

/** One use of a command, and what it can reach. */
public record Invocation(Session session, Options options, Arguments arguments, Monitor monitor) {
    Console console() {
        return session.console();
    }

    Workbench workbench() {
        return new Workbench(session.catalog(), new RunStore(options.runs()));
    }

    /** The run that the first operand names, or the last one. */
    Run run() {
        return workbench().runs().find(arguments.operand().orElse(RunStore.LAST));
    }

    /** The experiment in the file given, else the session's, with the command's settings on top. */
    Draft draft() {
        Draft base =
                arguments.operand().map(file -> ExperimentFile.read(path(file))).orElse(session.draft());
        return base.edit(arguments.settings(), session.catalog(), monitor::note);
    }

    static Path path(String operand) {
        return Setting.path(Path.of(""), operand);
    }

    /** A command as the user would type it now. */
    String typed(String command) {
        boolean elsewhere = !session.isPrompting() && !options.runs().equals(Options.DEFAULT.runs());
        return (session.isPrompting() ? "" : "renfort ")
                + command
                + (elsewhere ? " --runs " + Words.quote(options.runs().toString()) : "");
    }

    /** Shows scenes with the renderer that a draft chooses. */
    void show(Draft draft, List<? extends Scene> scenes) {
        Draft own = draft.without(key -> !Kind.ofSetting(key).equals(Optional.of(Kind.RENDERER)));
        Display.show(Experiment.resolve(own, session.catalog()), console().screen(), scenes);
    }
}
