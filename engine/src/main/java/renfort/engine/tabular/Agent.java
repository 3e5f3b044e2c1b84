package renfort.engine.tabular;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
import renfort.api.ActionValues;
import renfort.api.Ending;
import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.InputException;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Policy;
import renfort.api.Problem;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.QTable;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.setting.Settings;
import renfort.engine.catalog.Kind;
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
import renfort.engine.world.Player;
import renfort.engine.world.RandomStream;
import renfort.engine.world.TargetPolicy;
import renfort.engine.world.UnitRole;
import renfort.engine.world.Units;
import renfort.engine.world.World;

/** One seed's learner and explorer, wired to each other, to the clock and to their generators. */
final class Agent implements FrozenPolicy {
    final Plugin learnerPlugin;
    final Plugin explorerPlugin;
    final Clock clock;
    final Clock.ScheduledRate gamma;
    final Rng explorerRandom;
    final Explorer explorer;
    final Learner learner;
    // The schedule named alpha, which a trace shows beside each change.
    Clock.@Nullable ScheduledRate alpha;
    private final Input from;
    private boolean askedForStart;
    private boolean askedForAbility;
    private final Rng learnerRandom;
    private final Experiment experiment;
    private final World world;
    private final long seed;

    Agent(Experiment experiment, World world, long seed) {
        this.experiment = experiment;
        this.world = world;
        this.seed = seed;
        learnerPlugin = experiment.plugin(Slot.LEARNER);
        explorerPlugin = experiment.plugin(Slot.EXPLORER);
        clock = new Clock();
        gamma = clock.follow(experiment.get(RunSettings.GAMMA), world.problem().space(), 1);
        learnerRandom = RandomStream.LEARNER.random(seed);
        explorerRandom = RandomStream.EXPLORER.random(seed);
        from = experiment.get(RunSettings.FROM);
        keepInTime(world);
        Optional<ActionValues> target = TargetPolicy.of(experiment, world);
        if (target.isPresent()) {
            var decider = new Decider(
                    world.problem(),
                    Predictor.problem(world.problem()),
                    world.environment().endings(),
                    (start, otherwise) -> otherwise);
            boolean offPolicy = learnerPlugin.call(
                    "while starting", ((LearnerProvider) learnerPlugin.provider())::weighsByImportance);
            explorer = decider.explorer;
            learner = new Predictor(
                    target.get(),
                    decider.learner,
                    offPolicy ? explorer : null,
                    world.problem().actionCount());
        } else if (world.units().isEmpty()) {
            var decider = new Decider(
                    world.problem(),
                    world.problem(),
                    world.environment().endings(),
                    (start, otherwise) -> start.over(world.problem(), otherwise));
            learner = decider.learner;
            explorer = decider.explorer;
        } else {
            Units units = world.units().get();
            List<UnitAgent> agents = new ArrayList<>();
            for (UnitRole role : units.roles()) {
                var decider = new Decider(
                        role.problem(),
                        role.problem(),
                        role.endings(),
                        (start, otherwise) -> units.share(start, role, otherwise));
                agents.add(new UnitAgent(role, decider.learner, decider.explorer));
            }
            var team = new Team(units, agents, Team.Telling.CHARGED);
            if (from instanceof FrozenValues start && askedForStart) {
                team.adopt(start);
            }
            learner = team;
            explorer = team.explorer();
        }
        if (from instanceof FrozenValues && !askedForStart) {
            throw new InputException("from: " + learnerPlugin + " cannot start from another run's action values");
        }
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
        return new TabularPlaythrough(experiment, world, this, luck);
    }

    /** Has a world that changes go by this agent's steps. */
    void keepInTime(World own) {
        own.changing()
                .ifPresent(changing ->
                        own.plugin().run("while it was given the time", () -> changing.follow(clock.watchSteps())));
    }

    /** Whether it reads its own world as it chooses, and so cannot play in another. */
    boolean holdsItsWorld() {
        return world.units().isPresent() || askedForAbility;
    }

    @Override
    public boolean predicts() {
        return learner instanceof Predictor;
    }

    @Override
    public <T> T readEstimates(String when, Function<ActionValues, T> reader) {
        return learnerPlugin.call(
                when, () -> reader.apply(learner instanceof Predictor predictor ? predictor.estimates() : learner));
    }

    @Override
    public Player player(boolean exploring) {
        if (!exploring) {
            return Player.of(learnerPlugin, learner, world.problem().ties());
        }
        double[] chances = new double[world.problem().actionCount()];
        return (game, into, random) -> {
            int view = game.view();
            Plugin acting = learnerPlugin;
            try {
                Row row = learner.guide(view);
                acting = explorerPlugin;
                explorer.probabilities(row, chances);
                into.index()[0] = random.pick(chances);
            } catch (Throwable e) {
                throw PluginFailure.of(acting, "while it chose for " + game.moverName(), e);
            }
        };
    }

    /** The frozen policy: an action for each state. In a hierarchy the world steers, with the units' help. */
    IntUnaryOperator greedy(Rng ties) {
        return learner instanceof Team team
                ? team.frozen().steering(ties)
                : state -> learner.row(state).bestAction(ties);
    }

    /** The values that the next decision is made from, by the names of the choices. */
    Map<String, Double> opinion(int state) {
        if (learner instanceof Predictor predictor) {
            return Map.of("value", predictor.estimates().row(state).max());
        }
        return learner instanceof Team team
                ? team.frozen().opinion(state)
                : ValueTable.named(ValueTable.values(learner.row(state)), world.problem());
    }

    /** The learned values in these states; in a hierarchy, wherever each unit has decided. */
    ValueTable table(int[] states) {
        if (learner instanceof Predictor predictor) {
            return TargetPolicy.table(
                    world,
                    predictor,
                    states,
                    state -> predictor.estimates().row(state).max());
        }
        return learner instanceof Team team
                ? team.frozen().table()
                : world.table(states, (state, values) -> Arrays.setAll(values, learner.row(state)::value));
    }

    Plugin plugin(Kind kind) {
        return kind == Kind.LEARNER ? learnerPlugin : kind == Kind.EXPLORER ? explorerPlugin : world.plugin();
    }

    /** A step of the training episode under way, in words. */
    String moment(long step) {
        return "in episode " + (clock.episodes() + 1) + ", step " + step + " (seed " + seed + ")";
    }

    @Override
    public <T> T read(String when, Function<ActionValues, T> reader) {
        return learnerPlugin.call(when, () -> reader.apply(learner));
    }

    void save(DataOutput out) throws IOException {
        clock.save(out);
        out.writeLong(learnerRandom.state());
        out.writeLong(explorerRandom.state());
        StateBytes.savePlugin(learnerPlugin, learner::save, out);
        StateBytes.savePlugin(explorerPlugin, explorer::save, out);
    }

    /** Reads the start of a saved training, which is all that evaluation needs. */
    void restore(DataInput in) throws IOException {
        clock.restore(in);
        long learnerState = in.readLong();
        explorerRandom.restore(in.readLong());
        StateBytes.restorePlugin(learnerPlugin, learner::restore, in);
        StateBytes.restorePlugin(explorerPlugin, explorer::restore, in);
        learnerRandom.restore(learnerState);
    }

    /** A learner and an explorer for one problem: the world's, or a unit's. It is the policy that the two make. */
    private final class Decider implements Policy {
        final List<Ending> endings;
        private final boolean hasChoice;
        // Its own part of another run's values.
        final BiFunction<FrozenValues, QTable.Initial, QTable.Initial> share;
        final Explorer explorer;
        final Learner learner;
        private final double[] scratch;

        /** The two problems differ only under a target. */
        Decider(
                Problem ofExplorer,
                Problem problem,
                List<Ending> endings,
                BiFunction<FrozenValues, QTable.Initial, QTable.Initial> share) {
            this.share = share;
            hasChoice = ofExplorer.equals(problem);
            this.endings = endings;
            scratch = new double[problem.actionCount()];
            var forExplorer = new Request(this, ofExplorer, experiment.settings(Slot.EXPLORER), 1);
            var forLearner = new Request(this, problem, experiment.settings(Slot.LEARNER), problem.actionCount());
            explorer = explorerPlugin.call(
                    "while starting",
                    () -> requireNonNull(
                            ((ExplorerProvider) explorerPlugin.provider()).create(forExplorer),
                            "create() returned null"));
            learner = learnerPlugin.call(
                    "while starting",
                    () -> requireNonNull(
                            ((LearnerProvider) learnerPlugin.provider()).create(forLearner), "create() returned null"));
        }

        @Override
        public void probabilities(int state, double[] chances) {
            if (hasChoice) {
                explorer.probabilities(learner.guide(state), chances);
            } else {
                chances[0] = 1;
            }
        }

        @Override
        public int draw(int state, Rng random) {
            probabilities(state, scratch);
            return random.pick(scratch);
        }
    }

    private final class Request implements LearnerProvider.Request, ExplorerProvider.Request {
        private final Decider decider;
        private final Problem problem;
        private final Settings settings;
        private final int visitCounts;

        Request(Decider decider, Problem problem, Settings settings, int visitCounts) {
            this.decider = decider;
            this.problem = problem;
            this.settings = settings;
            this.visitCounts = visitCounts;
        }

        @Override
        public <T> T get(Parameter<T> parameter) {
            return settings.get(parameter);
        }

        @Override
        public Problem problem() {
            return problem;
        }

        @Override
        public List<Ending> endings() {
            return decider.endings;
        }

        @Override
        public Rng random() {
            return learnerRandom;
        }

        @Override
        public Rate rate(Parameter<Schedule> parameter) {
            Clock.ScheduledRate rate = clock.follow(settings.get(parameter), problem.space(), visitCounts);
            if (alpha == null && parameter.name().equals("alpha")) {
                alpha = rate;
            }
            return rate;
        }

        @Override
        public QTable.Initial initial(QTable.Initial otherwise) {
            askedForStart = true;
            return from instanceof FrozenValues start ? decider.share.apply(start, otherwise) : otherwise;
        }

        @Override
        public Policy policy() {
            return decider;
        }

        @Override
        public <A extends Ability> A ability(Class<A> type) {
            if (!((LearnerProvider) learnerPlugin.provider()).needs().contains(type)) {
                throw new PluginFailure.Breach(
                        "it asked for " + type.getSimpleName() + ", which needs() does not list");
            }
            askedForAbility = true;
            return world.as(type);
        }
    }
}
