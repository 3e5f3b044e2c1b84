package renfort.shell.commands;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.RunSettings;
import renfort.shell.console.Console;
import renfort.shell.language.GlobalOptions;
import renfort.shell.language.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands that explain. All that they print comes from declarations. */
final class HelpCommands {
    private static final String SETTINGS = "settings";

    static final List<Command> COMMANDS = List.of(
            new Command(
                    Usage.of("plugins", "", "List what is installed"),
                    call -> list(call, call.session().catalog().all())),
            new Command(
                    Usage.of("describe", "ID", "Explain a plugin and its parameters", Usage.Any.PLUGIN),
                    HelpCommands::describe),
            new Command(
                    Usage.of(
                                    "help",
                                    "[COMMAND|settings]",
                                    "Explain the commands, one of them, or the general settings",
                                    Usage.Any.COMMAND,
                                    new Usage.OneOf(List.of(SETTINGS)))
                            .withManyOperands()
                            .withSettings(key -> true),
                    HelpCommands::help),
            new Command(
                    Usage.of("version", "", "Print the version"),
                    call -> Report.of(
                            () -> new Version(
                                    Defaults.version(), Runtime.version().toString()),
                            () -> call.console()
                                    .line("Renfort " + Defaults.version() + ", on Java " + Runtime.version()))),
            new Command(Usage.of("exit", "", "Leave; so do quit and Ctrl-D"), call -> {
                call.session().exit();
                return Report.of(Map::of, () -> {});
            }));

    private record Version(String version, String java) {}

    private record PluginHelp(
            String id, Kind kind, String version, String source, String summary, List<ParameterHelp> parameters) {}

    private record ParameterHelp(String name, String default_, String type, String help) {}

    private record CommandHelp(String name, String usage, String summary, List<ParameterHelp> options) {}

    private HelpCommands() {}

    static Report list(Invocation call, List<Plugin> plugins) {
        return Report.of(
                () -> plugins.stream().map(HelpCommands::json).toList(),
                () -> call.console()
                        .table(plugins.stream()
                                .map(plugin -> List.of(
                                        plugin.kind().toString(),
                                        plugin.id(),
                                        plugin.summary() + (plugin.isBuiltIn() ? "" : " (" + plugin.source() + ")")))
                                .toList()));
    }

    private static PluginHelp json(Plugin plugin) {
        return new PluginHelp(
                plugin.id(),
                plugin.kind(),
                plugin.version(),
                plugin.source(),
                plugin.summary(),
                json(plugin.parameters()));
    }

    private static List<ParameterHelp> json(List<Parameter<?>> parameters) {
        return parameters.stream()
                .map(parameter -> new ParameterHelp(
                        parameter.name(),
                        parameter.defaultText(),
                        parameter.type().description(),
                        parameter.help()))
                .toList();
    }

    private static Report describe(Invocation call) {
        String id = call.arguments().required("a plugin's id");
        List<Plugin> found = call.session().catalog().named(id);
        return Report.of(
                () -> json(found.get(0)),
                () -> found.forEach(plugin -> {
                    call.console()
                            .heading(plugin.id() + " (" + plugin.kind() + ", " + plugin.version() + ", "
                                    + plugin.source() + ")");
                    call.console().line(plugin.summary() + ".");
                    parameters(call.console(), plugin.parameters());
                }));
    }

    private static void parameters(Console console, List<Parameter<?>> parameters) {
        if (!parameters.isEmpty()) {
            console.line("");
        }
        console.table(parameters.stream()
                .flatMap(parameter -> Stream.of(
                        List.of(parameter.name(), parameter.help()),
                        List.of(
                                "",
                                "(" + parameter.type().description()
                                        + (parameter.defaultText().isEmpty()
                                                ? ""
                                                : "; default " + parameter.defaultText())
                                        + ")")))
                .toList());
    }

    private static Report help(Invocation call) {
        Console console = call.console();
        Optional<String> topic = call.arguments().operand();
        if (topic.isEmpty()) {
            return Report.of(
                    () -> Command.all(call.session().catalog()).stream()
                            .map(command -> json(command.usage()))
                            .toList(),
                    () -> overview(call));
        } else if (topic.get().equalsIgnoreCase(SETTINGS)) {
            return Report.of(() -> json(RunSettings.ALL), () -> {
                console.heading("Settings of every experiment");
                console.line(
                        "Besides env, learner, explorer, renderer and their parameters, which 'describe ID' explains.");
                parameters(console, RunSettings.ALL);
                console.line("");
                console.line(
                        "Schedules: linear(from, to, over=N or N%), geometric(from, ratio), harmonic(from, power=1),"
                                + " logarithmic(from). Each also takes every=N, floor=X and per=episode|step|visit.");
            });
        } else if (Command.find(call.arguments().operands(), call.session()).isEmpty()
                && call.session().catalog().all().stream()
                        .anyMatch(plugin -> plugin.id().equalsIgnoreCase(topic.get()))) {
            return describe(call);
        }
        List<Usage> family = Command.all(call.session().catalog()).stream()
                .map(Command::usage)
                .filter(each -> each.name().startsWith(topic.get() + " "))
                .toList();
        if (!family.isEmpty()
                && Command.find(call.arguments().operands(), call.session()).isEmpty()) {
            return Report.of(
                    () -> family.stream().map(HelpCommands::json).toList(),
                    () -> console.table(family.stream()
                            .map(each -> List.of(each.line(), each.summary()))
                            .toList()));
        }
        Usage usage =
                Command.starting(call.arguments().operands(), call.session()).usage();
        return Report.of(() -> json(usage), () -> {
            console.heading(usage.line());
            console.line(usage.summary() + ".");
            parameters(console, usage.options());
            if (!family.isEmpty() && call.arguments().operands().size() == 1) {
                console.line("");
                console.table(family.stream()
                        .map(each -> List.of(each.line(), each.summary()))
                        .toList());
            }
            if (usage.operands().contains(Usage.Any.RUN)) {
                console.line("");
                console.line(
                        "RUN is a run's id, its start, its last six characters, its name, or 'last', which is the default.");
            }
            if (usage.synopsis().contains("SETTING")) {
                console.line("");
                console.line("A SETTING is KEY=VALUE, for this command only; 'help settings' lists them.");
            }
        });
    }

    private static CommandHelp json(Usage usage) {
        return new CommandHelp(usage.name(), usage.line(), usage.summary(), json(usage.options()));
    }

    private static void overview(Invocation call) {
        Console console = call.console();
        console.heading("Commands");
        console.table(Command.all(call.session().catalog()).stream()
                .map(command -> List.of(command.usage().name(), command.usage().summary()))
                .toList());
        console.line("");
        console.heading("Options of every command");
        console.table(GlobalOptions.HELP.stream()
                .map(option -> List.of(option.get(0) + " " + option.get(1), option.get(2)))
                .toList());
        console.line("");
        console.line("'help COMMAND' tells more. A first session"
                + (call.session().isPrompting() ? ":" : ", after typing 'renfort':"));
        console.table(Defaults.firstSteps().stream().map(List::of).toList());
    }
}
