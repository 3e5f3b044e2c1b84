package renfort.engine.world;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;

/** Refuses, before anything starts, a world that lacks an ability, and names the plugins that would work. */
public final class Compatibility {
    private Compatibility() {}

    public static void checkLearner(World world, Plugin learner, Catalog catalog) {
        for (Class<? extends Ability> need : needs(learner)) {
            if (!offers(world, need)) {
                Stream<Plugin> fitting = catalog.of(Kind.LEARNER).stream()
                        .filter(other -> needs(other).stream().allMatch(each -> offers(world, each)));
                throw new InputException(refusal(learner.toString(), need, world, catalog)
                        + " Learners that work here: " + ids(fitting) + ".");
            }
        }
    }

    /** The ability, or a refusal in the name of the command or setting that needs it. */
    public static <A extends Ability> A require(String user, Class<A> need, World world, Catalog catalog) {
        return world.ability(need).orElseThrow(() -> new InputException(refusal(user, need, world, catalog)));
    }

    /** Refuses a hierarchy, in the name of a command or setting that works on a single table. */
    public static void refuseUnits(String user, World world) {
        if (world.units().isPresent()) {
            throw new InputException(user + " works on one table, and " + world.plugin()
                    + " is split into units that each have their own");
        }
    }

    /** An ability speaks of the world's states and actions, which a unit's learner does not have. */
    private static boolean offers(World world, Class<? extends Ability> need) {
        return world.units().isEmpty() && world.ability(need).isPresent();
    }

    private static String refusal(String user, Class<? extends Ability> need, World world, Catalog catalog) {
        Stream<Plugin> able = catalog.of(Kind.ENVIRONMENT).stream().filter(other -> has(other, need, catalog));
        return user + " needs the ability " + need.getSimpleName() + ", which " + world.plugin() + " lacks"
                + (world.environment() instanceof HistoryWrapper ? " under this history" : "")
                + (world.units().isPresent() ? " for its units" : "") + ". Environments that have it: " + ids(able)
                + ".";
    }

    private static boolean has(Plugin environment, Class<? extends Ability> need, Catalog catalog) {
        try {
            Experiment onDefaults = Experiment.resolve(Draft.parse("env=" + environment.id()), catalog);
            return offers(World.build(onDefaults, 0), need);
        } catch (InputException | PluginFailure e) {
            return false;
        }
    }

    public static List<Class<? extends Ability>> needs(Plugin learner) {
        return learner.call("while listing its needs", ((LearnerProvider) learner.provider())::needs);
    }

    private static String ids(Stream<Plugin> plugins) {
        String ids = plugins.map(Plugin::id).collect(Collectors.joining(", "));
        return ids.isEmpty() ? "none" : ids;
    }
}
