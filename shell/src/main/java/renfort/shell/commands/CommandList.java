package renfort.shell.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.Setting;
import renfort.shell.parsing.Arguments;
import renfort.shell.session.Session;

/** Every command. A new one of the shell's own is added here. */
public final class CommandList {
    private CommandList() {}

    /** The shell's own, in the order that help lists them, then those of plugins. */
    public static List<Command> all(Catalog catalog) {
        return Stream.concat(own().stream(), catalog.of(Kind.COMMAND).stream().map(CommandFromPlugin::command))
                .toList();
    }

    /** The shell's own, by what users come to do. */
    static Map<String, List<Command>> byTask() {
        Map<String, List<Command>> tasks = new LinkedHashMap<>();
        tasks.put("Set up", join(SettingCommands.COMMANDS, SaveLoadCommands.COMMANDS));
        tasks.put(
                "Learn",
                join(
                        TrainCommands.COMMANDS,
                        List.of(
                                ReproduceCommand.COMMAND,
                                ImportCommand.COMMAND,
                                StepCommand.COMMAND,
                                EvaluateCommand.COMMAND)));
        tasks.put("Analyse", List.of(SolveCommand.COMMAND, AuditCommand.COMMAND, AdviseCommand.COMMAND));
        tasks.put(
                "Compare",
                join(
                        SweepCommands.COMMANDS,
                        List.of(TuneCommand.COMMAND, CompareCommand.COMMAND, StudyCommand.COMMAND)));
        tasks.put("Results", join(RunsCommands.COMMANDS, List.of(ShowCommand.COMMAND, ExportCommand.COMMAND)));
        tasks.put(
                "Play",
                List.of(
                        WatchCommand.COMMAND,
                        PlayCommand.COMMAND,
                        RecordCommand.COMMAND,
                        VersusCommand.COMMAND,
                        GtpCommand.COMMAND));
        tasks.put("Present", join(SiteCommands.COMMANDS, List.of(ReviewCommand.COMMAND)));
        tasks.put("Extend", join(PluginCommands.COMMANDS, BundleCommands.COMMANDS));
        tasks.put("Look up", HelpCommands.COMMANDS);
        return tasks;
    }

    private static List<Command> join(List<Command> some, List<Command> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    private static List<Command> own() {
        return byTask().values().stream().flatMap(List::stream).toList();
    }

    /** The command whose name, of one word or two, starts these words. */
    public static Optional<Command> find(List<String> words, Session session) {
        String typed = String.join(" ", words).toLowerCase(Locale.ROOT).replaceFirst("^quit$", "exit") + " ";
        Predicate<Command> named = command -> typed.startsWith(command.usage().name() + " ");
        // Plugins are loaded only for a command that needs them.
        return own().stream()
                .filter(named)
                .findFirst()
                .or(() -> all(session.catalog()).stream().filter(named).findFirst());
    }

    /** The command that starts these words, or a refusal that names the nearest. */
    public static Command starting(List<String> words, Session session) {
        return find(words, session).orElseThrow(() -> {
            String first = words.get(0);
            if (Arguments.isSetting(first)) {
                return new InputException("a setting needs a command, as in: set " + Setting.quote(first));
            }
            List<String> names = all(session.catalog()).stream()
                    .map(command -> command.usage().name())
                    .toList();
            List<String> family =
                    names.stream().filter(name -> name.startsWith(first + " ")).toList();
            return family.isEmpty()
                    ? new InputException(Spelling.meant(first, names)
                                    .map(name -> "unknown command '" + first + "'; did you mean '" + name + "'?")
                                    .orElse("unknown command '" + first + "'.")
                            + " 'help' lists them.")
                    : Spelling.unknown(
                            "command", String.join(" ", words.subList(0, Math.min(2, words.size()))), family);
        });
    }
}
