package renfort.engine.catalog;

import java.util.Locale;
import renfort.api.CommandProvider;
import renfort.api.EnvironmentProvider;
import renfort.api.ExplorerProvider;
import renfort.api.LauncherProvider;
import renfort.api.LearnerProvider;
import renfort.api.Provider;
import renfort.api.RendererProvider;
import renfort.api.wrapping.WrapperProvider;

/** What a plugin can be. */
public enum Kind {
    ENVIRONMENT(EnvironmentProvider.class),
    LEARNER(LearnerProvider.class),
    EXPLORER(ExplorerProvider.class),
    RENDERER(RendererProvider.class),
    COMMAND(CommandProvider.class),
    LAUNCHER(LauncherProvider.class),
    WRAPPER(WrapperProvider.class);

    private final Class<? extends Provider> service;

    Kind(Class<? extends Provider> service) {
        this.service = service;
    }

    public Class<? extends Provider> service() {
        return service;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
