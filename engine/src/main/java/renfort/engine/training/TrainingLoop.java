package renfort.engine.training;

import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import renfort.api.Explorer;
import renfort.api.Learner;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.StateTable;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.Hash;
import renfort.engine.planning.Solution;
import renfort.engine.results.Budget;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;

/** The one training loop. It runs a slice at a time, and where the slices fall changes nothing. */
public final class TrainingLoop {
    private final World world;
    private final Agent agent;
    private final long seed;
    private final Rng environmentRandom;
    private final Episode episode;
    private final Row row;
    private final StateTable visited;
    private final CurveRecorder curve;
    private final List<Long> breaks = new ArrayList<>();
    private boolean underWay;
    private boolean rewardedEarlier;
    private String stopReason = "";

    /** @param exact the values that the curve's error is measured against, if it has one */
    public TrainingLoop(Experiment experiment, World world, long seed, @Nullable Solution exact) {
        this.world = world;
        this.seed = seed;
        agent = new Agent(experiment, world, seed);
        environmentRandom = Purpose.ENVIRONMENT.random(seed);
        long timeLimit = experiment.get(RunSettings.MAX_STEPS).orElse(Long.MAX_VALUE);
        episode = new Episode(world, environmentRandom, agent.gamma, timeLimit);
        row = new Row(world.problem());
        visited = new StateTable(world.problem().space(), 1);
        Learner learner = agent.learner;
        curve = new CurveRecorder(world.measures(), exact == null ? null : () -> exact.error(learner));
    }

    /** Trains until the clock reaches either count, or a plugin gives a reason to stop. */
    public void advance(long untilStep, long untilEpisode) {
        while (steps() < untilStep && episodes() < untilEpisode && stopReason.isEmpty()) {
            play(untilStep);
        }
    }

    /** Plays to the end of the episode, or to the given step. */
    private void play(long untilStep) {
        Learner learner = agent.learner;
        Explorer explorer = agent.explorer;
        Clock clock = agent.clock;
        Kind acting = Kind.ENVIRONMENT;
        long played = underWay ? episode.length() : 0;
        try {
            if (!underWay) {
                episode.begin();
                underWay = true;
            }
            while (true) {
                acting = Kind.LEARNER;
                row.read(episode.next(), learner);
                visited.set(row.state(), 0, 1);

                acting = Kind.EXPLORER;
                int action = explorer.choose(row, agent.explorerRandom);
                if (!row.isLegal(action)) {
                    throw illegal(action);
                }

                acting = Kind.ENVIRONMENT;
                episode.take(action);

                acting = Kind.EXPLORER;
                explorer.observe(episode);
                acting = Kind.LEARNER;
                learner.learn(episode);
                if (episode.isOver()) {
                    break;
                }
                clock.countStep();
                played++;
                if (clock.steps() == untilStep) {
                    return;
                }
            }
            learner.endEpisode(episode);
            underWay = false;
            clock.countStep();
            curve.add(episode, clock.steps());
            stopReason = learner.stopReason().orElse("");
            acting = Kind.ENVIRONMENT;
            stopReason = world.environment().stopReason().orElse(stopReason);
            clock.countEpisode();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new PluginFailure(plugin(acting), moment(played + 1), e);
        }
    }

    /** Ends the episode under way as a time limit would, but leaves it out of the curve, which it would bias. */
    public void breakOff() {
        if (underWay) {
            agent.learnerPlugin.call(moment(episode.length()), () -> {
                agent.learner.endEpisode(episode);
                return episode;
            });
            underWay = false;
            breaks.add(steps());
        }
    }

    public Agent agent() {
        return agent;
    }

    public long steps() {
        return agent.clock.steps();
    }

    public long episodes() {
        return agent.clock.episodes();
    }

    public boolean isBetweenEpisodes() {
        return !underWay;
    }

    public boolean hasReached(Budget budget) {
        return steps() >= budget.stepLimit() || episodes() >= budget.episodeLimit() || !stopReason.isEmpty();
    }

    public NumberTable curve() {
        return agent.read("while its error was measured", learner -> curve.table());
    }

    /** The rows of the visited states. Reading them also checks that the last updates left them finite. */
    public ValueTable table() {
        return agent.read(
                "by the end of episode " + episodes() + " of seed " + seed,
                learner -> world.table(visited.changedStates(), (state, values) -> {
                    row.read(state, learner);
                    Arrays.setAll(values, row::value);
                }));
    }

    public SeedResult result(
            Budget budget, byte[] state, @Nullable Evaluation evaluation, Grade grade, boolean finished) {
        return new SeedResult(
                seed,
                episodes(),
                steps(),
                curve.meanReturn(),
                curve.lateReturn(),
                evaluation == null ? null : evaluation.meanReturn(),
                grade.policyValue(),
                grade.optimalValue(),
                agent.gamma(),
                evaluation == null ? Map.of() : evaluation.endings(),
                stopReason,
                finished,
                budget,
                List.copyOf(breaks),
                digest(state));
    }

    public boolean sawReward() {
        return rewardedEarlier || episode.rewarded();
    }

    public boolean sawSuccess() {
        return world.successes().stream().anyMatch(curve::sawEnding);
    }

    /** The digest of what {@link #save()} returned. */
    public static String digest(byte[] state) {
        return new Hash().add(state).hex();
    }

    /** All that training needs to go on from here. Call it between episodes. */
    public byte[] save() {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            agent.save(out);
            out.writeLong(environmentRandom.state());
            visited.save(out);
            curve.save(out);
            out.writeBoolean(sawReward());
            out.writeUTF(stopReason);
            out.writeInt(breaks.size());
            for (long step : breaks) {
                out.writeLong(step);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Reads what {@link #save()} returned into a loop that has not yet run. */
    public void restore(DataInput in) throws IOException {
        agent.restore(in);
        environmentRandom.restore(in.readLong());
        visited.restore(in);
        curve.restore(in);
        rewardedEarlier = in.readBoolean();
        stopReason = in.readUTF();
        for (int count = in.readInt(); count > 0; count--) {
            breaks.add(in.readLong());
        }
    }

    private Plugin plugin(Kind kind) {
        return kind == Kind.LEARNER
                ? agent.learnerPlugin
                : kind == Kind.EXPLORER ? agent.explorerPlugin : world.plugin();
    }

    private String moment(long step) {
        return "in episode " + (episodes() + 1) + ", step " + step + " (seed " + seed + ")";
    }

    private PluginFailure.Breach illegal(int action) {
        return new PluginFailure.Breach("it chose action " + action + ", which is not legal in state "
                + world.problem().space().name(row.state()));
    }
}
