package renfort.engine.loading;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.CodeHash;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.PluginFile;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;

/**
 * A plugin made of jars. Named modules get a module layer of their own. Anything else, and everything under the shaded
 * jar, gets a class loader of its own, which is told what the module descriptors provide.
 */
final class JarPlugin {
    private static final String SERVICES = "services";

    /** A private copy of a jar, and what it says of itself. */
    private record Jar(Path file, Optional<ModuleDescriptor> module, Optional<String> version) {}

    private JarPlugin() {}

    static FoundProviders load(PluginFiles plugin, PluginCache cache) throws IOException {
        List<byte[]> contents = new ArrayList<>();
        var key = new Hash();
        for (Path file : plugin.files()) {
            contents.add(Files.readAllBytes(file));
            key.add(contents.get(contents.size() - 1));
        }
        Path copies = cache.entry(key.hex(), folder -> {
            for (int i = 0; i < contents.size(); i++) {
                Files.write(folder.resolve(i + ".jar"), contents.get(i));
            }
            listProviders(describe(plugin, folder), folder.resolve(SERVICES).resolve("META-INF/services"));
        });
        List<Jar> jars = describe(plugin, copies);

        Optional<ModuleLayer> layer = layer(jars);
        ClassLoader loader =
                layer.isPresent() ? layer.get().modules().iterator().next().getClassLoader() : loader(jars, copies);
        Map<Class<?>, Provider> providers = new LinkedHashMap<>();
        for (Kind kind : Kind.values()) {
            ServiceLoader<? extends Provider> services = layer.isPresent()
                    ? ServiceLoader.load(layer.get(), kind.service())
                    : ServiceLoader.load(kind.service(), loader);
            services.stream()
                    .filter(service -> service.type().getClassLoader() != Catalog.class.getClassLoader())
                    .map(ServiceLoader.Provider::get)
                    .forEach(provider -> providers.putIfAbsent(provider.getClass(), provider));
        }
        if (providers.isEmpty()) {
            throw new InputException(
                    plugin.path() + " declares no provider: name one with 'provides' in module-info.java or in"
                            + " META-INF/services. If it is a library, put it in a folder with the plugin that needs it.");
        }
        for (Class<?> type : providers.keySet()) {
            checkOneCopy(plugin, jars, type);
        }
        List<Provider> found = List.copyOf(providers.values());
        return new FoundProviders(
                found,
                version(found.get(0), jars),
                new CodeHash(jars.stream().map(Jar::file).toList(), ""),
                kept(plugin));
    }

    /** Side by side, as a folder of jars is loaded. */
    private static List<PluginFile> kept(PluginFiles plugin) throws IOException {
        Path root =
                Files.isDirectory(plugin.path()) ? plugin.path() : plugin.path().resolveSibling("");
        Set<String> names = new HashSet<>();
        return PluginContent.kept(root, plugin.files(), Set.of()).stream()
                .map(jar -> new PluginFile(
                        Folders.name(jar.path()), jar.path(), true, false, jar.kept(), OptionalLong.empty()))
                .filter(jar -> names.add(jar.name()))
                .toList();
    }

    /** A jar that is, or holds, a module shared with Renfort counts as a plain one. */
    private static List<Jar> describe(PluginFiles plugin, Path copies) throws IOException {
        List<Jar> jars = new ArrayList<>();
        for (int i = 0; i < plugin.files().size(); i++) {
            Path copy = copies.resolve(i + ".jar");
            try (var jar = new JarFile(copy.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
                JarEntry descriptor = jar.getJarEntry("module-info.class");
                Optional<ModuleDescriptor> module =
                        descriptor == null ? Optional.empty() : Optional.of(read(jar, descriptor));
                Optional<String> version = module.flatMap(ModuleDescriptor::rawVersion);
                Manifest manifest = jar.getManifest();
                if (version.isEmpty() && manifest != null) {
                    version = Optional.ofNullable(
                            manifest.getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION));
                }
                jars.add(new Jar(copy, module.filter(named -> !SharedClasses.shares(named.name())), version));
            } catch (ZipException e) {
                throw new InputException(
                        plugin.files().get(i) + " is damaged, or is not a jar; build or download it again", e);
            }
        }
        return jars;
    }

    /** After a change of version, Maven leaves the old jar beside the new. */
    private static void checkOneCopy(PluginFiles plugin, List<Jar> jars, Class<?> provider) throws IOException {
        List<String> holders = new ArrayList<>();
        for (int i = 0; i < jars.size(); i++) {
            try (var jar = new ZipFile(jars.get(i).file.toFile())) {
                if (jar.getEntry(provider.getName().replace('.', '/') + ".class") != null) {
                    holders.add(Folders.name(plugin.files().get(i)));
                }
            }
        }
        if (holders.size() > 1) {
            throw new InputException(plugin.path() + ": " + String.join(" and ", holders) + " both hold "
                    + provider.getName() + "; remove the old one, as 'mvn clean package' does");
        }
    }

    private static ModuleDescriptor read(JarFile jar, JarEntry descriptor) throws IOException {
        try (InputStream in = jar.getInputStream(descriptor)) {
            return ModuleDescriptor.read(in);
        }
    }

    private static void listProviders(List<Jar> jars, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Jar jar : jars) {
            for (ModuleDescriptor.Provides service :
                    jar.module.map(ModuleDescriptor::provides).orElse(Set.of())) {
                Files.write(
                        folder.resolve(service.service()),
                        service.providers(),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            }
        }
    }

    private static Optional<ModuleLayer> layer(List<Jar> jars) {
        Set<String> names = jars.stream()
                .flatMap(jar -> jar.module.stream())
                .map(ModuleDescriptor::name)
                .collect(Collectors.toSet());
        boolean declared = jars.stream()
                .flatMap(jar -> jar.module.stream())
                .flatMap(module -> module.provides().stream())
                .anyMatch(service -> service.service().startsWith("renfort.api."));
        if (!Provider.class.getModule().isNamed() || names.size() < jars.size() || !declared) {
            return Optional.empty();
        }
        checkRequirements(jars, names);
        try {
            ModuleFinder finder = ModuleFinder.of(jars.stream().map(Jar::file).toArray(Path[]::new));
            Configuration resolved = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), names);
            return Optional.of(ModuleLayer.boot().defineModulesWithOneLoader(resolved, SharedClasses.LOADER));
        } catch (ResolutionException | LayerInstantiationException e) {
            // Modules that share a package, as a jar that holds the API does, still work as plain jars.
            return Optional.empty();
        }
    }

    /** A plugin must not lean on a library just because Renfort uses it today. */
    private static void checkRequirements(List<Jar> jars, Set<String> present) {
        for (Jar jar : jars) {
            for (ModuleDescriptor.Requires needed : jar.module.orElseThrow().requires()) {
                boolean optional = needed.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC);
                if (!optional && !present.contains(needed.name()) && !SharedClasses.shares(needed.name())) {
                    throw new NoClassDefFoundError("the module " + needed.name());
                }
            }
        }
    }

    private static ClassLoader loader(List<Jar> jars, Path copies) throws IOException {
        List<URL> urls =
                new ArrayList<>(List.of(copies.resolve(SERVICES).toUri().toURL()));
        for (Jar jar : jars) {
            urls.add(jar.file.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), SharedClasses.LOADER);
    }

    private static String version(Provider provider, List<Jar> jars) {
        String location = provider.getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        return jars.stream()
                .filter(jar -> location.endsWith("/" + Folders.name(jar.file)))
                .flatMap(jar -> jar.version.stream())
                .findFirst()
                .orElse(FoundProviders.UNVERSIONED);
    }
}
