package renfort.api;

import java.util.Map;
import renfort.api.setting.Settings;

/** Makes environments. */
public interface EnvironmentProvider extends Provider {
    /** Builds a world, or throws {@link InputException} if the settings describe none. */
    Environment create(Request request);

    /**
     * Defaults that suit this world, as users would type them: {@code gamma}, {@code max-steps}, {@code learner},
     * {@code learner.alpha}, or its own parameters as in {@code env.slip}. What the user sets wins.
     */
    default Map<String, String> suggestions(Settings settings) {
        return Map.of();
    }

    /** The parameters' values, and what else building a world may take. */
    interface Request extends Settings {
        /** The generator for a generated world. It depends on {@code env.seed} alone. */
        Rng random();
    }
}
