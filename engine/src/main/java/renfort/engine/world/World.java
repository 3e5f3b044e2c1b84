package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;

/**
 * One seed's environment, with what it declares read once. Every world is built here, and whoever builds one closes it
 * or hands it over.
 *
 * @param environment as the agent meets it, wrappers included
 * @param unwrapped as its plugin made it
 * @param generated whether it drew on {@code env.seed}; if not, every seed has the same world
 */
public record World(
        Plugin plugin,
        Environment environment,
        Environment unwrapped,
        Problem problem,
        List<String> measures,
        List<String> successes,
        Optional<Units> units,
        boolean generated)
        implements AutoCloseable {
    private static final String BUILDING = "while building its world";

    /** The world of the experiment's first seed. */
    public static World build(Experiment experiment) {
        return build(experiment, experiment.get(RunSettings.SEED));
    }

    public static World build(Experiment experiment, long seed) {
        Plugin plugin = experiment.plugin(Slot.ENVIRONMENT);
        var request = new Request(experiment.settings(Slot.ENVIRONMENT), seed);
        Environment own = plugin.call(
                BUILDING,
                () -> requireNonNull(
                        ((EnvironmentProvider) plugin.provider()).create(request), "create() returned null"));
        return closingOnFailure(plugin, own, () -> plugin.call(BUILDING, () -> read(experiment, own, request)));
    }

    private static World read(Experiment experiment, Environment own, Request request) {
        Plugin plugin = experiment.plugin(Slot.ENVIRONMENT);
        int history = experiment.get(RunSettings.HISTORY);
        Environment environment = history == 1 ? own : new HistoryWrapper(own, history);
        var problem = new Problem(
                requireNonNull(environment.space(), "space() returned null"),
                environment.actions(),
                environment.ability(LegalActions.class).orElse(LegalActions.ALL),
                experiment.get(RunSettings.TIES));
        List<String> measures = List.copyOf(environment.measures());
        if (!Collections.disjoint(measures, CurveColumns.RESERVED)
                || Set.copyOf(measures).size() < measures.size()) {
            throw new PluginFailure.Breach("measures need names of their own, other than " + CurveColumns.RESERVED);
        }
        List<String> successes = environment.endings().stream()
                .filter(ending -> ending.kind() == Ending.Kind.SUCCESS)
                .map(Ending::name)
                .toList();
        Optional<Units> units =
                environment.ability(Hierarchy.class).map(hierarchy -> new Units(plugin, hierarchy, problem));
        return new World(plugin, environment, own, problem, measures, successes, units, request.random != null);
    }

    /** Makes something that will close this world. If that fails, the world is closed here. */
    public <T extends AutoCloseable> T handTo(Function<World, T> owner) {
        return closingOnFailure(plugin, unwrapped, () -> owner.apply(this));
    }

    private static <T> T closingOnFailure(Plugin plugin, Environment own, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error failure) {
            try {
                close(plugin, own);
            } catch (RuntimeException also) {
                failure.addSuppressed(also);
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        close(plugin, unwrapped);
    }

    private static void close(Plugin plugin, Environment own) {
        if (own instanceof AutoCloseable holder) {
            plugin.call("while closing its world", () -> {
                holder.close();
                return holder;
            });
        }
    }

    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return plugin.call(
                "while listing its abilities",
                () -> requireNonNull(environment.ability(type), "ability() returned null"));
    }

    public boolean has(Class<? extends Ability> type) {
        return ability(type).isPresent();
    }

    /** An ability that it is known to have. */
    public <A extends Ability> A as(Class<A> type) {
        return ability(type).orElseThrow();
    }

    public Drawable.Tempo tempo() {
        return ability(Drawable.class).map(Drawable::tempo).orElse(new Drawable.Tempo(3, 1, OptionalInt.empty()));
    }

    /** What the environment says against itself. */
    public List<String> warnings() {
        return plugin.call("while listing its warnings", () -> List.copyOf(environment.warnings()));
    }

    public boolean allows(int state, int action) {
        return action >= 0 && action < problem.actionCount() && problem.legal().isLegal(state, action);
    }

    /** The states and actions of what is learned here: the world's own, or its units'. */
    public Problem tabled() {
        return units.map(Units::tabled).orElse(problem);
    }

    /** Some states' values, with all that it takes to show them later. */
    public ValueTable table(int[] states, ValueTable.Source values) {
        TableLayout layout = plugin.call("while drawing its map", () -> TableLayout.of(environment, problem, states));
        return ValueTable.of(layout, states, values);
    }

    private static final class Request implements EnvironmentProvider.Request {
        private final Settings settings;
        private final long seed;
        private @Nullable Rng random;

        Request(Settings settings, long runSeed) {
            this.settings = settings;
            seed = settings.get(Plugin.WORLD_SEED).orElse(runSeed);
        }

        @Override
        public <T> T get(Parameter<T> parameter) {
            return settings.get(parameter);
        }

        @Override
        public Rng random() {
            if (random == null) {
                random = RandomStream.WORLD.random(seed);
            }
            return random;
        }
    }
}
