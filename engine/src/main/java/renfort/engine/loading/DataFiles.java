package renfort.engine.loading;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.files.Folders;

/** Finds the data that code reads, by the names that it has in quotes. */
final class DataFiles {
    private static final int MOST_IN_FOLDER = 10_000;
    private static final Pattern QUOTED = Pattern.compile("\"[^\"\\x00]{1,255}\"|'[^'\\x00]{1,255}'");
    /** An executable has no quotes left, and a script needs none. */
    private static final Pattern BARE = Pattern.compile("[\\w./%*-]{3,255}");

    /** What a world writes would make it look edited after every run. */
    private static final Pattern WRITES = Pattern.compile(
            "\\b(write|save|dump|to_csv|mkdir|makedirs)\\w*\\s*\\(|Writer\\b|OutputStream|PrintStream|(,|mode\\s*=|open\\()\\s*[\"'][wax][bt+]*[\"']|(#|//|/\\*)\\s*output\\b");
    /** As in {@code LOG = "log.csv"}, whose name a line that writes may use. */
    private static final Pattern CONSTANT = Pattern.compile(
            "(\\w+)(?:\\[])?(?:\\s*=\\s*(?:new )?(?:(?:Path|Path\\.of|Paths\\.get|File)\\()?|(?<=#define \\w{1,80})\\s+)[\"'][^\"']*[\"']\\)?\\s*(?:;|$|#|/[/*])");
    /** A word is taken for a folder on a line that reads, or in code that joins paths, as with "%s/%s" or a "/level.txt" in a sum. */
    private static final Pattern JOINS = Pattern.compile("%s/|[\"']/[\\w%\"']");

    /** Outside a path, "target" is more likely an ending than Maven's folder. */
    private static final Pattern USUAL_FOLDERS = Pattern.compile(
            "target|build|bin|obj|out|lib|src|docs?|tests?|public|site|venv|env|logs?|results?|node_modules");

    private static final Pattern READS =
            Pattern.compile("(?i)[\\s)]/\\s*[\"']|path|dir\\b|listdir|folder|file|glob|resource");
    /** As in "level%d.txt", "level{n}.txt", "*.txt", or ".txt" at the end of a sum. */
    private static final Pattern FAMILY = Pattern.compile("(?:([^/%{*]*)[%{*][^/]*)?(\\.\\w{1,8})");

    private final Path root;
    private final Set<Path> named = new TreeSet<>();
    private final Set<Path> guessed = new TreeSet<>();
    private final Set<Path> walked = new HashSet<>();

    DataFiles(Path root) {
        this.root = root;
    }

    Set<Path> named() {
        return named;
    }

    /** Those of which the code names nothing but the extension. */
    Set<Path> guessed() {
        return guessed;
    }

    void findIn(Path source, String text) throws IOException {
        if (source.endsWith("renfort.h")) {
            return;
        }
        boolean bare = Language.of(source) == Language.EXECUTABLE;
        boolean joinsPaths = bare ? text.contains("%s/") : JOINS.matcher(text).find();
        Map<Boolean, List<String>> byWriting = Stream.of(text.split("[\\n\\x00]", -1))
                .collect(Collectors.partitioningBy(
                        line -> !bare && WRITES.matcher(line).find()));
        Set<String> written = requireNonNull(byWriting.get(true)).stream()
                .flatMap(line -> Stream.of(line.split("\\W+", -1)))
                .collect(Collectors.toSet());
        Set<Path> bases = Set.copyOf(List.of(root, bare ? root : source.resolveSibling("")));
        for (String line : requireNonNull(byWriting.get(false))) {
            List<String> names = (bare ? BARE : QUOTED)
                    .matcher(line)
                    .results()
                    .map(name -> name.group().replaceAll("^[\"']|[\"']$", ""))
                    .toList();
            if (names.isEmpty()
                    || (!bare
                            && names.size() == 1
                            && CONSTANT.matcher(line)
                                    .results()
                                    .anyMatch(constant -> written.contains(constant.group(1))))) {
                continue;
            }
            boolean reads = !bare && READS.matcher(line).find();
            for (String name : names) {
                boolean mayBeFolder = reads
                        || name.contains("/")
                        || (joinsPaths
                                && name.length() > 2
                                && !USUAL_FOLDERS.matcher(name).matches());
                for (Path base : bases) {
                    find(base, name, names, mayBeFolder);
                }
            }
        }
    }

    private void find(Path base, String name, List<String> ofLine, boolean mayBeFolder) throws IOException {
        // A resource's name may start with a slash, and so may the end of a sum.
        String relative = name.replaceFirst("^(\\.?/)+", "");
        if (new File(base.toFile(), relative).isFile()) {
            // A game's id is often the name of its own executable.
            if (name.matches(".*[./].*") || !new File(base.toFile(), relative).canExecute()) {
                add(base.resolve(relative).normalize(), named);
            }
            return;
        } else if (name.startsWith("/")
                && new File(name).isFile()
                && new File(name).length() > 0
                && !name.matches("/(dev|proc|sys|usr|bin|lib\\w*|etc)/.*")) {
            add(Path.of(name), named);
            return;
        }
        Path folder = base;
        String rest = relative;
        for (String part : relative.split("/", -1)) {
            if (!part.matches("(?!runs$)[^.].*") || !new File(folder.toFile(), part).isDirectory()) {
                break;
            }
            folder = folder.resolve(part);
            rest = rest.substring(Math.min(rest.length(), part.length() + 1));
        }
        Matcher family = FAMILY.matcher(rest);
        if (family.matches()) {
            List<String> starts = family.group(1) != null
                    ? List.of(family.group(1))
                    : ofLine.stream().filter(other -> !other.equals(name)).toList();
            for (Path file : Folders.entries(folder)) {
                if (Folders.name(file).endsWith(family.group(2))
                        && Files.isRegularFile(file)
                        && (starts.isEmpty() || starts.stream().anyMatch(Folders.name(file)::startsWith))) {
                    add(file, starts.isEmpty() ? guessed : named);
                }
            }
        } else if (!folder.equals(base) && mayBeFolder && !rest.matches("[^%{*]*\\.\\w+") && walked.add(folder)) {
            under(folder).forEach(file -> add(file, named));
        }
    }

    /** Whether C was used is the compiler's to say. */
    private static void add(Path file, Set<Path> into) {
        if (Language.of(file) != Language.C) {
            into.add(file);
        }
    }

    /** A folder's files, but for hidden ones and Python's compiled ones. */
    static List<Path> under(Path folder) throws IOException {
        Path real = folder.toRealPath();
        try (Stream<Path> all = Files.walk(real)) {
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
                        + " or if the results do not depend on them, end that line with the comment 'output'");
            }
            return files;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
