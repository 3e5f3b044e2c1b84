package renfort.shell.installation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.loading.PluginFiles;
import renfort.engine.loading.PluginLoader;
import renfort.shell.console.UserFolders;

/** Finds this user's plugins. The current folder is never one of the places, unless the user names it. */
public final class Installation {
    private final PluginLoader loader = new PluginLoader(UserFolders.cache());
    private @Nullable Catalog builtIn;
    private Set<String> reported = Set.of();
    private boolean faulty;

    /** A plugin's place as it is remembered and shown: the same through any link. */
    public static Path place(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }

    public Catalog builtIn() {
        if (builtIn == null) {
            builtIn = Catalog.builtIn();
        }
        return builtIn;
    }

    /**
     * Every plugin that loads now.
     *
     * @param asked what {@code --plugins} names
     * @param problems is told of each fault, and of each built-in plugin that is hidden, once, for as long as it lasts
     */
    public Catalog catalog(List<Path> asked, Consumer<String> problems) {
        Set<String> current = new LinkedHashSet<>();
        List<PluginFiles> found = new ArrayList<>();
        List<Path> failing = new ArrayList<>();
        Stream.of(
                        RuntimeImage.current().map(RuntimeImage::plugins),
                        UserFolders.configuration().map(folder -> folder.resolve("plugins")))
                .flatMap(Optional::stream)
                .filter(Files::isDirectory)
                .forEach(folder -> found.addAll(PluginFiles.in(folder)));
        for (Path added : AddedPlugins.list()) {
            try {
                found.add(PluginFiles.at(added));
            } catch (InputException e) {
                failing.add(added);
                current.add(e.getMessage() + ". To forget it: plugin remove " + Setting.quote(added.toString()));
            }
        }
        int installed = found.size();
        for (Path path : asked) {
            boolean holdsSeveral =
                    Files.isDirectory(path) && !Files.exists(path.resolve("pom.xml")) && !isOnePlugin(place(path));
            found.addAll(holdsSeveral ? PluginFiles.in(place(path)) : List.of(PluginFiles.at(place(path))));
        }
        List<PluginFiles> named = found.subList(installed, found.size());
        List<Plugin> wanted = named.stream()
                .filter(this::loads)
                .flatMap(files -> loader.load(files).stream())
                .toList();
        // What is named for this command wins, so that an older copy of a world can stand in for today's.
        Catalog others = loader.extend(builtIn(), found.subList(0, installed), current::add)
                .without(plugin -> !plugin.isBuiltIn() && wanted.stream().anyMatch(plugin::hasIdOf));
        Catalog catalog = loader.extend(others, named, current::add);
        faulty = !current.isEmpty();
        catalog.all().stream().filter(catalog::hides).forEach(own -> current.add(hiding(own)));
        catalog.all().stream()
                .filter(plugin -> !plugin.isBuiltIn())
                .forEach(own -> outdated(Path.of(own.source())).ifPresent(current::add));
        current.stream().filter(problem -> !reported.contains(problem)).forEach(problems);
        reported = current;
        found.stream().filter(files -> !loads(files)).forEach(files -> failing.add(files.path()));
        return HiddenBuiltIns.guard(catalog, failing).advisedBy(id -> nearby(id, found));
    }

    /** Says if what is used is not what the user is working on in this folder: an older build, or another clone's. */
    private static Optional<String> outdated(Path used) {
        Path here = place(Path.of(""));
        String name = Folders.name(used);
        if (used.startsWith(here)) {
            return PluginFiles.sourceNewerThan(used)
                    .map(source -> source + " is newer than " + name + ". If it is a part of that, build it again.");
        }
        return Optional.of(used + " is used, and not the " + name
                        + " of this folder, which differs. To change that: plugin remove "
                        + Setting.quote(used.toString()) + ", then plugin add ./" + name)
                .filter(any -> isDifferent(used, here.resolve(name)));
    }

    private static boolean isDifferent(Path one, Path other) {
        try {
            return Files.isRegularFile(one) && Files.isRegularFile(other) && Files.mismatch(one, other) >= 0;
        } catch (IOException e) {
            return false;
        }
    }

    public static String hiding(Plugin own) {
        return "The " + own + " of " + own.source()
                + " is used in place of the built-in one, except by the runs that were trained with that.";
    }

    /** A folder whose jars fail apart but load together is a plugin with its dependencies. */
    private boolean isOnePlugin(Path folder) {
        Optional<PluginFiles> whole = PluginFiles.find(folder);
        List<PluginFiles> parts = PluginFiles.in(folder);
        return whole.isPresent()
                && parts.stream().allMatch(part -> whole.get().files().containsAll(part.files()))
                && parts.stream().filter(this::loads).count() < Math.min(2, parts.size())
                && loads(whole.get());
    }

    private boolean loads(PluginFiles files) {
        try {
            return !loader.load(files).isEmpty();
        } catch (InputException e) {
            return false;
        }
    }

    /** Whether some plugin failed to load when the catalog was last made. */
    public boolean hasFaults() {
        return faulty;
    }

    /** The plugins at one place, whether or not it is installed. */
    public List<Plugin> load(Path path) {
        return loader.load(PluginFiles.at(place(path)));
    }

    /** Has every plugin loaded afresh, and every fault reported again. */
    public void forget() {
        loader.forget();
        reported = Set.of();
    }

    /** Looks at names and text only: nothing in the current folder is run. */
    private static Optional<String> nearby(String id, List<PluginFiles> installed) {
        return Stream.concat(installed.stream(), PluginFiles.in(place(Path.of(""))).stream())
                .filter(files -> mentions(files, id))
                .findFirst()
                .map(files -> installed.contains(files)
                        ? "It may be in " + files.path() + "; 'plugin check "
                                + Setting.quote(files.path().toString())
                                + "' says what that holds, or why it does not load."
                        : "It may be in this folder; to use it: plugin add "
                                + Setting.quote(Folders.name(files.path())));
    }

    private static boolean mentions(PluginFiles files, String id) {
        String name = Folders.name(files.path()).toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
        return id.length() > 2 && (name.contains(id.replace("-", "")) || HiddenBuiltIns.declares(files.path(), id));
    }
}
