package renfort.engine.tabular;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.engine.experiment.Experiment;
import renfort.engine.play.Playthrough;
import renfort.engine.training.StateBytes;
import renfort.engine.world.World;

/** A second world of a training, in which its greedy policy can play while the first is in the middle of an episode. */
final class WorldApart implements AutoCloseable {
    private final Experiment experiment;
    private final Agent agent;
    private @Nullable World world;

    WorldApart(Experiment experiment, Agent agent) {
        this.experiment = experiment;
        this.agent = agent;
    }

    /** A learner that holds parts of its own world is copied, which can only be done between episodes. */
    Optional<Playthrough> playthrough(long luck, boolean betweenEpisodes) {
        if (agent.holdsItsWorld() && !betweenEpisodes) {
            return Optional.empty();
        }
        if (world == null) {
            world = World.build(experiment, agent.seed());
            agent.keepInTime(world);
        }
        return Optional.of(
                new TabularPlaythrough(experiment, world, agent.holdsItsWorld() ? copyIn(world) : agent, luck));
    }

    private Agent copyIn(World other) {
        var copy = new Agent(experiment, other, agent.seed());
        try {
            copy.restore(new DataInputStream(new ByteArrayInputStream(StateBytes.of(agent::save))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return copy;
    }

    @Override
    public void close() {
        if (world != null) {
            world.close();
        }
    }
}
