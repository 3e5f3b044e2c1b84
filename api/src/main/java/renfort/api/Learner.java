package renfort.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import renfort.api.scene.Graph;

/** Turns experience into action values. The explorer, not the learner, chooses the actions. */
public interface Learner extends ActionValues {
    /** Sees the first state of each training episode, before the first choice. */
    default void beginEpisode(int state) {}

    /** Takes each step in turn, the last of an episode included. */
    void learn(Transition step);

    /** Follows an episode's last {@link #learn}. If that step has no ending, the episode was cut: bootstrap. */
    default void endEpisode(Transition last) {}

    /** Asked after each episode. A reason, such as {@code collapsed}, ends the training. */
    default Optional<Stop> stopReason() {
        return Optional.empty();
    }

    /**
     * Why this algorithm fell short in the training so far, in a sentence, if it can tell. It is asked only when the
     * greedy policy is graded more than 1% below the optimum, and must change nothing.
     */
    default Optional<String> shortfall() {
        return Optional.empty();
    }

    /** The row that the explorer picks from in training. A learner that directs its own search gives another. */
    default Row guide(int state) {
        return row(state);
    }

    /** What it has learned, if that is a graph. Runs keep these, for {@code show graph}. */
    default List<Graph> graphs() {
        return List.of();
    }

    /** Writes all that was learned, between two episodes, in an order that depends on nothing else. */
    void save(DataOutput out) throws IOException;

    /** Reads what {@link #save} wrote into a new learner with the same settings. */
    void restore(DataInput in) throws IOException;
}
