package renfort.engine.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.setting.InputType;
import renfort.api.setting.Spelling;

/** The installed plugins, sorted by kind and id so that nothing depends on the order in which they were found. */
public final class Catalog {
    /** The source of the plugins that come with Renfort. */
    public static final String BUILT_IN = "built-in";

    private static final CodeHash API = CodeHash.around(Provider.class);

    private final List<Plugin> plugins;
    // The built-in ones whose place a user's has taken.
    private final List<Plugin> hidden;
    private final Function<String, Optional<String>> advice;

    private Catalog(List<Plugin> plugins, List<Plugin> hidden, Function<String, Optional<String>> advice) {
        this.plugins = plugins.stream()
                .sorted(Comparator.comparing(Plugin::kind).thenComparing(Plugin::id))
                .toList();
        this.hidden = hidden;
        this.advice = advice;
    }

    /** The providers that {@link ServiceLoader} finds beside the engine. */
    public static Catalog builtIn() {
        List<Provider> found = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            ServiceLoader.load(kind.service(), Catalog.class.getClassLoader()).forEach(found::add);
        }
        return new Catalog(List.of(), List.of(), id -> Optional.empty()).with(found.toArray(Provider[]::new));
    }

    /** Changes when the API's code does. */
    public static String apiHash() {
        return API.get();
    }

    /** This catalog and some more providers, for programs that use the engine as a library. */
    public Catalog with(Provider... providers) {
        return with(Stream.of(providers)
                .flatMap(provider ->
                        Plugin.of(provider, Defaults.version(), BUILT_IN, CodeHash.around(provider.getClass()))
                                .stream())
                .toList());
    }

    /**
     * This catalog and some more plugins. A second copy of the same code is left out. One that has the id of a built-in
     * plugin takes its place, since a later release may bring an id that a user already has. Any other twin is refused.
     */
    public Catalog with(List<Plugin> more) {
        List<Plugin> all = new ArrayList<>(plugins);
        List<Plugin> replaced = new ArrayList<>(hidden);
        for (Plugin plugin : more) {
            Plugin twin = all.stream().filter(plugin::hasIdOf).findFirst().orElse(null);
            if (twin == null) {
                all.add(plugin);
            } else if (twin.isBuiltIn() && plugins.contains(twin) && !isCopy(twin, plugin)) {
                replaced.add(all.set(all.indexOf(twin), plugin));
            } else if (!isCopy(twin, plugin)) {
                throw new InputException(plugin.source() + ": the id of " + plugin + " is already taken ("
                        + twin.source() + "); give it another id, or remove one of the two");
            }
        }
        return new Catalog(all, replaced, advice);
    }

    /** Whether a user's plugin has taken the place of a built-in one of this one's kind and id. */
    public boolean hides(Plugin plugin) {
        return hidden.stream().anyMatch(plugin::hasIdOf);
    }

    /** This catalog, with some of the built-in plugins that were hidden back in their places. */
    public Catalog restoring(Predicate<Plugin> wanted) {
        List<Plugin> back = hidden.stream().filter(wanted).toList();
        return without(plugin -> back.stream().anyMatch(plugin::hasIdOf)).with(back);
    }

    /** This catalog without some plugins. */
    public Catalog without(Predicate<Plugin> unwanted) {
        return new Catalog(plugins.stream().filter(unwanted.negate()).toList(), hidden, advice);
    }

    /** This catalog, with something that may know where an unknown id could be had. */
    public Catalog advisedBy(Function<String, Optional<String>> advisor) {
        return new Catalog(plugins, hidden, advisor);
    }

    public List<Plugin> all() {
        return plugins;
    }

    public List<Plugin> of(Kind kind) {
        return plugins.stream().filter(plugin -> plugin.kind() == kind).toList();
    }

    /** The plugin, or a refusal that names the nearest id. */
    public Plugin get(Kind kind, String id) {
        return named(kind.toString(), id, of(kind)).get(0);
    }

    /** The plugins of any kind that have an id, or a refusal that names the nearest. */
    public List<Plugin> named(String id) {
        return named("plugin", id, plugins);
    }

    private List<Plugin> named(String what, String id, List<Plugin> among) {
        List<Plugin> found = among.stream()
                .filter(plugin -> plugin.id().equalsIgnoreCase(id.strip()))
                .toList();
        if (found.isEmpty()) {
            String typed = id.strip().toLowerCase(Locale.ROOT);
            throw advice.apply(typed)
                    .or(() -> asPreset(typed, among))
                    .map(cure -> new InputException("unknown " + what + " '" + id + "'. " + cure))
                    .orElseGet(() -> Spelling.unknown(
                            what, id, among.stream().map(Plugin::id).toList()));
        }
        return found;
    }

    private static Optional<String> asPreset(String word, List<Plugin> among) {
        return among.stream()
                .flatMap(plugin -> plugin.parameters().stream()
                        .filter(parameter -> parameter.type() instanceof InputType input
                                && input.presets().contains(word))
                        .map(parameter -> "It is a preset of " + plugin.id() + ": "
                                + plugin.usualSlot().key() + "=" + plugin.id() + " "
                                + plugin.usualSlot().key(parameter) + "=" + word))
                .findFirst();
    }

    private static boolean isCopy(Plugin one, Plugin other) {
        return one.provider()
                        .getClass()
                        .getName()
                        .equals(other.provider().getClass().getName())
                && one.codeHash().get().equals(other.codeHash().get());
    }
}
