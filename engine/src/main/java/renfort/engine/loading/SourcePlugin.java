package renfort.engine.loading;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.engine.catalog.PluginFile;

/** A plugin that is a {@code .java} file. Every class in that file that implements a provider is one. */
final class SourcePlugin {
    private SourcePlugin() {}

    static FoundProviders load(NamedFiles named, PluginCache cache) throws IOException, ReflectiveOperationException {
        BuiltCode built = BuiltCode.of(
                named, Runtime.version().toString(), cache, folder -> JavaSources.compile(named.sources(), folder));
        var loader =
                new Loader(JavaSources.classes(built.folder()), built.content().files());
        List<Provider> providers = new ArrayList<>();
        for (String name : Files.readAllLines(built.folder().resolve(JavaSources.OWN_CLASSES))) {
            Class<?> type = loader.loadClass(name);
            if (Provider.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                var constructor = type.asSubclass(Provider.class).getDeclaredConstructor();
                constructor.setAccessible(true);
                providers.add(constructor.newInstance());
            }
        }
        if (providers.isEmpty()) {
            throw new InputException(
                    "no class here implements EnvironmentProvider, LearnerProvider, ExplorerProvider or RendererProvider; 'plugin new' writes an example");
        }
        return built.providing(providers);
    }

    /** Its resources are the files that the plugin's hash covers, and no others. */
    private static final class Loader extends URLClassLoader {
        private final List<PluginFile> files;

        Loader(Path classes, List<PluginFile> files) throws MalformedURLException {
            super(new URL[] {classes.toUri().toURL()}, SharedClasses.LOADER);
            this.files = files;
        }

        /** A class asks under its package's folder, which a file beside the source is not in. */
        @Override
        public @Nullable URL findResource(String name) {
            List<String> names = Stream.concat(
                            Stream.of(""),
                            Stream.of(getDefinedPackages())
                                    .map(own -> own.getName().replace('.', '/') + "/"))
                    .filter(name::startsWith)
                    .map(start -> name.substring(start.length()))
                    .toList();
            try {
                for (PluginFile file : files) {
                    if (file.inFolder() && names.contains(file.name())) {
                        return file.path().toUri().toURL();
                    }
                }
            } catch (MalformedURLException e) {
                throw new UncheckedIOException(e);
            }
            return super.findResource(name);
        }
    }
}
