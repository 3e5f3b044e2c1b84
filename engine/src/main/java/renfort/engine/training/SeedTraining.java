package renfort.engine.training;

import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Experiment;
import renfort.engine.planning.Solution;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.play.Playthrough;
import renfort.engine.results.Budget;
import renfort.engine.results.Grade;
import renfort.engine.results.Learned;
import renfort.engine.results.NumberTable;
import renfort.engine.results.TrainingSummary;
import renfort.engine.results.ValueTable;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/**
 * One seed's training, whatever the shape of its world and its learner. Pacing, checkpoints, scoring and storing know
 * only this. It runs a slice at a time, and where the slices fall changes nothing. Closing it closes its world.
 */
public interface SeedTraining extends AutoCloseable {
    /** Makes a training that has taken no step. */
    @FunctionalInterface
    interface Start {
        /** The curve's error, if it has one, is measured against {@code exact}. */
        SeedTraining of(Experiment experiment, World world, long seed, @Nullable Solution exact);

        /** In a world that is built for it, and refused if it does not fit. It tracks no error. */
        default SeedTraining inOwnWorld(Experiment experiment, long seed, Catalog catalog) {
            return World.build(experiment, seed).handTo(world -> {
                Compatibility.checkTraining(experiment, world, catalog);
                return of(experiment, world, seed, null);
            });
        }
    }

    /** Trains until the clock reaches either count, or a plugin gives a reason to stop. */
    void advance(long untilStep, long untilEpisode);

    /** Says that millions of steps remain, so that it may spend time on making them quicker. */
    void specialise();

    /** Makes it fit to be saved. If need be, it ends the episode under way as a time limit would, and leaves that out of the curve. */
    void breakOff();

    long steps();

    long episodes();

    /** If not, it can once the episode under way is over. */
    boolean canBeSaved();

    boolean hasReached(Budget budget);

    NumberTable curve();

    /** The digest covers the tracked error, whose last digits hang on the solver that the stored curve was made with. */
    void adoptErrors(NumberTable stored);

    /** Its values now, if its world has a map to show them on. */
    Optional<ValueTable> mappedTable();

    /** Playing it may disturb the world, so save first. */
    FrozenPolicy policy();

    /** Greedy episodes that disturb nothing. Empty if they must wait for the end of the episode under way. */
    default Optional<Playthrough> playthroughApart(long luck) {
        return Optional.of(policy().playthrough(luck));
    }

    TrainingSummary summary();

    /** What the user should know of a training that has finished with this grade. */
    List<String> warnings(Grade grade);

    /** All that a run keeps of it. Call it when it {@link #canBeSaved}. */
    Learned save();

    /** Reads a saved state into a training that has not yet run. */
    void restore(DataInput in) throws IOException;

    /** Goes on counting from the visits that were stored beside the state just restored, if it counts any. */
    default void adoptVisits(long[] stored) {}

    /** Reads only what {@link #policy()} needs, which also fits a world that has been changed. */
    void restorePolicy(DataInput in) throws IOException;

    @Override
    void close();
}
