package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import renfort.api.CommandProvider;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginThread;
import renfort.engine.experiment.Setting;
import renfort.shell.parsing.Arguments;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Makes a command of a plugin. */
final class CommandFromPlugin {
    private CommandFromPlugin() {}

    static Command command(Plugin plugin) {
        List<Parameter<?>> own = plugin.parameters();
        String synopsis = own.isEmpty() ? "" : " " + own.get(0).name().toUpperCase(Locale.ROOT) + " [KEY=VALUE...]";
        Command command = Command.of(plugin.id() + synopsis, call -> run(plugin, call))
                .withSummary(plugin.summary())
                .withOptions(
                        Stream.concat(own.stream(), Stream.of(Invocation.OUT)).toArray(Parameter<?>[]::new));
        return own.isEmpty() ? command : command.withOperands(Usage.Any.FILE);
    }

    private static Report run(Plugin plugin, Invocation call) {
        Map<String, Setting> given = new HashMap<>(call.arguments().options());
        call.arguments().operand().ifPresent(value -> {
            String key = plugin.parameters().get(0).name();
            given.put(key, Setting.typed(key, value));
        });
        var settings = new Arguments(call.arguments().usage(), List.of(), List.of(), List.of(), given);
        var provider = (CommandProvider) plugin.provider();
        CommandProvider.Result result = PluginThread.call(
                () -> plugin.call("while running", () -> requireNonNull(provider.run(settings), "run() returned null")),
                call.interruption());
        if (result.data().get("warnings") instanceof List<?> warnings) {
            warnings.forEach(warning -> call.warn(String.valueOf(warning)));
        }
        call.save(() -> result.scenes().stream().limit(1).toList());
        return Report.of(result::data, () -> call.show(call.session().draft(), result.scenes()));
    }
}
