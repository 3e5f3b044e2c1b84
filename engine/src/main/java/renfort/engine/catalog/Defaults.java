package renfort.engine.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import renfort.api.Ability;

/** What the build and the one resource file that names plugins say. */
public final class Defaults {
    private static final Properties VALUES = new Properties();

    static {
        try (InputStream in = Defaults.class.getResourceAsStream("defaults.properties")) {
            VALUES.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Defaults() {}

    /** The plugin to use when nobody names one. Environments have none. */
    public static Optional<String> id(Kind kind) {
        return Optional.ofNullable(VALUES.getProperty(kind.toString()));
    }

    /** The default learner in a world that no table fits. */
    public static String learnerForSimulators() {
        return VALUES.getProperty("learner-for-simulators");
    }

    /** The built-in worlds that have an ability on their defaults, as a list to print. */
    public static Optional<String> worldsWith(Class<? extends Ability> ability) {
        return Optional.ofNullable(VALUES.getProperty("worlds-with." + ability.getSimpleName()));
    }

    /** The built-in worlds that have several players, as a list to print. */
    public static String worldsWithPlayers() {
        return VALUES.getProperty("worlds-with-players");
    }

    /** Whether a learner's setting tells only how it plays once it is trained, and so may be changed then. */
    public static boolean changesOnlyPlay(String key) {
        return Slot.withoutPlayer(key).equals(VALUES.getProperty("changes-only-play"));
    }

    /** Commands that make a first session. */
    public static List<String> firstSteps() {
        return List.of(VALUES.getProperty("first-steps").split(";"));
    }

    /** The default of a setting when training starts from another run's values, if it differs. */
    public static Optional<String> whenContinuing(String key) {
        return Optional.ofNullable(VALUES.getProperty("from." + key));
    }

    /** What to write in place of a key that other tools have, with or without a plugin's prefix. */
    public static Optional<String> insteadOf(String key) {
        return Optional.ofNullable(VALUES.getProperty("instead-of." + key.substring(key.lastIndexOf('.') + 1)));
    }

    public static String version() {
        return VALUES.getProperty("version");
    }

    /** The setting that gives numbered states to a world of real numbers. */
    public static String wayToStates() {
        return VALUES.getProperty("way-to-states");
    }

    /** Whether a built-in plugin is nothing until a setting says what it is, so that there is nothing to check on its defaults. */
    public static boolean needsSettings(Plugin plugin) {
        return plugin.isBuiltIn() && plugin.id().equals(VALUES.getProperty("needs-settings"));
    }

    /** The explorer that plays a target policy just as it is. */
    public static String explorerForTargets() {
        return VALUES.getProperty("explorer-for-targets");
    }

    /** The learner of a target's values from other play. */
    public static String learnerOffPolicy() {
        return VALUES.getProperty("learner-off-policy");
    }
}
