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
import renfort.api.vector.Simulator;
import renfort.api.vector.SimulatorProvider;
import renfort.api.vector.Visible;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;

/**
 * One seed's world, with what it declares read once. It has numbered states, or is observed as real numbers, or both
 * where a batch learner meets an {@link Environment}. Every world is built here, and whoever builds one closes it or hands
 * it over.
 */
public final class World implements AutoCloseable {
    private static final String BUILDING = "while building its world";

    /** @param environment as the agent meets it, wrappers included */
    private record Numbered(Environment environment, Problem problem, Optional<Units> units) {}

    private final Plugin plugin;
    // As its plugin made it.
    private final Object own;
    private final @Nullable Numbered numbered;
    private final @Nullable Observed observed;
    private final List<String> measures;
    private final List<Ending> endings;
    private final boolean generated;

    private World(Experiment experiment, Object own, Request request) {
        plugin = experiment.plugin(Slot.ENVIRONMENT);
        this.own = own;
        int history = experiment.get(RunSettings.HISTORY);
        Problem.Ties ties = experiment.get(RunSettings.TIES);
        if (!(own instanceof Environment environment)) {
            numbered = null;
            observed = Observed.of(ObservationHistory.of((Simulator) own, history));
        } else if (history > 1 && experiment.learnsInBatches()) {
            // A history of states would drop what the network observes.
            numbered = null;
            observed = Observed.of(ObservationHistory.of(new EnvironmentAdapter(environment), history));
        } else {
            numbered = number(plugin, history == 1 ? environment : new HistoryWrapper(environment, history), ties);
            observed = experiment.learnsInBatches() ? Observed.of(new EnvironmentAdapter(numbered.environment)) : null;
        }
        measures = List.copyOf(
                own instanceof Environment environment ? environment.measures() : ((Simulator) own).measures());
        endings = List.copyOf(
                own instanceof Environment environment ? environment.endings() : ((Simulator) own).endings());
        if (!Collections.disjoint(measures, CurveColumns.RESERVED)
                || Set.copyOf(measures).size() < measures.size()) {
            throw new PluginFailure.Breach("measures need names of their own, other than " + CurveColumns.RESERVED);
        }
        generated = request.random != null;
    }

    private static Numbered number(Plugin plugin, Environment environment, Problem.Ties ties) {
        var problem = new Problem(
                requireNonNull(environment.space(), "space() returned null"),
                environment.actions(),
                environment.ability(LegalActions.class).orElse(LegalActions.ALL),
                ties);
        return new Numbered(
                environment,
                problem,
                environment.ability(Hierarchy.class).map(hierarchy -> new Units(plugin, hierarchy, problem)));
    }

    /** The world of the experiment's first seed. */
    public static World build(Experiment experiment) {
        return build(experiment, experiment.get(RunSettings.SEED));
    }

    public static World build(Experiment experiment, long seed) {
        Plugin plugin = experiment.plugin(Slot.ENVIRONMENT);
        var request = new Request(experiment.settings(Slot.ENVIRONMENT), seed);
        Object own = plugin.call(
                BUILDING,
                () -> plugin.provider() instanceof SimulatorProvider provider
                        ? requireNonNull(provider.simulator(request), "simulator() returned null")
                        : requireNonNull(
                                ((EnvironmentProvider) plugin.provider()).create(request), "create() returned null"));
        return closingOnFailure(plugin, own, () -> plugin.call(BUILDING, () -> new World(experiment, own, request)));
    }

    /** Makes something that will close this world. If that fails, the world is closed here. */
    public <T extends AutoCloseable> T handTo(Function<World, T> owner) {
        return closingOnFailure(plugin, own, () -> owner.apply(this));
    }

    private static <T> T closingOnFailure(Plugin plugin, Object own, Supplier<T> work) {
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
        close(plugin, own);
    }

    private static void close(Plugin plugin, Object own) {
        if (own instanceof AutoCloseable holder) {
            plugin.call("while closing its world", () -> {
                holder.close();
                return holder;
            });
        }
    }

    public Plugin plugin() {
        return plugin;
    }

    /** Whether it drew on {@code env.seed}. If not, every seed has the same world. */
    public boolean generated() {
        return generated;
    }

    public List<String> measures() {
        return measures;
    }

    public List<Ending> endings() {
        return endings;
    }

    public List<String> successes() {
        return endings.stream()
                .filter(ending -> ending.kind() == Ending.Kind.SUCCESS)
                .map(Ending::name)
                .toList();
    }

    /** Whether it has numbered states, and so an {@link #environment} and a {@link #problem}. */
    public boolean hasStates() {
        return numbered != null;
    }

    public Environment environment() {
        return requireNonNull(numbered).environment;
    }

    public Problem problem() {
        return requireNonNull(numbered).problem;
    }

    public Optional<Units> units() {
        return numbered == null ? Optional.empty() : numbered.units;
    }

    /** It has this side if it has no states, or if its experiment learns in batches. */
    public Observed observed() {
        return requireNonNull(observed);
    }

    /** Whether a history stands between the agent and the plugin's own world. */
    boolean isWrapped() {
        return !own.equals(numbered == null ? observed().simulator() : numbered.environment);
    }

    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return plugin.call(
                "while listing its abilities",
                () -> requireNonNull(
                        numbered == null ? observed().simulator().ability(type) : numbered.environment.ability(type),
                        "ability() returned null"));
    }

    public boolean has(Class<? extends Ability> type) {
        return ability(type).isPresent();
    }

    /** An ability that it is known to have. */
    public <A extends Ability> A as(Class<A> type) {
        return ability(type).orElseThrow();
    }

    public Drawable.Tempo tempo() {
        return ability(Drawable.class)
                .map(Drawable::tempo)
                .or(() -> ability(Visible.class).map(Visible::tempo))
                .orElse(new Drawable.Tempo(3, 1, OptionalInt.empty()));
    }

    /** What the world says against itself. */
    public List<String> warnings() {
        return plugin.call(
                "while listing its warnings",
                () -> List.copyOf(
                        own instanceof Environment environment
                                ? environment.warnings()
                                : ((Simulator) own).warnings()));
    }

    /** Refuses settings that make a task which only a trained policy can take on. */
    public void checkTrainable() {
        if (own instanceof Environment environment) {
            environment.checkTrainable();
        }
    }

    public boolean allows(int state, int action) {
        return action >= 0
                && action < problem().actionCount()
                && problem().legal().isLegal(state, action);
    }

    /** The states and actions of what is learned here: the world's own, or its units'. */
    public Problem tabled() {
        return units().map(Units::tabled).orElse(problem());
    }

    /** Some states' values, with all that it takes to show them later. */
    public ValueTable table(int[] states, ValueTable.Source values) {
        TableLayout layout =
                plugin.call("while drawing its map", () -> TableLayout.of(environment(), problem(), states));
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
