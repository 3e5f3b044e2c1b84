package renfort.shell.session;

import java.nio.file.Path;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Draft;
import renfort.shell.console.Console;
import renfort.shell.installation.Installation;
import renfort.shell.parsing.GlobalOptions;

/** What lasts from one command to the next. */
public interface Session {
    Console console();

    /** The plugins as they were when this command first asked. */
    Catalog catalog();

    Installation installation();

    /** The experiment being composed. */
    Draft draft();

    void setDraft(Draft draft);

    SteppedTraining stepping();

    /** Whether commands come from the prompt. */
    boolean isPrompting();

    /** Runs a script's commands up to the first failure. */
    Report source(Path script, GlobalOptions options);

    /** Ends the prompt, or the script. */
    void exit();
}
