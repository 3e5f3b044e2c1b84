package renfort.engine.loading;

import java.io.IOException;
import java.lang.module.FindException;
import java.lang.module.InvalidModuleDescriptorException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.program.ProgramFailure;
import renfort.api.program.ProgramLoader;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginFile;
import renfort.engine.files.TextFiles;

/** Loads drop-in plugins, each apart from the others, and again when its files change. */
public final class PluginLoader {
    /** What came of one plugin's files: its plugins, or else the message of its problem. */
    private record Loaded(String stamp, List<Plugin> plugins, Optional<String> problem) {}

    private final PluginCache cache;
    private final Map<Path, Loaded> loaded = new HashMap<>();

    /** Keeps private copies and compiled sources in {@code cache}, if there is one. */
    public PluginLoader(Optional<Path> cache) {
        this.cache = new PluginCache(cache);
    }

    /** The plugins in some files, or a refusal that names the file and the cure. */
    public List<Plugin> load(PluginFiles files) {
        Loaded known = attempt(files);
        loaded.put(files.path(), known);
        if (known.problem.isPresent()) {
            throw new InputException(known.problem.get());
        }
        return known.plugins;
    }

    /** Of the files that only loading found. */
    private static String stamp(List<Plugin> plugins) {
        return PluginFiles.stamp(plugins.stream()
                .limit(1)
                .flatMap(plugin -> plugin.files().stream())
                .map(PluginFile::path)
                .toList());
    }

    /** A catalog with all of these plugins that load. Each one that does not is reported and harms no other. */
    public Catalog extend(Catalog catalog, List<PluginFiles> all, Consumer<String> problems) {
        Catalog extended = catalog;
        Map<Path, String> faults = new LinkedHashMap<>();
        for (PluginFiles files : all) {
            try {
                extended = extended.with(load(files));
            } catch (InputException e) {
                faults.put(files.path(), String.valueOf(e.getMessage()));
            }
        }
        // A file that helps another plugin need not be one.
        extended.all()
                .forEach(plugin ->
                        plugin.files().stream().skip(1).map(PluginFile::path).forEach(faults::remove));
        faults.values().forEach(problems);
        return extended;
    }

    /** Makes the next load of every plugin a fresh one. */
    public void forget() {
        loaded.clear();
    }

    /** What came of the last attempt, unless a file has changed since. */
    private Loaded attempt(PluginFiles files) {
        String source = files.path().toString();
        String stamp = "unread";
        try {
            NamedFiles named =
                    files.isSource() ? NamedFiles.of(files.path().toAbsolutePath(), ProgramLoader.Seen.NOTHING) : null;
            stamp = PluginFiles.stamp(named == null ? files.files() : named.all());
            Loaded last = loaded.get(files.path());
            if (last != null && last.stamp.equals(stamp + stamp(last.plugins))) {
                return last;
            }
            FoundProviders found = named == null
                    ? JarPlugin.load(files, cache)
                    : Language.of(files.path()) == Language.JAVA
                            ? SourcePlugin.load(named, cache)
                            : ProgramPlugin.load(named, cache);
            List<Plugin> plugins = new ArrayList<>();
            for (Provider provider : found.providers()) {
                Plugin.of(provider, found.version(), source, found.codeHash())
                        .forEach(plugin -> plugins.add(plugin.madeOf(found.files())));
            }
            return new Loaded(stamp + stamp(plugins), plugins, Optional.empty());
        } catch (InputException | ProgramFailure e) {
            String message = String.valueOf(e.getMessage());
            return new Loaded(
                    stamp, List.of(), Optional.of(message.startsWith(source) ? message : source + ": " + message));
        } catch (Throwable e) {
            return new Loaded(stamp, List.of(), Optional.of(source + ": " + diagnose(e)));
        }
    }

    private static String diagnose(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof NoClassDefFoundError)) {
            root = root.getCause();
        }
        String detail = String.valueOf(root.getMessage());
        if (root instanceof UnsupportedClassVersionError || detail.startsWith("Unsupported major.minor version")) {
            int release = Runtime.version().feature();
            return "it was built for a newer Java than this one (" + release + "); compile it with --release "
                    + release;
        } else if (root instanceof NoSuchMethodException || detail.contains("no-arg constructor")) {
            return "a provider needs a public constructor without arguments, and must be static if it is nested";
        } else if (root instanceof ZipException
                || root instanceof ClassFormatError
                || root instanceof InvalidModuleDescriptorException) {
            return "it is damaged; build or download it again";
        } else if (root instanceof IOException io && root.equals(failure)) {
            return TextFiles.cause(io);
        } else if (root instanceof ServiceConfigurationError || root instanceof FindException) {
            return "its list of providers or modules is wrong (" + detail
                    + "); mend module-info.java or META-INF/services";
        }
        return root instanceof LinkageError
                ? PluginFailure.explain(root)
                : "a provider failed while loading: " + PluginFailure.explain(root)
                        + ". Mend that code; work belongs in create().";
    }
}
