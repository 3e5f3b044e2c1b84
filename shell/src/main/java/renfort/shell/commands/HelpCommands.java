package renfort.shell.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.RunSettings;
import renfort.engine.views.FigureOptions;
import renfort.shell.console.Console;
import renfort.shell.parsing.GlobalOptions;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands that explain. All that they print comes from declarations. */
final class HelpCommands {
    private static final String SETTINGS = "settings";
    private static final String FIGURES = "figures";
    private static final String ALL = "all";

    static final List<Command> COMMANDS = List.of(
            Command.of("plugins", call -> list(call, call.catalog().all())).withSummary("List what is installed"),
            Command.of("describe ID", HelpCommands::describe)
                    .withSummary("Explain a plugin and its parameters")
                    .withOperands(Usage.Any.PLUGIN),
            Command.of("help [COMMAND|all|settings|figures]", HelpCommands::help)
                    .withSummary("Explain the commands, one of them, the general settings, or the options of figures")
                    .withOperands(Usage.Any.COMMAND, new Usage.OneOf(List.of(ALL, SETTINGS, FIGURES)))
                    .withManyOperands()
                    .withAnySettings(),
            Command.of("version", HelpCommands::version).withSummary("Print the version"),
            Command.of("exit", HelpCommands::exit).withSummary("Leave; so do quit and Ctrl-D"));

    private record Version(String version, String java) {}

    private record PluginHelp(
            String id, Kind kind, String version, String source, String summary, List<ParameterHelp> parameters) {}

    private record ParameterHelp(String name, String default_, String type, String help) {}

    private record CommandHelp(String name, String usage, String summary, List<ParameterHelp> options) {}

    private HelpCommands() {}

    private static Report version(Invocation call) {
        var own = new Version(Defaults.version(), Runtime.version().toString());
        return Report.of(() -> own, () -> call.line("Renfort " + own.version + ", on Java " + own.java));
    }

    private static Report exit(Invocation call) {
        call.session().exit();
        return Report.of(Map::of, () -> {});
    }

    static Report list(Invocation call, List<Plugin> plugins) {
        return Report.of(
                () -> plugins.stream().map(HelpCommands::json).toList(),
                () -> call.console().table(plugins, HelpCommands::row));
    }

    private static List<String> row(Plugin plugin) {
        String source = plugin.isBuiltIn() ? "" : " (" + plugin.source() + ")";
        return List.of(plugin.kind().toString(), plugin.id(), plugin.summary() + source);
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
        List<Plugin> found = call.catalog().named(id);
        return Report.of(
                () -> json(found.get(0)),
                () -> found.forEach(plugin -> {
                    call.heading(plugin.id() + " (" + plugin.kind() + ", " + plugin.version() + ", " + plugin.source()
                            + ")");
                    call.line(plugin.summary() + ".");
                    parameters(call.console(), plugin.parameters());
                }));
    }

    private static void parameters(Console console, List<Parameter<?>> parameters) {
        if (!parameters.isEmpty()) {
            console.line("");
        }
        List<List<String>> rows = new ArrayList<>();
        for (ParameterHelp each : json(parameters)) {
            rows.add(List.of(each.name, each.help));
            rows.add(
                    List.of("", "(" + each.type + (each.default_.isEmpty() ? "" : "; default " + each.default_) + ")"));
        }
        console.table(rows);
    }

    private static Report help(Invocation call) {
        Console console = call.console();
        List<Usage> all =
                CommandList.all(call.catalog()).stream().map(Command::usage).toList();
        String topic = call.arguments().operand().orElse("");
        if (call.operands().isEmpty() || topic.equalsIgnoreCase(ALL)) {
            return Report.of(
                    () -> all.stream().map(HelpCommands::json).toList(),
                    topic.isEmpty() ? () -> overview(call, all) : () -> everything(console, all));
        } else if (topic.equalsIgnoreCase(FIGURES)) {
            return Report.of(() -> json(FigureOptions.PARAMETERS), () -> {
                console.heading("Options of every figure");
                parameters(console, FigureOptions.PARAMETERS);
            });
        } else if (topic.equalsIgnoreCase(SETTINGS)) {
            return Report.of(() -> json(RunSettings.ALL), () -> settings(console));
        }
        boolean isCommand = CommandList.find(call.operands(), call.session()).isPresent();
        List<Usage> family =
                all.stream().filter(each -> each.name().startsWith(topic + " ")).toList();
        Runnable listFamily = () -> console.table(family, each -> List.of(each.line(), each.summary()));
        if (!isCommand
                && call.catalog().all().stream().anyMatch(plugin -> plugin.id().equalsIgnoreCase(topic))) {
            return describe(call);
        } else if (!isCommand && !family.isEmpty()) {
            return Report.of(() -> family.stream().map(HelpCommands::json).toList(), listFamily);
        }
        if (!isCommand && Spelling.meant(topic, List.of(SETTINGS, FIGURES)).isPresent()) {
            throw Spelling.unknown("topic", topic, List.of(ALL, SETTINGS, FIGURES));
        }
        Usage usage = CommandList.starting(call.operands(), call.session()).usage();
        return Report.of(() -> json(usage), () -> {
            console.heading(usage.line());
            console.line(usage.summary() + ".");
            parameters(console, ownOptions(usage));
            if (ownOptions(usage).size() < usage.options().size()) {
                console.paragraph("Its figures take a title, labels, ranges and more; 'help figures' lists them.");
            }
            if (!family.isEmpty() && call.operands().size() == 1) {
                console.line("");
                listFamily.run();
            }
            if (usage.operands().contains(Usage.Any.RUN)) {
                console.paragraph(
                        "RUN is a run's id, its start, its last six characters, its name, a path to it, or 'last', which is the default.");
            }
            if (usage.synopsis().contains("SETTING")) {
                console.paragraph("A SETTING is KEY=VALUE, for this command only; 'help settings' lists them.");
            }
        });
    }

    private static void settings(Console console) {
        console.heading("Settings of every experiment");
        console.line("Besides env, learner, explorer, renderer and their parameters, which 'describe ID' explains.");
        parameters(console, RunSettings.ALL);
        console.paragraph(
                "With several players: env.opponent=random|self|RUN; PLAYER.learner and PLAYER.explorer, with their parameters; PLAYER.policy=random|RUN.");
        console.paragraph("Schedules: linear(from, to, over=N or N%), geometric(from, ratio), harmonic(from, power=1),"
                + " logarithmic(from). Each also takes every=N, floor=X and per=episode|step|visit.");
    }

    private static CommandHelp json(Usage usage) {
        return new CommandHelp(usage.name(), usage.line(), usage.summary(), json(ownOptions(usage)));
    }

    private static List<Parameter<?>> ownOptions(Usage usage) {
        boolean draws = usage.options().containsAll(FigureOptions.PARAMETERS);
        return usage.options().stream()
                .filter(option -> !draws || !FigureOptions.PARAMETERS.contains(option))
                .toList();
    }

    /** The first word of each name, which fits a small screen. Launchers alone call a task. */
    private static void overview(Invocation call, List<Usage> all) {
        Console console = call.console();
        Map<String, List<Usage>> tasks = new LinkedHashMap<>();
        CommandList.byTask()
                .forEach((task, commands) ->
                        tasks.put(task, commands.stream().map(Command::usage).toList()));
        tasks.put(
                "By plugins",
                all.subList(tasks.values().stream().mapToInt(List::size).sum(), all.size()));
        console.heading("Commands");
        console.table(
                tasks.entrySet().stream()
                        .filter(task -> !task.getValue().isEmpty())
                        .toList(),
                task -> List.of(
                        task.getKey(),
                        task.getValue().stream()
                                .map(usage -> usage.name().split(" ", 2)[0])
                                .filter(name -> !name.equals(SweepRunner.TASK))
                                .distinct()
                                .collect(Collectors.joining("  "))));
        console.paragraph("'help COMMAND' tells more; so do 'help all', 'help settings' and 'help figures'.");
        console.line("Every command takes --json, --force, --runs DIR and --plugins DIR.");
        console.paragraph("A first session" + (call.session().isPrompting() ? ":" : ", after typing 'renfort':"));
        console.list(Defaults.firstSteps());
    }

    private static void everything(Console console, List<Usage> all) {
        console.heading("Commands");
        console.table(all, usage -> List.of(usage.name(), usage.summary()));
        console.line("");
        console.heading("Options of every command");
        console.table(GlobalOptions.HELP, option -> List.of(option.get(0) + " " + option.get(1), option.get(2)));
    }
}
