package renfort.engine.tabular;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Stop;
import renfort.api.StoppingRule;
import renfort.api.setting.FrozenValues;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.ErrorTracking;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.planning.PolicyError;
import renfort.engine.planning.Solution;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.play.Playthrough;
import renfort.engine.results.Budget;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.Grade;
import renfort.engine.results.Learned;
import renfort.engine.results.NumberTable;
import renfort.engine.results.TrainingSummary;
import renfort.engine.results.ValueTable;
import renfort.engine.training.CurveRecorder;
import renfort.engine.training.SeedTraining;
import renfort.engine.training.StateBytes;
import renfort.engine.training.TrainingWarnings;
import renfort.engine.world.RandomStream;
import renfort.engine.world.World;

/** The training of a learner whose states are numbers. {@link StepLoop} plays its steps. */
public final class TabularTraining implements SeedTraining {
    private static final int NOWHERE = -1;

    private final World world;
    private final Agent agent;
    private final long seed;
    private final Rng environmentRandom;
    private final Episode episode;
    private final VisitedStates visited;
    private final CurveRecorder curve;
    private final List<Long> breaks = new ArrayList<>();
    private final Stepper.Parts parts;
    private Stepper stepper = new StepLoop();
    private final WorldApart apart;
    private boolean underWay;
    // In a continuing task, the state in which the last stretch was cut and the next one begins.
    private int carried = NOWHERE;
    private double totalReward;
    private boolean rewardedEarlier;
    private final @Nullable StoppingRule rule;
    private @Nullable Stop stop;

    public TabularTraining(Experiment experiment, World world, long seed, @Nullable Solution exact) {
        this.world = world;
        this.seed = seed;
        agent = new Agent(experiment, world, seed);
        apart = new WorldApart(experiment, agent);
        rule = world.ability(StoppingRule.class).orElse(null);
        environmentRandom = RandomStream.ENVIRONMENT.random(seed);
        long timeLimit = experiment.get(RunSettings.MAX_STEPS).orElse(Long.MAX_VALUE);
        episode = new Episode(world, environmentRandom, agent.gamma, timeLimit);
        visited = new VisitedStates(world.problem().space());
        if (experiment.get(RunSettings.FROM) instanceof FrozenValues start
                && world.units().isEmpty()) {
            visited.beginWith(start.rows().keySet().stream()
                    .mapToInt(Integer::intValue)
                    .sorted()
                    .toArray());
        }
        Learner learner = agent.learner;
        curve = new CurveRecorder(world.measures(), List.of(), exact == null ? null : error(experiment, exact, agent));
        parts = new Stepper.Parts(
                this, agent, learner, agent.explorer, agent.explorerRandom, episode, agent.clock, visited);
    }

    private static DoubleSupplier error(Experiment experiment, Solution optimum, Agent agent) {
        if (agent.learner instanceof Predictor predictor) {
            return () -> optimum.error(predictor.estimates());
        }
        Plugin plugin = agent.learnerPlugin;
        boolean ofOwnPolicy = experiment.get(RunSettings.TRACK_ERROR) == ErrorTracking.OWN
                && plugin.call("while starting", ((LearnerProvider) plugin.provider())::estimatesOwnPolicy);
        return ofOwnPolicy
                ? new PolicyError(
                        optimum,
                        agent.learner,
                        (state, chances) -> agent.explorer.probabilities(agent.learner.guide(state), chances),
                        agent.world().problem().actionCount())
                : () -> optimum.error(agent.learner);
    }

    @Override
    public void advance(long untilStep, long untilEpisode) {
        while (steps() < untilStep && episodes() < untilEpisode && stop == null) {
            stepper.play(parts, untilStep);
        }
    }

    /** The episode in which the next step will be played, begun if need be. */
    Episode prepare() {
        if (!underWay) {
            begin();
        }
        return episode;
    }

    @Override
    public void specialise() {
        stepper = LoopSpecialiser.of(parts);
    }

    private void begin() {
        Kind acting = Kind.ENVIRONMENT;
        try {
            if (carried == NOWHERE) {
                episode.begin();
            } else {
                episode.goOn(carried);
                carried = NOWHERE;
            }
            acting = Kind.LEARNER;
            agent.learner.beginEpisode(episode.next());
            underWay = true;
        } catch (Throwable e) {
            throw failure(acting, 1, e);
        }
    }

    void finish() {
        Kind acting = Kind.LEARNER;
        try {
            agent.learner.endEpisode(episode);
            curve.add(episode, steps());
            stop = agent.learner.stopReason().orElse(null);
            acting = Kind.ENVIRONMENT;
            if (rule != null) {
                stop = rule.judge().orElse(stop);
            }
        } catch (Throwable e) {
            throw failure(acting, episode.length(), e);
        }
        underWay = false;
        agent.clock.countEpisode();
        endStretch();
    }

    private void endStretch() {
        if (world.isContinuing()) {
            totalReward += episode.total();
            carried = episode.stopped() ? NOWHERE : episode.next();
        }
    }

    @Override
    public void breakOff() {
        if (underWay) {
            try {
                agent.learner.endEpisode(episode);
            } catch (Throwable e) {
                throw failure(Kind.LEARNER, episode.length(), e);
            }
            underWay = false;
            endStretch();
            breaks.add(steps());
        } else if (losesItsPlace()) {
            breaks.add(steps());
        }
        carried = losesItsPlace() ? NOWHERE : carried;
    }

    /** A world whose state is more than its number cannot be saved, so resuming starts it again, as after a break. */
    private boolean losesItsPlace() {
        return carried != NOWHERE && !world.has(Snapshots.Memoryless.class);
    }

    private List<Long> savedBreaks() {
        return Stream.concat(breaks.stream(), Stream.of(steps()).filter(now -> losesItsPlace()))
                .toList();
    }

    @Override
    public Optional<Playthrough> playthroughApart(long luck) {
        return apart.playthrough(luck, !underWay);
    }

    @Override
    public FrozenPolicy policy() {
        return agent;
    }

    Agent agent() {
        return agent;
    }

    @Override
    public long steps() {
        return agent.clock.steps();
    }

    @Override
    public long episodes() {
        return agent.clock.episodes();
    }

    @Override
    public boolean canBeSaved() {
        return !underWay;
    }

    @Override
    public boolean hasReached(Budget budget) {
        return steps() >= budget.stepLimit() || episodes() >= budget.episodeLimit() || stop != null;
    }

    @Override
    public NumberTable curve() {
        return agent.read("while its error was measured", learner -> curve.table());
    }

    @Override
    public void adoptErrors(NumberTable stored) {
        curve.adoptErrors(stored.column(CurveColumns.ERROR));
    }

    /** The rows of the visited states. */
    public ValueTable table() {
        return agent.read(
                "by the end of episode " + episodes() + " of seed " + seed, learner -> agent.table(visited.states()));
    }

    @Override
    public Optional<ValueTable> mappedTable() {
        return world.showsValuesOnMap() ? Optional.of(table()) : Optional.empty();
    }

    @Override
    public Learned save() {
        return new Learned(
                Optional.of(table()),
                agent.read("while drawing its graph", learner -> agent.learner.graphs()),
                world.units().isEmpty() ? visited.counts() : new long[0],
                state());
    }

    @Override
    public TrainingSummary summary() {
        String reason = stop == null ? "" : stop.reason();

        return new TrainingSummary(
                episodes(),
                steps(),
                curve.meanReturn(),
                curve.lateReturn(),
                agent.gamma(),
                reason,
                savedBreaks(),
                world.isContinuing() ? Double.valueOf(totalReward) : null);
    }

    @Override
    public List<String> warnings(Grade grade) {
        List<String> found = new ArrayList<>(grade.warnings());
        found.addAll(world.warnings());
        if (steps() == 0) {
            return found;
        } else if (grade.exact().fallsShort()) {
            agent.read("while it explained its result", learner -> agent.learner.shortfall())
                    .ifPresent(found::add);
        }
        found.addAll(TrainingWarnings.of(world, grade, curve, stop, sawReward()));
        return found;
    }

    private boolean sawReward() {
        return rewardedEarlier || episode.rewarded();
    }

    /** All that training needs to go on from here. Call it between episodes. */
    public byte[] state() {
        return StateBytes.of(this::write);
    }

    private void write(DataOutput out) throws IOException {
        agent.save(out);
        out.writeLong(environmentRandom.state());
        visited.save(out);
        curve.save(out);
        out.writeBoolean(sawReward());
        StateBytes.writeStop(stop, out);
        if (rule != null) {
            StateBytes.savePlugin(world.plugin(), rule::save, out);
        }
        out.writeInt(savedBreaks().size());
        for (long step : savedBreaks()) {
            out.writeLong(step);
        }
        if (world.isContinuing()) {
            out.writeInt(losesItsPlace() ? NOWHERE : carried);
            out.writeDouble(totalReward);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        agent.restore(in);
        environmentRandom.restore(in.readLong());
        visited.restore(in);
        curve.restore(in);
        rewardedEarlier = in.readBoolean();
        stop = StateBytes.readStop(in);
        if (rule != null) {
            StateBytes.restorePlugin(world.plugin(), rule::restore, in);
        }
        for (int count = in.readInt(); count > 0; count--) {
            breaks.add(in.readLong());
        }
        if (world.isContinuing()) {
            carried = in.readInt();
            totalReward = in.readDouble();
        }
    }

    @Override
    public void adoptVisits(long[] stored) {
        visited.adopt(stored);
    }

    @Override
    public void restorePolicy(DataInput in) throws IOException {
        agent.restore(in);
    }

    @Override
    public void close() {
        try (world) {
            apart.close();
        }
    }

    private PluginFailure failure(Kind acting, long step, Throwable cause) {
        return episode.blame(agent.plugin(acting), agent.moment(step), cause);
    }
}
