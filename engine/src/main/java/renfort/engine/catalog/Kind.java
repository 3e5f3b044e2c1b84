package renfort.engine.catalog;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import renfort.api.CommandProvider;
import renfort.api.EnvironmentProvider;
import renfort.api.ExplorerProvider;
import renfort.api.LauncherProvider;
import renfort.api.LearnerProvider;
import renfort.api.Provider;
import renfort.api.RendererProvider;
import renfort.api.setting.Parameter;

/** What a plugin can be. */
public enum Kind {
    ENVIRONMENT("env", EnvironmentProvider.class),
    LEARNER("learner", LearnerProvider.class),
    EXPLORER("explorer", ExplorerProvider.class),
    RENDERER("renderer", RendererProvider.class),
    COMMAND("command", CommandProvider.class),
    LAUNCHER("launcher", LauncherProvider.class);

    /** The kinds that an experiment is composed of. */
    public static final List<Kind> PARTS = List.of(ENVIRONMENT, LEARNER, EXPLORER, RENDERER);

    private final String key;
    private final Class<? extends Provider> service;

    Kind(String key, Class<? extends Provider> service) {
        this.key = key;
        this.service = service;
    }

    /** The kind that a setting such as {@code env} or {@code env.map} is about. */
    public static Optional<Kind> ofSetting(String setting) {
        for (Kind kind : PARTS) {
            if (kind.owns(setting)) {
                return Optional.of(kind);
            }
        }
        return Optional.empty();
    }

    /** Whether a setting chooses one of an experiment's plugins. */
    public static boolean isId(String setting) {
        return PARTS.stream().anyMatch(kind -> kind.key.equals(setting));
    }

    /** Whether a setting chooses a plugin of this kind, or sets one of its parameters. */
    public boolean owns(String setting) {
        return setting.startsWith(key) && (setting.length() == key.length() || setting.charAt(key.length()) == '.');
    }

    /** The setting that chooses a plugin of this kind. */
    public String key() {
        return key;
    }

    /** The setting for one of that plugin's parameters. */
    public String key(Parameter<?> parameter) {
        return key + "." + parameter.name();
    }

    public Class<? extends Provider> service() {
        return service;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
