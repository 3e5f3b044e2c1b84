package renfort.shell.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.loading.ProgramPlugin;

/** The files of a new plugin, by their paths from the current folder. */
public record PluginScaffold(String template, String id) {
    /** What can be asked for, and the kind of plugin that each is. */
    public static final Map<String, Kind> TEMPLATES = new TreeMap<>(Map.of(
            "environment",
            Kind.ENVIRONMENT,
            "simulator",
            Kind.ENVIRONMENT,
            "learner",
            Kind.LEARNER,
            "batch-learner",
            Kind.LEARNER,
            "explorer",
            Kind.EXPLORER,
            "renderer",
            Kind.RENDERER,
            "wrapper",
            Kind.WRAPPER));

    /** Shared by all the worlds in a folder. */
    public static final Path HEADER = Path.of("renfort.h");

    public PluginScaffold {
        if (!id.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*")) {
            throw new InputException(
                    "'" + id + "' cannot be an id: use lower-case words joined by hyphens, as in my-world");
        }
    }

    public Kind kind() {
        return requireNonNull(TEMPLATES.get(template));
    }

    public Map<Path, byte[]> oneFile() {
        return Map.of(Path.of(className() + ".java"), fill(read(template + ".java")));
    }

    /** A world in C, and the header that it includes. */
    public Map<Path, byte[]> inC() {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        files.put(Path.of(id + ".c"), fill(read("environment.c")));
        files.put(HEADER, ProgramPlugin.header().getBytes(UTF_8));
        return files;
    }

    /** The class's name gives the id, so it has an underscore wherever capitals alone would not show a hyphen. */
    public Map<Path, byte[]> inPython() {
        String name = Stream.of(id.split("-", -1))
                .map(word -> Character.isDigit(word.charAt(0)) ? "_" + word : capitalised(word))
                .collect(Collectors.joining(id.matches("(.*-)?[a-z]-.*") ? "_" : ""));
        return Map.of(
                Path.of(id.replace('-', '_') + ".py"),
                read("environment.py")
                        .replace("CLASS", name)
                        .replace("THE-ID", id)
                        .getBytes(UTF_8));
    }

    /** A project in a folder named after the id. It carries the API, which no repository serves. */
    public Map<Path, byte[]> mavenProject(RuntimeImage image) throws IOException {
        Path root = Path.of(id);
        String inPackage = "package PACKAGE;\n\n";
        String folder = packageName().replace('.', '/');
        Map<Path, byte[]> files = new LinkedHashMap<>();
        files.put(root.resolve("pom.xml"), fill(read("pom.xml")));
        files.put(root.resolve(".gitignore"), fill("target/\n"));
        files.put(root.resolve("src/main/java/module-info.java"), fill(read("module-info.java")));
        files.put(
                root.resolve("src/main/java/" + folder + "/" + className() + ".java"),
                fill(inPackage + read(template + ".java")));
        files.put(
                root.resolve("src/test/java/" + folder + "/" + className() + "Test.java"),
                fill(inPackage + read(template + "-test.java")));
        for (String jar : List.of("renfort-api.jar", "renfort-api-sources.jar")) {
            files.put(
                    root.resolve("api").resolve(jar),
                    Files.readAllBytes(image.api().resolve(jar)));
        }
        return files;
    }

    /** With its kind after it where the id alone would hide a class that the template uses. */
    private String className() {
        String name =
                Stream.of(id.split("-", -1)).map(PluginScaffold::capitalised).collect(Collectors.joining());
        String used =
                read(template + ".java").replaceAll("(?s)/\\*.*?\\*/|//[^\n]*", "") + read(template + "-test.java");
        return Pattern.compile("\\b" + name + "\\b").matcher(used).find()
                ? name + capitalised(kind().toString()) + "Plugin"
                : name;
    }

    /** The suffix keeps an id such as {@code double} from being a keyword. */
    private String packageName() {
        return id.replace("-", "") + "_" + kind();
    }

    private byte[] fill(String text) {
        return text.replace("PACKAGE", packageName())
                .replace("CLASS", className())
                .replace("SERVICE", kind().service().getName())
                .replace("VERSION", Defaults.version())
                .replace("THE-ID", id)
                .getBytes(UTF_8);
    }

    private static String read(String name) {
        try (InputStream in = PluginScaffold.class.getResourceAsStream(name + ".txt")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String capitalised(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
