package renfort.engine.loading;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.setting.Input;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.TextFiles;

/** A plugin that is one {@code .java} file. Every class in it that implements a provider is one. */
final class SourcePlugin {
    private static final int MOST_ERRORS = 3;

    private SourcePlugin() {}

    static FoundProviders load(Path file, PluginCache cache) throws IOException, ReflectiveOperationException {
        Input.Text text = TextFiles.read(file, file.toString());
        // Line ends differ between teammates' checkouts of the same code.
        String code = String.join("\n", text.lines());
        String hash = new Hash().add(code).hex();
        String key = new Hash()
                .add(hash)
                .add(Folders.name(file))
                .add(Catalog.apiHash())
                .add(Runtime.version().toString())
                .hex();
        Path classes = cache.entry(key, folder -> compile(text, code, Folders.name(file), folder));

        var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, SharedClasses.LOADER);
        List<Provider> providers = new ArrayList<>();
        for (Path compiled : Folders.files(classes)) {
            String name = classes.relativize(compiled)
                    .toString()
                    .replace(".class", "")
                    .replace(File.separatorChar, '.');
            Class<?> type = loader.loadClass(name);
            if (Provider.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                var constructor = type.asSubclass(Provider.class).getDeclaredConstructor();
                constructor.setAccessible(true);
                providers.add(constructor.newInstance());
            }
        }
        if (providers.isEmpty()) {
            throw text.error("no class here implements EnvironmentProvider, LearnerProvider, ExplorerProvider or"
                    + " RendererProvider; 'plugin new' writes an example");
        }
        return new FoundProviders(providers, FoundProviders.UNVERSIONED, () -> hash);
    }

    private static void compile(Input.Text text, String code, String fileName, Path folder) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw text.error("this Java has no compiler; use a JDK, or Renfort's own runtime");
        }
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        try (var files = compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            var source = new Source(code, fileName);
            if (!compiler.getTask(Writer.nullWriter(), files, diagnostics, options(folder), null, List.of(source))
                    .call()) {
                throw new InputException(explain(text, diagnostics));
            }
        }
    }

    private static List<String> options(Path folder) {
        List<String> options = new ArrayList<>(List.of("-d", folder.toString(), "-g", "-proc:none", "-nowarn"));
        if (Provider.class.getModule().isNamed()) {
            String shared = ModuleLayer.boot().modules().stream()
                    .map(Module::getName)
                    .filter(SharedClasses::shares)
                    .collect(Collectors.joining(","));
            // The empty folder keeps the compiler from searching the current one.
            options.addAll(List.of("--limit-modules", shared, "-classpath", folder.toString()));
        } else {
            options.addAll(
                    List.of("-classpath", System.getProperty("java.class.path"), "-sourcepath", folder.toString()));
        }
        return options;
    }

    private static String explain(Input.Text text, DiagnosticCollector<JavaFileObject> diagnostics) {
        List<String> errors = diagnostics.getDiagnostics().stream()
                .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
                .map(found -> "line " + found.getLineNumber() + ": "
                        + found.getMessage(Locale.ROOT)
                                .replaceAll("\\s*\\R\\s*", ", ")
                                .replaceAll(" +", " "))
                .toList();
        return text.name() + ", " + errors.stream().limit(MOST_ERRORS).collect(Collectors.joining("; "))
                + (errors.size() > MOST_ERRORS ? "; and " + (errors.size() - MOST_ERRORS) + " more" : "")
                + ". Mend it and save; Renfort compiles it again."
                + (errors.stream().anyMatch(error -> error.contains("symbol: class"))
                        ? " A class must be imported, or be in this same file."
                        : "");
    }

    /** The text as it was read and hashed, under a file name that need not be its class's. */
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
