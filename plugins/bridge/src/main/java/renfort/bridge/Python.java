package renfort.bridge;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import renfort.api.InputException;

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
        Stream.of("host", "spaces", "worlds", "playing")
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
}
