package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
import renfort.api.Changing;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Mapped;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.keyboard.Keys;
import renfort.api.program.ProgramWorld;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Simulator;
import renfort.api.vector.SimulatorProvider;
import renfort.api.vector.Visible;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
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
    private final Layers layers;
    private final @Nullable Numbered numbered;
    private final @Nullable Observed observed;
    private final List<String> measures;
    private final List<Ending> endings;
    private final boolean generated;
    private final boolean continuing;
    private final @Nullable ProgramWorld announced;
    private final @Nullable Seat seat;

    private World(Experiment experiment, Layers layers, BooleanSupplier drewOnSeed) {
        plugin = experiment.plugin(Slot.ENVIRONMENT);
        this.layers = layers;
        experiment.wrappers().forEach(wrapper -> layers.wrap(wrapper, experiment.settings(wrapper.usualSlot())));
        seat = Seats.in(layers, experiment).orElse(null);
        Object own = seat == null ? layers.outermost() : Seats.world(seat, experiment);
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
        generated = drewOnSeed.getAsBoolean();
        continuing = experiment.isContinuing();
        announced = experiment.wrappers().isEmpty() && seat == null
                ? layers.ownAbility(ProgramWorld.class).orElse(null)
                : null;
    }

    private static Numbered number(Plugin plugin, Environment environment, Problem.Ties ties) {
        Problem problem = problemOf(environment, ties);
        return new Numbered(
                environment,
                problem,
                environment.ability(Hierarchy.class).map(hierarchy -> new Units(plugin, hierarchy, problem)));
    }

    static Problem problemOf(Environment environment, Problem.Ties ties) {
        return new Problem(
                requireNonNull(environment.space(), "space() returned null"),
                environment.actions(),
                environment.ability(LegalActions.class).orElse(LegalActions.ALL),
                ties);
    }

    /** The world of the experiment's first seed. */
    public static World build(Experiment experiment) {
        return build(experiment, experiment.get(RunSettings.SEED));
    }

    public static World build(Experiment experiment, long seed) {
        Plugin plugin = experiment.plugin(Slot.ENVIRONMENT);
        var request = new Request(experiment, seed);
        boolean simulates = plugin.simulates(experiment.settings(Slot.ENVIRONMENT));
        Object own = plugin.call(
                BUILDING,
                () -> simulates
                        ? requireNonNull(
                                ((SimulatorProvider) plugin.provider()).simulator(request), "simulator() returned null")
                        : requireNonNull(
                                ((EnvironmentProvider) plugin.provider()).create(request), "create() returned null"));
        return around(own, experiment, () -> request.random != null);
    }

    /** Another world of the same experiment and seed. A program plays it together with this one, on at most so many cores. */
    public World copy(Experiment experiment, long seed, int cores) {
        World copy = layers.ownAbility(ProgramWorld.class)
                .map(program ->
                        around(plugin.call(BUILDING, () -> program.another(cores)), experiment, () -> generated))
                .orElseGet(() -> build(experiment, seed));
        seat().ifPresent(own -> copy.seat().orElseThrow().face(own.rivals()));
        return copy;
    }

    /** The learner's, if there are several players. */
    public Optional<Seat> seat() {
        return Optional.ofNullable(seat);
    }

    /** Its players' game, with nobody seated. Playing it disturbs the seat. */
    public Optional<Turns> turns() {
        return seat().map(own -> own.turns);
    }

    private static World around(Object own, Experiment experiment, BooleanSupplier drewOnSeed) {
        Plugin plugin = experiment.plugin(Slot.ENVIRONMENT);
        var layers = new Layers(plugin, own);
        return Closing.onFailure(
                layers::close, () -> plugin.call(BUILDING, () -> new World(experiment, layers, drewOnSeed)));
    }

    /** Makes something that will close this world. If that fails, the world is closed here. */
    public <T extends AutoCloseable> T handTo(Function<World, T> owner) {
        return Closing.onFailure(layers::close, () -> owner.apply(this));
    }

    @Override
    public void close() {
        layers.close();
    }

    /** Whether a child process plays it. */
    public boolean isProgram() {
        return layers.ownAbility(ProgramWorld.class).isPresent();
    }

    /** Whether it gains by hearing an action before its step. Under a wrapper, which may play another, it cannot. */
    public boolean takesAnnouncements() {
        return announced != null;
    }

    public void announce(Action action) {
        requireNonNull(announced).announce(action);
    }

    /** How to mend a program whose seed does not decide its episodes. The first call tries it. */
    public Optional<String> ignoredSeed() {
        return plugin.call(
                "while it was tried twice from one seed",
                () -> layers.ownAbility(ProgramWorld.class).flatMap(ProgramWorld::ignoredSeed));
    }

    /** The action that each key plays. They go by name, so they hold under any wrapper, for the actions that it keeps. */
    public SortedMap<String, String> keys() {
        return plugin.call("while listing its keys", () -> {
            var keys = new TreeMap<>(ability(Keys.class)
                    .or(() -> layers.ownAbility(Keys.class))
                    .map(Keys::keys)
                    .orElse(Map.of()));
            List<String> actions = hasStates()
                    ? problem().actions()
                    : observed().actions() instanceof Actions.Named named ? named.names() : List.of();
            keys.forEach((key, action) -> {
                if (!key.matches("up|down|left|right|space|[^q\\s]")) {
                    throw new PluginFailure.Breach(
                            "'" + key
                                    + "' cannot be a key: give up, down, left, right, space, or one character other than q, which quits");
                } else if (!actions.contains(action) && layers.outermost().equals(layers.own())) {
                    throw new PluginFailure.Breach("its keys name '" + action + "', which is none of its actions");
                }
            });
            return keys;
        });
    }

    public Plugin plugin() {
        return plugin;
    }

    /** Whether it drew on {@code env.seed}. If not, every seed has the same world. */
    public boolean generated() {
        return generated;
    }

    /** Whether it is judged by its reward a step, and goes on through a time limit. */
    public boolean isContinuing() {
        return continuing;
    }

    /** That of the plugin's own world, since time passes under any wrapper. */
    public Optional<Changing> changing() {
        return plugin.call("while listing its abilities", () -> layers.ownAbility(Changing.class));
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

    /** What stands between the agent and the plugin's own world, as in " under this history"; empty if nothing does. */
    String under() {
        if (!layers.outermost().equals(numbered == null ? observed().simulator() : numbered.environment)) {
            return " under this history";
        }
        return layers.outermost().equals(layers.own()) ? "" : " under this wrap";
    }

    /** Whether only a history keeps it from having states. */
    boolean hidesStates() {
        return numbered == null && seat == null && layers.outermost() instanceof Environment;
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
                        layers.outermost() instanceof Environment environment
                                ? environment.warnings()
                                : ((Simulator) layers.outermost()).warnings()));
    }

    /** Refuses settings that make a task which only a trained policy can take on. */
    public void checkTrainable() {
        for (Object layer : List.of(layers.own(), layers.outermost())) {
            if (layer instanceof Environment environment) {
                environment.checkTrainable();
            }
        }
    }

    /** The fault of a world that returned this state, where it has only so many. */
    public static PluginFailure.Breach outside(int state, int states) {
        return new PluginFailure.Breach(
                "it returned the state " + state + ", outside its space of 0 to " + (states - 1));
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

    /** Whether it has a map, and few enough states to show their values on it. */
    public boolean showsValuesOnMap() {
        return has(Mapped.class) && problem().space().size() <= TableLayout.MOST_STATES;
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
        private final boolean needsPlayers;
        private @Nullable Rng random;

        Request(Experiment experiment, long runSeed) {
            settings = experiment.settings(Slot.ENVIRONMENT);
            needsPlayers = experiment.lineup().mode() != Lineup.Mode.ANY;
            seed = settings.get(Plugin.WORLD_SEED).orElse(runSeed);
        }

        @Override
        public <T> T get(Parameter<T> parameter) {
            return settings.get(parameter);
        }

        @Override
        public boolean needsPlayers() {
            return needsPlayers;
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
