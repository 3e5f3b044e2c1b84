package build;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Links and furnishes the image. For the shaded jar, it gathers the licences, and lists the plugins' providers, since
 * that jar has no module descriptors to name them.
 *
 * <p>Arguments: this module's folder, its classes folder, and the module path.
 */
public final class Assemble {
    /** No module requires these. They serve at run time, or are there for plugins to compile and run against. */
    private static final List<String> EXTRA_MODULES = List.of(
            "org.eclipse.parsson",
            "org.jline.terminal.jni",
            "org.jspecify",
            "java.se",
            "jdk.compiler",
            "jdk.incubator.vector",
            "jdk.unsupported",
            "jdk.zipfs");

    private Assemble() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path base = Path.of(arguments[0]);
        Path[] jars = Stream.of(arguments[2].split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(Path::of)
                .toArray(Path[]::new);
        List<ModuleDescriptor> own = ModuleFinder.of(jars).findAll().stream()
                .map(ModuleReference::descriptor)
                .filter(module -> module.name().startsWith("renfort."))
                .sorted()
                .toList();
        listProviders(own, Path.of(arguments[1], "META-INF", "services"));
        Path legal = Path.of(arguments[1], "META-INF", "legal");
        delete(legal);
        gatherLicences(ModuleFinder.of(jars), base.resolve("src/build/licences"), legal);

        // Built beside the old image, which stays usable if this fails.
        Path fresh = base.resolve("target/image-new");
        delete(fresh);
        link(own, jars, fresh);
        // Several megabytes that serve only for compiling against older Javas.
        Files.deleteIfExists(fresh.resolve("lib/ct.sym"));
        copy(base.resolve("src/image"), fresh);
        Files.setPosixFilePermissions(fresh.resolve("bin/renfort"), PosixFilePermissions.fromString("rwxr-xr-x"));
        copy(base.resolve("../docs"), fresh.resolve("docs"));
        copy(base.resolve("../examples"), fresh.resolve("examples"));
        addApi(base.resolve("../api/src/main/java"), ModuleFinder.of(jars), fresh.resolve("api"));
        copy(legal, fresh.resolve("legal"));
        copy(base.resolve("src/image/legal"), legal);
        archiveClasses(fresh, base.resolve("target/rehearsal"));
        delete(base.resolve("target/image"));
        Files.move(fresh, base.resolve("target/image"));
    }

    private static void listProviders(List<ModuleDescriptor> modules, Path folder) throws IOException {
        delete(folder);
        Files.createDirectories(folder);
        for (ModuleDescriptor module : modules) {
            for (ModuleDescriptor.Provides service : module.provides()) {
                Files.write(
                        folder.resolve(service.service()),
                        service.providers(),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            }
        }
    }

    private static void link(List<ModuleDescriptor> own, Path[] jars, Path image) {
        String modules = Stream.concat(own.stream().map(ModuleDescriptor::name), EXTRA_MODULES.stream())
                .collect(Collectors.joining(","));
        String path = Stream.of(jars).map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        tool(
                "jlink",
                "--module-path",
                path,
                "--add-modules",
                modules,
                "--no-header-files",
                "--no-man-pages",
                "--output",
                image.toString());
    }

    private static void addApi(Path sources, ModuleFinder modules, Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.copy(jar(modules, "renfort.api"), folder.resolve("renfort-api.jar"));
        tool(
                "jar",
                "--create",
                "--file",
                folder.resolve("renfort-api-sources.jar").toString(),
                "-C",
                sources.toString(),
                ".");
        tool(
                "javadoc",
                "-quiet",
                "-notimestamp",
                "-Xdoclint:all,-missing",
                "-encoding",
                "UTF-8",
                "-d",
                folder.resolve("javadoc").toString(),
                "--module-path",
                jar(modules, "org.jspecify").toString(),
                "--module-source-path",
                "renfort.api=" + sources,
                "--module",
                "renfort.api");
    }

    /** @param supplied the texts that some libraries leave out of their jars, by the start of their modules' names */
    private static void gatherLicences(ModuleFinder modules, Path supplied, Path folder) throws IOException {
        for (ModuleReference module : modules.findAll()) {
            String library = module.descriptor().name();
            Path own = folder.resolve(library);
            try (ModuleReader reader = module.open();
                    Stream<String> names = reader.list();
                    Stream<Path> texts = Files.list(supplied)) {
                for (String name : names.filter(each -> each.matches("META-INF/(LICENSE|NOTICE)[^/]*"))
                        .toList()) {
                    try (InputStream text = reader.open(name).orElseThrow()) {
                        Files.copy(text, Files.createDirectories(own).resolve(name.substring("META-INF/".length())));
                    }
                }
                for (Path text : texts.filter(
                                each -> library.startsWith(each.getFileName().toString()))
                        .toList()) {
                    copy(text, own);
                }
            }
        }
    }

    private static Path jar(ModuleFinder modules, String name) {
        return Path.of(modules.find(name).flatMap(ModuleReference::location).orElseThrow());
    }

    private static void tool(String name, String... arguments) {
        // Shown only on failure, since jlink always warns of the Vector API.
        var said = new StringWriter();
        var writer = new PrintWriter(said);
        int status = ToolProvider.findFirst(name)
                .orElseThrow(() -> new IllegalStateException("this Java has no " + name + ": build with a full JDK"))
                .run(writer, writer, arguments);
        if (status != 0) {
            throw new IllegalStateException(name + " failed:\n" + said);
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            // Somebody may have trained in the folder of examples.
            for (Path file : files.filter(each -> Files.isRegularFile(each) && !each.startsWith(from.resolve("runs")))
                    .toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    /** Rehearses a session and stores the classes that it loads, which halves the time to start. */
    private static void archiveClasses(Path image, Path scratch) throws IOException, InterruptedException {
        delete(scratch);
        Files.createDirectories(scratch);
        Path script = Files.writeString(
                scratch.resolve("script"),
                "env gridworld\ntrain episodes=9 seeds=2\nsweep episodes=[8,9]\nshow values --json\nruns\nhelp\ntrain env=taxi steps=1000000 seeds=1\n");
        var rehearsal = new ProcessBuilder(image.resolve("bin/renfort").toString(), "source", script.toString());
        rehearsal.environment().put("RENFORT_OPTS", "-XX:DumpLoadedClassList=classes");
        rehearsal.environment().keySet().removeIf(variable -> variable.startsWith("XDG_"));
        rehearsal.environment().put("HOME", scratch.toString());
        run(rehearsal, scratch);
        Files.write(scratch.resolve("classes"), promptClasses(image), StandardOpenOption.APPEND);
        run(
                new ProcessBuilder(
                        image.resolve("bin/java").toString(),
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=classes",
                        "--add-modules=ALL-DEFAULT,java.se,renfort.shell"),
                scratch);
    }

    /** The rehearsal has no terminal, so it never reaches the prompt. */
    private static List<String> promptClasses(Path image) throws IOException {
        try (FileSystem modules =
                        FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", image.toString()));
                Stream<Path> files = Files.walk(modules.getPath("/modules"))) {
            return files.map(Path::toString)
                    .filter(name ->
                            name.matches("/modules/(org\\.jline\\.[a-z.]+/org|renfort\\.shell/renfort)/.*\\.class"))
                    .map(name -> name.replaceAll("^/modules/[^/]+/|\\.class$", ""))
                    .toList();
        }
    }

    private static void run(ProcessBuilder command, Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("output");
        command.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
        if (command.start().waitFor() != 0) {
            throw new IllegalStateException(command.command() + " failed:\n" + Files.readString(log));
        }
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
