package renfort.engine.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.setting.Spelling;

/** The installed plugins, sorted by kind and id so that nothing depends on the order in which they were found. */
public final class Catalog {
    /** The source of the plugins that come with Renfort. */
    public static final String BUILT_IN = "built-in";

    private final List<Plugin> plugins;

    private Catalog(List<Plugin> found) {
        plugins = found.stream()
                .sorted(Comparator.comparing(Plugin::kind).thenComparing(Plugin::id))
                .toList();
        for (int i = 1; i < plugins.size(); i++) {
            Plugin first = plugins.get(i - 1);
            Plugin second = plugins.get(i);
            if (first.kind() == second.kind() && first.id().equals(second.id())) {
                throw new InputException("two plugins are the " + first + ": "
                        + first.provider().getClass().getName() + " and "
                        + second.provider().getClass().getName() + "; give one of them another id");
            }
        }
    }

    /** The providers that {@link ServiceLoader} finds beside the engine. */
    public static Catalog builtIn() {
        List<Plugin> found = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            ServiceLoader.load(kind.service(), Catalog.class.getClassLoader())
                    .forEach(provider -> found.add(linked(kind, provider)));
        }
        return new Catalog(found);
    }

    /** This catalog and some more providers, for programs that use the engine as a library. */
    public Catalog with(Provider... providers) {
        List<Plugin> all = new ArrayList<>(plugins);
        for (Kind kind : Kind.values()) {
            Stream.of(providers).filter(kind.service()::isInstance).forEach(more -> all.add(linked(kind, more)));
        }
        return new Catalog(all);
    }

    public List<Plugin> all() {
        return plugins;
    }

    public List<Plugin> of(Kind kind) {
        return plugins.stream().filter(plugin -> plugin.kind() == kind).toList();
    }

    public Optional<Plugin> find(Kind kind, String id) {
        return of(kind).stream()
                .filter(plugin -> plugin.id().equalsIgnoreCase(id.strip()))
                .findFirst();
    }

    /** The plugin, or a refusal that names the nearest id. */
    public Plugin get(Kind kind, String id) {
        return find(kind, id)
                .orElseThrow(() -> Spelling.unknown(
                        kind.toString(), id, of(kind).stream().map(Plugin::id).toList()));
    }

    private static Plugin linked(Kind kind, Provider provider) {
        return Plugin.of(kind, provider, Defaults.version(), BUILT_IN, new CodeHash(provider.getClass()));
    }
}
