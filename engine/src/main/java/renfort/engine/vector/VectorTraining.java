package renfort.engine.vector;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.api.Stop;
import renfort.api.setting.Numbers;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;
import renfort.engine.experiment.Experiment;
import renfort.engine.planning.Solution;
import renfort.engine.play.FrozenPolicy;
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
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/**
 * The training of a batch learner. {@link BatchLoop} plays its steps, one of every copy at a time, so a budget may be
 * passed by less than that. It can be saved after any of them, and so never breaks an episode off.
 */
public final class VectorTraining implements SeedTraining {
    private static final double LARGEST_USUAL_ALPHA = 0.03;

    private final Experiment experiment;
    private final World world;
    private final BatchAgent agent;
    private final CurveRecorder curve;
    // Made when first needed, since evaluating a stored policy takes no copies.
    private @Nullable BatchLoop loop;
    private @Nullable Stop stop;

    public VectorTraining(
            Experiment experiment, World world, long seed, @Nullable Solution exact, MemoryBudget memory) {
        this.experiment = experiment;
        this.world = world;
        agent = new BatchAgent(experiment, world, seed, memory);
        Compatibility.checkCurve(experiment, world, agent.curves.columns());
        curve = new CurveRecorder(
                world.measures(),
                agent.curves.columns(),
                exact == null ? null : () -> agent.read("while its error was measured", exact::error));
    }

    private BatchLoop loop() {
        if (loop == null) {
            loop = new BatchLoop(experiment, agent, this::finish);
        }
        return loop;
    }

    @Override
    public void advance(long untilStep, long untilEpisode) {
        BatchLoop batches = loop();
        while (steps() < untilStep && episodes() < untilEpisode && stop == null) {
            batches.step();
        }
    }

    private void finish(Copy copy) {
        agent.curves.addTo(curve, world.measures().size());
        curve.add(copy.episode, steps());
        agent.clock.countEpisode();
        if (copy.rule != null) {
            stop = copy.rule.judge().orElse(stop);
        }
    }

    /** Its time goes to the kernels, which are the same for all. */
    @Override
    public void specialise() {}

    @Override
    public void breakOff() {}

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
        return true;
    }

    @Override
    public boolean hasReached(Budget budget) {
        return steps() >= budget.stepLimit() || episodes() >= budget.episodeLimit() || stop != null;
    }

    @Override
    public NumberTable curve() {
        return curve.table().without(agent.curves.empty());
    }

    @Override
    public void adoptErrors(NumberTable stored) {
        curve.adoptErrors(stored.column(CurveColumns.ERROR));
    }

    @Override
    public Optional<ValueTable> mappedTable() {
        return world.showsValuesOnMap() ? agent.table() : Optional.empty();
    }

    @Override
    public FrozenPolicy policy() {
        return agent;
    }

    @Override
    public TrainingSummary summary() {
        return new TrainingSummary(
                episodes(),
                steps(),
                curve.meanReturn(),
                curve.lateReturn(),
                agent.gamma(),
                stop == null ? "" : stop.reason(),
                List.of(),
                null);
    }

    @Override
    public List<String> warnings(Grade grade) {
        List<String> found = new ArrayList<>(grade.warnings());
        found.addAll(world.warnings());
        if (steps() > 0) {
            found.addAll(TrainingWarnings.of(world, grade, curve, stop, loop().sawReward()));
            experiment.entries().stream()
                    .filter(entry -> entry.key().equals("learner.alpha")
                            && entry.value() instanceof Schedule alpha
                            && alpha.at(0) > LARGEST_USUAL_ALPHA)
                    .forEach(entry -> found.add("learner.alpha=" + entry.text()
                            + " would suit a table. A network seldom learns with a step size over 0.01."));
            if (world.observed().observations().bounds().stream().allMatch(Range.UNIT::equals)
                    && loop().largestObservation() > 2) {
                found.add("The observations are said to run from 0 to 1, so they were not normalised, yet they reached "
                        + Numbers.round(loop().largestObservation(), 3) + ". Scale them, or declare their true range.");
            }
            if (agent.curves.isSilent()) {
                found.add(TrainingSummary.NO_UPDATE);
            }
        }
        return found;
    }

    @Override
    public Learned save() {
        byte[] state = StateBytes.of(this::write);
        return new Learned(agent.table(), List.of(), new long[0], state);
    }

    private void write(DataOutput out) throws IOException {
        agent.save(out);
        loop().save(out);
        agent.curves.save(out);
        curve.save(out);
        out.writeInt(agent.visited.size());
        for (int number = 0; number < agent.visited.size(); number++) {
            out.writeInt(agent.visited.state(number));
        }
        StateBytes.writeStop(stop, out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        agent.restore(in);
        loop().restore(in);
        agent.curves.restore(in);
        curve.restore(in);
        for (int count = in.readInt(); count > 0; count--) {
            agent.visited.add(in.readInt());
        }
        stop = StateBytes.readStop(in);
    }

    @Override
    public void restorePolicy(DataInput in) throws IOException {
        agent.restore(in);
    }

    @Override
    public void close() {
        try (world) {
            if (loop != null) {
                loop.close();
            }
        }
    }
}
