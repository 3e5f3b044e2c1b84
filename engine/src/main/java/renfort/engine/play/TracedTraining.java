package renfort.engine.play;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Trains one step at a time, and says what each step changed. It stores nothing. */
public interface TracedTraining extends AutoCloseable {
    /**
     * One value that a step changed.
     *
     * @param alpha the step size, where the learner has one and used it on this pair
     */
    record Change(
            String state,
            String action,
            double before,
            double after,
            @Nullable Double alpha) {}

    /**
     * One step, with the numbers that its update drew on.
     *
     * @param values the state's legal actions' values when the action was chosen
     * @param ending empty if the episode goes on
     * @param nextValues those of the next state before the update; none after an ending
     */
    record Step(
            long episode,
            long step,
            String state,
            Map<String, Double> values,
            String action,
            double reward,
            String next,
            String ending,
            Map<String, Double> nextValues,
            double gamma,
            List<Change> changes) {}

    /** The next step, unless a plugin has stopped the training. */
    Optional<Step> next();

    @Override
    void close();
}
