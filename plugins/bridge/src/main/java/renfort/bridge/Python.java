package renfort.bridge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.program.ProgramFailure;
import renfort.api.program.ProgramLoader;

/** Starts {@code host.py}, which plays Gymnasium's worlds. */
final class Python {
    static final String VARIABLE = "RENFORT_PYTHON";

    /** With -c, Python would import from the current folder, which may be a stranger's. */
    private static final String START =
            "import sys; sys.path[:] = filter(None, sys.path); import os; exec(compile(os.environ.pop('RENFORT_HOST'), '<renfort>', 'exec'))";

    private Python() {}

    static String interpreter() {
        return Tools.named(VARIABLE, "python3");
    }

    /** The host's files, by the variable that carries each. */
    static SortedMap<String, String> code() {
        SortedMap<String, String> code = new TreeMap<>();
        Stream.of("host", "spaces", "worlds", "model", "playing", "watching")
                .forEach(name -> code.put("RENFORT_" + name.toUpperCase(Locale.ROOT), Tools.resource(name + ".py")));
        return code;
    }

    /** @param arguments the plugin's folder and its file, or none for the registered worlds */
    static ProcessBuilder host(List<String> arguments) {
        String python = Tools.find(interpreter())
                .orElseThrow(() -> new InputException(
                        "this world needs Python 3 with Gymnasium, and there is no program '" + interpreter()
                                + "'. Install Python, then run: python3 -m pip install \"gymnasium[classic-control]\". "
                                + VARIABLE + " names another Python"));
        var host = new ProcessBuilder(Stream.concat(Stream.of(python, "-u", "-c", START), arguments.stream())
                .toList());
        // The order of a set of strings would otherwise change from one process to the next.
        host.environment().putAll(Map.of("PYTHONHASHSEED", "0", "PYTHONIOENCODING", "utf-8"));
        host.environment().putAll(code());
        return host;
    }

    /** The files that a file's worlds open when they are made and played for a moment. One that fails here fails again in its use. */
    static ProgramLoader.Seen watch(Path root, Path file) {
        var child = new Child(host(List.of(root.toString(), file.toString(), "watch")), Child.usualPatience());
        List<Line> lines = new ArrayList<>();
        try {
            while (true) {
                lines.addAll(Line.allOf(child.receive().accepted().text()));
            }
        } catch (ProgramFailure | InputException e) {
            // It tells of each file as it meets it, and then ends.
        }
        child.end();
        Function<String, Set<Path>> files = verb -> lines.stream()
                .filter(line -> line.keyword().equals(verb))
                .map(line -> Path.of(line.rest()))
                .collect(Collectors.toSet());
        return new ProgramLoader.Seen(files.apply("read"), files.apply("wrote"));
    }
}
