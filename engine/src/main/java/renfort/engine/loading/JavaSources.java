package renfort.engine.loading;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.*;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.program.ProgramLoader;
import renfort.api.setting.Input;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;

/** Compiles a {@code .java} file, and those beside it whose classes it needs. */
final class JavaSources {
    /** Lists the classes of the main file itself. */
    static final String OWN_CLASSES = "own.txt";

    private static final int MOST_ERRORS = 3;
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;");

    private final List<Path> sources;
    private final Path classes;
    private final Path others;
    // By class, the name of its source file.
    private final Map<String, String> compiled = new TreeMap<>();

    private JavaSources(List<Path> sources, Path folder) throws IOException {
        this.sources = sources;
        classes = Files.createDirectory(classes(folder));
        others = Files.createDirectory(folder.resolve("sources"));
    }

    static Path classes(Path folder) {
        return folder.resolve("classes");
    }

    /** Says which of the sources were not needed. */
    static ProgramLoader.Seen compile(List<Path> sources, Path folder) throws IOException {
        var job = new JavaSources(sources, folder);
        // Alone first, so that a Model.java nearby cannot take the place of the API's class.
        List<Diagnostic<? extends JavaFileObject>> errors = job.attempt();
        if (!errors.isEmpty() && sources.size() > 1) {
            job.bringOthers();
            errors = job.attempt();
        }
        if (!errors.isEmpty()) {
            throw new InputException(job.explain(errors));
        }
        String main = Folders.name(sources.get(0));
        Files.write(
                folder.resolve(OWN_CLASSES),
                job.compiled.keySet().stream()
                        .filter(type -> main.equals(job.compiled.get(type)))
                        .toList());
        return new ProgramLoader.Seen(
                Set.of(),
                sources.stream()
                        .skip(1)
                        .filter(source -> !job.compiled.containsValue(Folders.name(source)))
                        .collect(Collectors.toSet()));
    }

    /** The compiler looks for a class in the folder of its package. */
    private void bringOthers() throws IOException {
        for (Path source : sources.subList(1, sources.size())) {
            String code = Language.text(source);
            Matcher declared = PACKAGE.matcher(code);
            Path place = others.resolve(
                    declared.find() ? declared.group(1).replace('.', '/').replaceFirst("^/+", "") : "");
            Files.writeString(Files.createDirectories(place).resolve(Folders.name(source)), code);
        }
    }

    private List<Diagnostic<? extends JavaFileObject>> attempt() throws IOException {
        Input.Text text = TextFiles.read(sources.get(0), sources.get(0).toString());
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw text.error("this Java has no compiler; use a JDK, or Renfort's own runtime");
        }
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        try (var files =
                new ForwardingJavaFileManager<>(compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
                    @Override
                    public JavaFileObject getJavaFileForOutput(
                            Location location, String type, JavaFileObject.Kind kind, FileObject source)
                            throws IOException {
                        compiled.put(type, name(source));
                        return super.getJavaFileForOutput(location, type, kind, source);
                    }
                }) {
            var main = new Source(String.join("\n", text.lines()), Folders.name(sources.get(0)));
            compiler.getTask(Writer.nullWriter(), files, diagnostics, options(), null, List.of(main))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    private static String name(FileObject source) {
        return Folders.name(Path.of(source.toUri()));
    }

    private List<String> options() {
        List<String> options = new ArrayList<>(List.of(
                "-d",
                classes.toString(),
                "-sourcepath",
                others.toString(),
                "-Xprefer:source",
                "-g",
                "-proc:none",
                "-nowarn"));
        if (Provider.class.getModule().isNamed()) {
            String shared = ModuleLayer.boot().modules().stream()
                    .map(Module::getName)
                    .filter(SharedClasses::shares)
                    .collect(Collectors.joining(","));
            // Naming a folder keeps the compiler from searching the current one.
            options.addAll(List.of("--limit-modules", shared, "-classpath", classes.toString()));
        } else {
            options.addAll(List.of("-classpath", System.getProperty("java.class.path")));
        }
        return options;
    }

    private String explain(List<Diagnostic<? extends JavaFileObject>> found) {
        Path main = sources.get(0);
        List<String> errors = found.stream()
                .map(error ->
                        (error.getSource() == null || name(error.getSource()).equals(Folders.name(main))
                                        ? ""
                                        : "in " + name(error.getSource()) + ", ")
                                + "line " + error.getLineNumber() + ": "
                                + error.getMessage(Locale.ROOT)
                                        .replaceAll(";?\\s*\\R\\s*", ", ")
                                        .replaceAll(" +", " "))
                .toList();
        return main + ", " + errors.stream().limit(MOST_ERRORS).collect(Collectors.joining("; "))
                + (errors.size() > MOST_ERRORS ? "; and " + (errors.size() - MOST_ERRORS) + " more" : "")
                + ". Mend it and save; Renfort compiles it again."
                + (errors.stream().anyMatch(error -> error.contains("symbol: class"))
                        ? " A class must be imported, or be in this same file, or in one of its own name beside it."
                        : "");
    }

    /** The text as it was read, under a file name that need not be its class's. */
    private static final class Source extends SimpleJavaFileObject {
        private final String code;

        Source(String code, String fileName) {
            super(Path.of("/", fileName).toUri(), Kind.SOURCE);
            this.code = code;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return code;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}
