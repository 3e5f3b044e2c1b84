package renfort.shell.installation;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;
import renfort.shell.console.Log;
import renfort.shell.console.UserFolders;

/**
 * The built-in plugins whose ids this user's own have taken. They are remembered by the file that took each, so that
 * none runs in place of a file that has stopped compiling or has been moved.
 */
final class HiddenBuiltIns {
    private HiddenBuiltIns() {}

    /** The catalog, with a refusal in place of each built-in plugin that one of the failing paths stood for. */
    static Catalog guard(Catalog catalog, List<Path> failing) {
        Set<String> known = remember(catalog);
        List<Plugin> refusals = new ArrayList<>();
        for (Plugin plugin : catalog.all()) {
            failing.stream()
                    .filter(path -> plugin.isBuiltIn()
                            && (known.contains(line(plugin, path.toString())) || declares(path, plugin.id())))
                    .findFirst()
                    .ifPresent(path -> refusals.add(refusal(plugin, path)));
        }
        return catalog.with(refusals);
    }

    /** Whether a source file gives this id, as far as its text tells. */
    static boolean declares(Path file, String id) {
        Pattern given = Pattern.compile("(id\\(\\)\\s*\\{\\s*return|super\\()\\s*\"" + Pattern.quote(id) + "\"");
        try {
            return Folders.name(file).endsWith(".java")
                    && given.matcher(TextFiles.read(file, id).content()).find();
        } catch (InputException e) {
            return false;
        }
    }

    private static Set<String> remember(Catalog catalog) {
        Set<String> lines = new TreeSet<>();
        try {
            Optional<Path> file = UserFolders.state().map(folder -> folder.resolve("hidden-plugins.txt"));
            List<String> before = file.filter(Files::exists).isPresent() ? Files.readAllLines(file.get()) : List.of();
            lines.addAll(before);
            List<Plugin> own =
                    catalog.all().stream().filter(plugin -> !plugin.isBuiltIn()).toList();
            own.forEach(plugin -> lines.removeIf(line -> line.endsWith(" " + plugin.source())));
            own.stream().filter(catalog::hides).forEach(plugin -> lines.add(line(plugin, plugin.source())));
            if (!lines.equals(Set.copyOf(before)) && UserFolders.writableState().isPresent()) {
                TextFiles.replace(file.orElseThrow(), partial -> Files.write(partial, lines));
            }
        } catch (IOException e) {
            Log.get().warn("The hidden plugins are not remembered", e);
        }
        return lines;
    }

    private static String line(Plugin plugin, String source) {
        return plugin + " " + source;
    }

    /** It declares what the built-in one does, so that only making one fails, and not every experiment that names it. */
    private static Plugin refusal(Plugin builtIn, Path path) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().matches("create|run|wrap")) {
                throw new InputException("your " + builtIn + " does not load from " + path
                        + "; mend it, or remove it to have the built-in one");
            }
            try {
                return method.invoke(builtIn.provider(), arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        Class<?>[] service = {builtIn.kind().service()};
        var provider = (Provider) Proxy.newProxyInstance(Provider.class.getClassLoader(), service, handler);
        return Plugin.of(provider, "", path.toString(), () -> "").get(0);
    }
}
