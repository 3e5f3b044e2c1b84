package renfort.engine.loading;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.files.Folders;

/** Finds the data that code reads, by the names that it has in quotes. */
final class DataFiles {
    private static final int MOST_IN_FOLDER = 10_000;
    private static final Pattern QUOTED = Pattern.compile("\"([^\"\\x00]{1,255})\"|'([^'\\x00]{1,255})'");
    /** An executable has no quotes left, and a script needs none. */
    private static final Pattern BARE = Pattern.compile("([\\w./%*-]{3,255})");

    /** What a world writes would make it look edited after every run. */
    private static final Pattern WRITES = Pattern.compile(
            "(?i)(?<![a-z])(output|save|dump|to_csv|mkdir|makedirs)|write|OutputStream|PrintStream|[,=]\\s*[\"'][wax][bt+]*[\"']");
    /** Without one of these, "target" is more likely an ending than Maven's folder. */
    private static final Pattern READS =
            Pattern.compile("(?i)[\\s)]/\\s*[\"']|path|dir\\b|listdir|folder|file|glob|resource");
    /** As in "level%d.txt", "level{n}.txt", "*.txt", or ".txt" at the end of a sum. */
    private static final Pattern FAMILY = Pattern.compile("(?:([^/%{*]*)[%{*][^/]*)?(\\.\\w{1,8})");

    private final Path root;
    private final Set<Path> found = new TreeSet<>();
    private final Set<Path> walked = new HashSet<>();

    DataFiles(Path root) {
        this.root = root;
    }

    Set<Path> found() {
        return found;
    }

    void findIn(Path source, String text) throws IOException {
        boolean bare = Language.of(source) == Language.EXECUTABLE;
        for (String line : text.split("[\\n\\x00]", -1)) {
            List<String> names = (bare ? BARE : QUOTED)
                    .matcher(line)
                    .results()
                    .map(name -> name.group().replaceAll("^[\"']|[\"']$", ""))
                    .toList();
            // A word such as "save" within a name does not count.
            if (!names.isEmpty()
                    && !WRITES.matcher(line.replaceAll("[\"'][^\"']*[./][^\"']*[\"']", ""))
                            .find()) {
                for (Path folder : Set.copyOf(List.of(root, source.resolveSibling("")))) {
                    for (String name : names) {
                        find(folder, name, names, !bare && READS.matcher(line).find());
                    }
                }
            }
        }
    }

    private void find(Path folder, String name, List<String> ofLine, boolean isPath) throws IOException {
        // A resource's name may start with a slash, and so may the end of a sum.
        String relative = name.replaceFirst("^(\\.?/)+", "");
        String first = relative.split("/", -1)[0];
        Matcher family = FAMILY.matcher(relative);
        if (new File(folder.toFile(), relative).isFile()) {
            add(folder.resolve(relative).normalize());
        } else if (name.startsWith("/")
                && new File(name).isFile()
                && new File(name).length() > 0
                && !name.matches("/(dev|proc|sys|usr|bin|lib\\w*|etc)/.*")) {
            add(Path.of(name));
        } else if (first.matches("(?!runs$)[^.].*")
                && new File(folder.toFile(), first).isDirectory()
                && (isPath || name.contains("/"))) {
            if (walked.add(folder.resolve(first))) {
                under(folder.resolve(first)).forEach(this::add);
            }
        } else if (family.matches()) {
            List<String> starts =
                    family.group(1) != null ? List.of(family.group(1)) : ofLine.size() == 1 ? List.of("") : ofLine;
            Folders.entries(folder).stream()
                    .filter(file -> Folders.name(file).endsWith(family.group(2))
                            && starts.stream().anyMatch(Folders.name(file)::startsWith))
                    .filter(Files::isRegularFile)
                    .forEach(this::add);
        }
    }

    /** Whether C was used is the compiler's to say. */
    private void add(Path file) {
        if (!Folders.name(file).matches(".*\\.[ch]")) {
            found.add(file);
        }
    }

    /** A folder's files, but for hidden ones and Python's compiled ones. */
    static List<Path> under(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder.toRealPath())) {
            Path real = folder.toRealPath();
            List<Path> files = all.filter(Files::isRegularFile)
                    .map(real::relativize)
                    .filter(file -> !file.toString().matches("(.*/)?(\\.|__pycache__/).*"))
                    .limit(MOST_IN_FOLDER + 1)
                    .map(folder::resolve)
                    .sorted()
                    .toList();
            if (files.size() > MOST_IN_FOLDER) {
                throw new InputException("it names the folder " + folder
                        + ", which holds more than 10,000 files. Pack its data in fewer;"
                        + " or if the results do not depend on them, put the word 'output' in a comment on that line");
            }
            return files;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
