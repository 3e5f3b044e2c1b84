package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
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
 * One seed's environment, with what it declares read once.
 *
 * @param generated whether it drew on {@code env.seed}; if not, every seed has the same world
 */
public record World(
        Plugin plugin,
        Environment environment,
        Problem problem,
        List<String> measures,
        List<String> successes,
        Optional<Units> units,
        boolean generated) {

    public static World build(Experiment experiment, long seed) {
        Plugin plugin = experiment.plugin(Slot.ENVIRONMENT);
        var request = new Request(experiment.settings(Slot.ENVIRONMENT), seed);
        return plugin.call("while building its world", () -> {
            Environment own = ((EnvironmentProvider) plugin.provider()).create(request);
            int history = experiment.get(RunSettings.HISTORY);
            Environment environment = history == 1 ? own : new HistoryWrapper(own, history);
            LegalActions legal = ability(environment, LegalActions.class).orElse(LegalActions.ALL);
            var problem = new Problem(
                    requireNonNull(environment.space(), "space() returned null"),
                    environment.actions(),
                    legal,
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
                    ability(environment, Hierarchy.class).map(hierarchy -> new Units(plugin, hierarchy, problem));
            return new World(plugin, environment, problem, measures, successes, units, request.random != null);
        });
    }

    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return ability(environment, type);
    }

    private static <A extends Ability> Optional<A> ability(Environment environment, Class<A> type) {
        boolean has =
                environment instanceof HistoryWrapper history ? history.offers(type) : type.isInstance(environment);
        return has ? Optional.of(type.cast(environment)) : Optional.empty();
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
