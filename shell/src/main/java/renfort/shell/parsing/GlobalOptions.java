package renfort.shell.parsing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import renfort.api.InputException;
import renfort.engine.experiment.Setting;

/**
 * The options that every command takes.
 *
 * @param words what is left without them
 */
public record GlobalOptions(
        boolean json, boolean force, boolean verbose, Path runs, List<Path> plugins, List<String> words) {
    public static final GlobalOptions DEFAULT =
            new GlobalOptions(false, false, false, Path.of("runs"), List.of(), List.of());

    /** Each option, with a placeholder for its value if it has one, and its help. */
    public static final List<List<String>> HELP = List.of(
            List.of("--json", "", "print one JSON value and nothing else"),
            List.of("--force", "", "replace a file that Renfort did not write"),
            List.of("--runs", "DIR", "where runs are kept (runs)"),
            List.of("--plugins", "DIR", "also load the plugins in this folder; may be repeated"),
            List.of("--verbose", "", "show stack traces"),
            List.of("--help", "", "explain the command"),
            List.of("--version", "", "print the version"));

    public static List<String> names() {
        return HELP.stream().map(option -> option.get(0)).toList();
    }

    /** These options, overridden by those found among some words. */
    public GlobalOptions parse(List<String> all) {
        boolean asJson = json;
        boolean forced = force;
        boolean traces = verbose;
        Path folder = runs;
        List<Path> places = new ArrayList<>(plugins);
        List<String> rest = new ArrayList<>();
        for (Iterator<String> each = all.iterator(); each.hasNext(); ) {
            String word = each.next();
            String[] parts = word.split("=", 2);
            switch (parts[0]) {
                case "--json" -> asJson = true;
                case "--force" -> forced = word.equals("--force") || word.equals("--force=true");
                case "--verbose" -> traces = true;
                case "--runs" -> folder = folder(parts, each);
                case "--plugins" -> places.add(folder(parts, each));
                case "--help", "-h" -> rest.add(0, "help");
                case "--version" -> rest.add(0, "version");
                default -> rest.add(word);
            }
        }
        return new GlobalOptions(asJson, forced, traces, folder, places, rest);
    }

    private static Path folder(String[] option, Iterator<String> following) {
        String text = option.length == 2 ? option[1] : following.hasNext() ? following.next() : "";
        if (text.isEmpty() || text.startsWith("--")) {
            throw new InputException(option[0] + " needs a folder");
        }
        return Setting.path(Path.of(""), text);
    }
}
