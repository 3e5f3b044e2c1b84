package renfort.engine.loading;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.program.ProgramLoader;
import renfort.engine.files.Folders;

/**
 * The files that a plugin's code names, as far as its text tells: other sources, then data. What was seen of it at work adds to those, or takes from them.
 *
 * @param root the plugin's folder
 * @param sources the main file first
 * @param guessed the data that it may well have nothing to do with
 */
record NamedFiles(Path root, List<Path> sources, List<Path> data, Set<Path> guessed) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");
    private static final Pattern INCLUDE = Pattern.compile("(?m)^[ \\t]*#[ \\t]*include[ \\t]*\"([^\"\\n\\x00]+)\"");
    private static final Pattern IMPORT =
            Pattern.compile("(?m)^[ \\t]*(?:from[ \\t]+(\\w+)|import[ \\t]+([\\w., \\t]+))");

    /** What an unused source names in turn does not count. */
    static NamedFiles of(Path main, ProgramLoader.Seen seen) throws IOException {
        Path root = main.resolveSibling("");
        Set<Path> sources = new LinkedHashSet<>(List.of(main));
        if (Language.of(main) == Language.PYTHON) {
            while (Files.exists(root.resolve("__init__.py")) && root.getParent() != null) {
                sources.addAll(modules(root));
                root = root.getParent();
            }
        }
        if (Language.of(main) == Language.EXECUTABLE
                && Folders.name(root).matches("bin|build")
                && !findsData(main, root)
                && findsData(main, root.resolveSibling(""))) {
            root = root.resolveSibling("");
        }
        var data = new DataFiles(root);
        seen.read().stream()
                .filter(Files::isRegularFile)
                .sorted()
                .forEach(file -> (Language.of(file) == Language.of(main) ? sources : data.named()).add(file));
        for (Deque<Path> unread = new ArrayDeque<>(sources); !unread.isEmpty(); ) {
            Path source = unread.remove();
            String text = Language.text(source);
            data.findIn(source, text);
            for (Path other : sourcesIn(source, text, Language.of(main), root)) {
                if (Files.isRegularFile(other) && !seen.unused().contains(other) && sources.add(other)) {
                    unread.add(other);
                }
            }
        }
        data.guessed().removeAll(data.named());
        List<Path> read = Stream.concat(data.named().stream(), data.guessed().stream())
                .filter(file -> !sources.contains(file) && !seen.unused().contains(file))
                .toList();
        return new NamedFiles(root, List.copyOf(sources), read, data.guessed());
    }

    /** What is built in a subfolder may be meant to run from the project's. */
    private static boolean findsData(Path executable, Path root) throws IOException {
        var data = new DataFiles(root);
        data.findIn(executable, Language.text(executable));
        return data.named().stream().anyMatch(file -> !file.equals(executable));
    }

    private static List<Path> sourcesIn(Path source, String text, Language language, Path root) throws IOException {
        List<Path> found = new ArrayList<>();
        switch (language) {
            case JAVA -> {
                Set<String> names = WORD.matcher(text)
                        .results()
                        .map(word -> word.group() + ".java")
                        .collect(Collectors.toSet());
                Folders.entries(root).stream()
                        .filter(entry -> names.contains(Folders.name(entry)))
                        .forEach(found::add);
            }
            case C ->
                INCLUDE.matcher(text)
                        .results()
                        .forEach(line ->
                                found.add(source.resolveSibling(line.group(1)).normalize()));
            case PYTHON -> {
                for (MatchResult line : IMPORT.matcher(text).results().toList()) {
                    for (String item :
                            requireNonNullElse(line.group(1), line.group(2)).split(",", -1)) {
                        String top = item.strip().split("\\W", -1)[0];
                        found.add(root.resolve(top + ".py"));
                        found.addAll(
                                !top.isEmpty() && Files.isDirectory(root.resolve(top))
                                        ? modules(root.resolve(top))
                                        : List.of());
                    }
                }
            }
            case EXECUTABLE -> {}
        }
        return found;
    }

    private static List<Path> modules(Path folder) throws IOException {
        return DataFiles.under(folder).stream()
                .filter(file -> Language.of(file) == Language.PYTHON)
                .toList();
    }

    List<Path> all() {
        return Stream.concat(sources.stream(), data.stream()).toList();
    }
}
