package renfort.shell.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import renfort.api.InputException;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.ExperimentFile;
import renfort.engine.experiment.Setting;
import renfort.engine.files.TextFiles;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.views.FigureOptions;
import renfort.engine.views.RendererHandle;
import renfort.engine.views.Renderers;
import renfort.shell.console.Console;
import renfort.shell.parsing.Arguments;
import renfort.shell.parsing.GlobalOptions;

/** One use of a command, and what it can reach. */
public record Invocation(Session session, GlobalOptions options, Arguments arguments, Monitor monitor) {
    public static final Parameter<String> OUT =
            Parameter.text("out", "", "also draw it in this file, such as figure.svg or figure.png");

    public Console console() {
        return session.console();
    }

    public Workbench workbench() {
        return new Workbench(session.catalog(), runs());
    }

    public RunStore runs() {
        return new RunStore(options.runs());
    }

    public Catalog catalog() {
        return session.catalog();
    }

    public Interruption interruption() {
        return monitor.interruption();
    }

    /** The value of one of the command's own options. */
    public <T> T get(Parameter<T> option) {
        return arguments.get(option);
    }

    public List<String> operands() {
        return arguments.operands();
    }

    /** Prints a line of the result. */
    public void line(String text) {
        console().line(text);
    }

    public void heading(String text) {
        console().heading(text);
    }

    /** Says something beside the result. */
    public void note(String text) {
        console().note(text);
    }

    public void warn(String text) {
        console().warn(text);
    }

    /** The run that the first operand names, or the last one. */
    public Run run() {
        return runs().find(arguments.operand().orElse(RunStore.LAST));
    }

    /** The experiment in the file given, else the session's, with the command's settings on top. */
    public Draft draft() {
        return draft(arguments.operand());
    }

    public Draft draft(Optional<String> experimentFile) {
        return base(experimentFile).edit(arguments.settings(), session.catalog(), monitor::note);
    }

    /** The settings that the command's own go on top of. */
    public Draft base(Optional<String> experimentFile) {
        experimentFile
                .filter(name ->
                        !Files.exists(path(name)) && !runs().matching(name).isEmpty())
                .ifPresent(name -> {
                    throw arguments.misuse("takes an experiment's file or its settings, and '" + name + "' is a run");
                });
        return experimentFile.map(file -> ExperimentFile.read(path(file))).orElse(session.draft());
    }

    public static Path path(String operand) {
        return Setting.path(Path.of(""), operand);
    }

    /** A command as the user would type it now. */
    public String typed(String command) {
        boolean elsewhere = !session.isPrompting() && !options.runs().equals(GlobalOptions.DEFAULT.runs());
        return (session.isPrompting() ? "" : "renfort ")
                + command
                + (elsewhere ? " --runs " + Setting.quote(options.runs().toString()) : "");
    }

    /** Refuses a bad {@link #OUT} before long work, and not after it. */
    public void checkOut() {
        String name = arguments.get(OUT);
        if (!name.isEmpty()) {
            Renderers.file(name, display(), session.catalog(), renderer -> {});
            OutputFile.claim(this, path(name), DrawnFiles.of(runs())::has);
        }
    }

    /** Writes scenes to the file that {@link #OUT} names. */
    public void save(Supplier<List<? extends Scene>> drawn) {
        String name = arguments.get(OUT);
        if (!name.isEmpty()) {
            List<Scene> scenes = styled(drawn.get());
            if (scenes.isEmpty()) {
                throw new InputException(
                        "out: there is no map or picture to draw; 'export' writes tables, and 'show curve' draws the learning");
            }
            write(name, renderer -> scenes.forEach(renderer::show));
        }
    }

    /** Draws in a file, with a renderer that writes its extension. */
    public void write(String name, Consumer<RendererHandle> drawing) {
        write(name, Renderers.file(name, display(), session.catalog(), drawing));
    }

    /** Writes a figure or a table, over nothing but an earlier one. */
    public void write(String name, byte[] drawn) {
        DrawnFiles drawings = DrawnFiles.of(runs());
        Path file = OutputFile.claim(
                this,
                path(name),
                old -> drawings.has(old)
                        || (Files.size(old) == drawn.length && Arrays.equals(Files.readAllBytes(old), drawn)));
        drawings.add(drawn);
        try {
            TextFiles.replace(file, drawn);
        } catch (IOException e) {
            throw OutputFile.failure(path(name), e);
        }
        console().note("Wrote " + name + ".");
    }

    /** The renderer's settings: the session's, with the command's on top. */
    public Draft display() {
        Draft own = Draft.of(arguments.settings()).without(key -> !Slot.RENDERER.owns(key));
        return session.draft().edit(own.settings(), catalog(), note -> {});
    }

    /** Shows scenes with the renderer that a draft chooses. */
    public void show(Draft draft, List<? extends Scene> scenes) {
        Renderers.show(draft, session.catalog(), console().screen(), styled(scenes));
    }

    /** As the options of a figure ask, if the command has them. */
    public List<Scene> styled(List<? extends Scene> scenes) {
        return (arguments.usage().options().containsAll(FigureOptions.PARAMETERS)
                        ? FigureOptions.of(arguments)
                        : FigureOptions.USUAL)
                .apply(scenes);
    }
}
