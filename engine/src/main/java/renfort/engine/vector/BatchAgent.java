package renfort.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import renfort.api.ActionValues;
import renfort.api.InputException;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.StateIndex;
import renfort.api.players.Game;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.vector.Actions;
import renfort.api.vector.BatchLearner;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Box;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.play.Playthrough;
import renfort.engine.results.ValueTable;
import renfort.engine.training.Clock;
import renfort.engine.training.StateBytes;
import renfort.engine.world.EnvironmentAdapter;
import renfort.engine.world.Observed;
import renfort.engine.world.Player;
import renfort.engine.world.RandomStream;
import renfort.engine.world.Turns;
import renfort.engine.world.World;

/** One seed's batch learner, wired to the clock and to its generators. Its world is for evaluation alone. */
final class BatchAgent implements FrozenPolicy {
    final Plugin plugin;
    final long seed;
    final Clock clock = new Clock();
    final Rng explorerRandom;
    final LearnerCurves curves = new LearnerCurves();
    final MemoryBudget memory;
    final BatchLearner learner;
    // Where each state has one observation: those in which an action was chosen.
    final StateIndex visited = new StateIndex();
    private final Experiment experiment;
    private final World world;
    private final Clock.ScheduledRate gamma;
    private final Rng learnerRandom;

    BatchAgent(Experiment experiment, World world, long seed, MemoryBudget memory) {
        this.experiment = experiment;
        this.world = world;
        this.seed = seed;
        plugin = experiment.plugin(Slot.LEARNER);
        this.memory = memory;
        gamma = clock.follow(experiment.get(RunSettings.GAMMA));
        learnerRandom = RandomStream.LEARNER.random(seed);
        explorerRandom = RandomStream.EXPLORER.random(seed);
        learner = plugin.call(
                "while starting",
                () -> requireNonNull(
                        ((BatchLearnerProvider) plugin.provider()).create(new Request()), "create() returned null"));
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public double gamma() {
        return gamma.now();
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public Playthrough playthrough(long luck) {
        return new VectorPlaythrough(experiment, world, this, luck);
    }

    @Override
    public <T> T read(String when, Function<ActionValues, T> reader) {
        return plugin.call(when, () -> reader.apply(byState()));
    }

    @Override
    public Player player(boolean exploring) {
        Observed observed = world.observed();
        Observations seen =
                Observations.blank(1, observed.observations(), observed.actions(), experiment.get(RunSettings.TIES));
        return new Player() {
            @Override
            public void choose(Turns game, Choices into, Rng random) {
                game.observe(seen);
                try {
                    if (exploring) {
                        learner.spar(seen, into, random);
                    } else {
                        learner.exploit(seen, into, random);
                    }
                    SimulatedEpisode.check(seen, into, 0);
                } catch (Throwable e) {
                    throw PluginFailure.of(plugin, "while it chose for " + game.moverName(), e);
                }
            }

            @Override
            public void rate(Turns game, double[] into) {
                game.observe(seen);
                plugin.run(
                        "while it rated the moves of " + game.moverName(),
                        () -> learner.rate(seen, new double[][] {into}));
            }

            @Override
            public Problem.Ties ties() {
                return seen.ties();
            }
        };
    }

    @Override
    public Optional<String> inC() {
        return plugin.call("while writing itself in C", learner::inC);
    }

    /** The learner's ratings as a table, where each state has one observation. */
    ActionValues byState() {
        Observed observed = world.observed();
        EnvironmentAdapter adapter = observed.byState().orElseThrow();
        Observations seen = Observations.blank(
                1, observed.observations(), observed.actions(), world.problem().ties());
        double[][] ratings = new double[1][observed.actions().size()];
        var row = new Row(world.problem());
        return state -> {
            Arrays.fill(seen.numbers()[0], 0);
            adapter.observe(state, seen.numbers()[0]);
            for (int action = 0; action < ratings[0].length; action++) {
                seen.legal()[0][action] = world.allows(state, action);
            }
            learner.rate(seen, ratings);
            return row.load(state, ratings[0]);
        };
    }

    /** The ratings of the visited states, if states have any. */
    Optional<ValueTable> table() {
        int[] states =
                IntStream.range(0, visited.size()).map(visited::state).sorted().toArray();
        return world.observed()
                .byState()
                .map(adapter -> read(
                        "by step " + clock.steps() + " of seed " + seed,
                        values -> world.table(states, (state, into) -> Arrays.setAll(into, values.row(state)::value))));
    }

    void save(DataOutput out) throws IOException {
        StateBytes.writeSection(world.observed().signature().getBytes(UTF_8), out);
        clock.save(out);
        out.writeLong(learnerRandom.state());
        out.writeLong(explorerRandom.state());
        StateBytes.savePlugin(plugin, learner::save, out);
    }

    /** Reads the start of a saved training, which is all that evaluation needs. */
    void restore(DataInput in) throws IOException {
        checkFits(in);
        clock.restore(in);
        long learnerState = in.readLong();
        explorerRandom.restore(in.readLong());
        StateBytes.restorePlugin(plugin, learner::restore, in);
        learnerRandom.restore(learnerState);
    }

    private void checkFits(DataInput in) throws IOException {
        String then = new String(StateBytes.readSection(in), UTF_8);
        String now = world.observed().signature();
        if (!then.equals(now)) {
            throw new InputException(
                    "this network goes from observations to actions as " + then + ", and this world needs " + now);
        }
    }

    private final class Request implements BatchLearnerProvider.Request {
        @Override
        public <T> T get(Parameter<T> parameter) {
            return experiment.settings(Slot.LEARNER).get(parameter);
        }

        @Override
        public Box observations() {
            return world.observed().observations();
        }

        @Override
        public Actions actions() {
            return world.observed().actions();
        }

        @Override
        public int copies() {
            return experiment.get(RunSettings.COPIES);
        }

        @Override
        public Problem.Ties ties() {
            return experiment.get(RunSettings.TIES);
        }

        @Override
        public Game game() {
            if (!experiment.playsEverySide()) {
                throw new PluginFailure.Breach("it asked for the Game, which needs() does not list");
            }
            return world.as(Game.class);
        }

        @Override
        public double gamma() {
            return gamma.now();
        }

        @Override
        public Rng random() {
            return learnerRandom;
        }

        @Override
        public DoubleSupplier rate(Parameter<Schedule> parameter) {
            Schedule schedule = get(parameter);
            if (schedule.per() == Schedule.Per.VISIT) {
                throw new InputException(Slot.LEARNER.key(parameter) + ": " + plugin
                        + " counts no visits of states; use per=step or per=episode");
            }
            return clock.follow(schedule)::now;
        }

        @Override
        public DoubleConsumer curve(String name) {
            return curves.add(name);
        }

        @Override
        public void reserve(String what, double bytes) {
            memory.reserve(what, bytes);
        }
    }
}
