package renfort.jlink.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.engine.catalog.Kind;
import renfort.engine.files.Folders;
import renfort.shell.installation.PluginSources;

/** Writes plugins for tests, as sources and as jars. */
final class PluginJars {
    private static final String API =
            Path.of("target/image/api/renfort-api.jar").toAbsolutePath().toString();

    private PluginJars() {}

    /** Compiles the sources among some files, and packs the classes and the other files. */
    static Path jar(Path jar, Map<String, String> files, Path... libraries) throws IOException {
        Path work = Files.createTempDirectory(Path.of("target"), "plugin");
        Path classes = Files.createDirectory(work.resolve("classes"));
        String path = Stream.concat(Stream.of(API), Stream.of(libraries).map(Path::toString))
                .collect(Collectors.joining(":"));
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-proc:none",
                "-d",
                classes.toString(),
                files.containsKey("module-info.java") ? "-p" : "-cp",
                path));
        for (Map.Entry<String, String> file : files.entrySet()) {
            boolean source = file.getKey().endsWith(".java");
            Path target = (source ? work : classes).resolve(file.getKey());
            Folders.create(target, file.getValue().getBytes(UTF_8));
            if (source) {
                arguments.add(target.toString());
            }
        }
        run("javac", arguments.toArray(String[]::new));
        Files.createDirectories(jar.getParent());
        run("jar", "--create", "--file", jar.toString(), "-C", classes.toString(), ".");
        Folders.delete(work);
        return jar;
    }

    /** A jar whose world, {@code p.World}, pays the value of an expression at each step. */
    static Path world(Path jar, String id, String reward, Map<String, String> more, Path... libraries)
            throws IOException {
        Map<String, String> files = new HashMap<>(more);
        files.put(
                "p/World.java",
                "package p;\n"
                        + PluginSources.template(
                                Kind.ENVIRONMENT,
                                "sample",
                                "Sample",
                                "World",
                                "\"sample\"",
                                "\"" + id + "\"",
                                "reward(-1)",
                                "reward(" + reward + ")"));
        if (!files.containsKey("module-info.java")) {
            files.putIfAbsent("META-INF/services/renfort.api.EnvironmentProvider", "p.World");
        }
        return jar(jar, files, libraries);
    }

    private static void run(String tool, String... arguments) {
        var output = new StringWriter();
        int status = ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(new PrintWriter(output), new PrintWriter(output), arguments);
        assertThat(status).as(output.toString()).isZero();
    }
}
