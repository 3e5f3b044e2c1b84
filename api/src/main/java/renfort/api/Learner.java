package renfort.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;

/** Turns experience into action values. The explorer, not the learner, chooses the actions. */
public interface Learner extends ActionValues {
    /** Sees the first state of each training episode, before the first choice. */
    default void beginEpisode(int state) {}

    /** Takes each step in turn, the last of an episode included. */
    void learn(Transition step);

    /** Follows an episode's last {@link #learn}. If that step has no ending, the episode was cut: bootstrap. */
    default void endEpisode(Transition last) {}

    /** Asked after each episode. A reason, such as {@code collapsed}, ends the training. */
    default Optional<String> stopReason() {
        return Optional.empty();
    }

    /** Writes all that was learned, between two episodes, in an order that depends on nothing else. */
    void save(DataOutput out) throws IOException;

    /** Reads what {@link #save} wrote into a new learner with the same settings. */
    void restore(DataInput in) throws IOException;
}
