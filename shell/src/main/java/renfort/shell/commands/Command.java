package renfort.shell.commands;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Spelling;
import renfort.shell.language.Arguments;
import renfort.shell.language.Usage;
import renfort.shell.language.Words;

/** A command: the same at the prompt, on the command line and in a script. */
public record Command(Usage usage, Function<Invocation, Report> action) {
    /** All of them, in the order that help lists them. */
    public static List<Command> all() {
        return Stream.of(
                        Composing.COMMANDS,
                        Filing.COMMANDS,
                        Train.COMMANDS,
                        List.of(Evaluate.COMMAND, Solve.COMMAND),
                        Browsing.COMMANDS,
                        Reference.COMMANDS)
                .flatMap(List::stream)
                .toList();
    }

    public static Optional<Command> find(String name) {
        String usual = name.equalsIgnoreCase("quit") ? "exit" : name;
        return all().stream()
                .filter(command -> command.usage.name().equalsIgnoreCase(usual))
                .findFirst();
    }

    /** The command, or a refusal that names the nearest. */
    public static Command named(String name) {
        return find(name).orElseThrow(() -> {
            if (Arguments.isSetting(name)) {
                return new InputException("a setting needs a command, as in: set " + Words.quote(name));
            }
            List<String> names =
                    all().stream().map(command -> command.usage.name()).toList();
            return new InputException(Spelling.unknown("command", name, names).getMessage() + " 'help' lists them.");
        });
    }
}
