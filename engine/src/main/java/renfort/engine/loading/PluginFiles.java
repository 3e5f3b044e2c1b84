package renfort.engine.loading;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;

/**
 * One plugin on disk: a source file, an executable, a jar, a folder of jars that belong together, or a built Maven project.
 *
 * @param files its main file or its jars
 */
public record PluginFiles(Path path, List<Path> files) {
    /** The plugin at a path, or a refusal that says what a plugin looks like. */
    public static PluginFiles at(Path path) {
        if (!Files.exists(path)) {
            throw new InputException(path + ": no such file or folder");
        }
        String lack = Files.exists(path.resolve("pom.xml"))
                ? "this Maven project has no jar yet; run 'mvn package' in it"
                : "a plugin is a .java, .c, .py or .jar file, an executable, or a folder that holds a jar and its dependencies";
        return find(path)
                .or(() -> Optional.of(new PluginFiles(path, List.of(path))).filter(named -> Language.mayBePlugin(path)))
                .orElseThrow(() -> new InputException(path + ": " + lack));
    }

    /** The plugins that a folder holds, each entry being one. Other entries are passed over. */
    public static List<PluginFiles> in(Path folder) {
        try {
            return Folders.entries(folder).stream()
                    .flatMap(entry -> find(entry).stream())
                    .toList();
        } catch (IOException e) {
            throw new InputException(folder + ": " + TextFiles.cause(e), e);
        }
    }

    /** The plugin at a path, if it looks like one. */
    public static Optional<PluginFiles> find(Path path) {
        List<Path> files;
        if (Files.isRegularFile(path)) {
            files = isJar(path) || Language.looksLikePlugin(path) ? List.of(path) : List.of();
        } else if (Files.exists(path.resolve("pom.xml"))) {
            files = jars(path.resolve("target"), path.resolve("target/dependency"));
        } else {
            files = jars(path, path.resolve("lib"));
        }
        return files.isEmpty() ? Optional.empty() : Optional.of(new PluginFiles(path, files));
    }

    private static List<Path> jars(Path folder, Path dependencies) {
        List<Path> jars = new ArrayList<>();
        for (Path each : List.of(folder, dependencies)) {
            try {
                Folders.entries(each).stream()
                        .filter(file -> isJar(file)
                                && !Folders.name(file).matches("original-.*|.*-(sources|javadoc|tests)\\.jar"))
                        .forEach(jars::add);
            } catch (IOException e) {
                // What cannot be listed holds no jar that could be loaded.
            }
        }
        return jars;
    }

    private static boolean isJar(Path file) {
        return Folders.name(file).toLowerCase(Locale.ROOT).endsWith(".jar") && Files.isRegularFile(file);
    }

    public boolean isSource() {
        return !isJar(files.get(0));
    }

    /** Changes when a file is edited, added or removed. */
    static String stamp(List<Path> files) {
        try {
            var stamp = new StringBuilder();
            for (Path file : files) {
                stamp.append(file).append(Files.size(file)).append(Files.getLastModifiedTime(file));
            }
            return stamp.toString();
        } catch (IOException e) {
            return "";
        }
    }

    /** Whether a plugin's place is a program that its user builds. */
    public static boolean isExecutable(Path place) {
        return !Folders.name(place).endsWith(".jar")
                && Language.of(place) == Language.EXECUTABLE
                && Language.mayBePlugin(place);
    }

    /** A source that was edited after an executable was built: beside it, or in src/, also from bin/ or build/. */
    public static Optional<String> sourceNewerThan(Path executable) {
        if (!isExecutable(executable)) {
            return Optional.empty();
        }
        Path own = executable.resolveSibling("");
        Path root = Folders.name(own).matches("bin|build") ? own.resolveSibling("") : own;
        return Stream.of(root, root.resolve("src"))
                .flatMap(folder -> Stream.ofNullable(folder.toFile().listFiles()))
                .flatMap(Stream::of)
                .filter(file -> file.getName().matches(".*\\.(c|cc|cpp|h|hpp)")
                        && file.lastModified() > executable.toFile().lastModified())
                .map(file -> file.getName())
                .sorted()
                .findFirst();
    }
}
