package renfort.api;

import org.jspecify.annotations.Nullable;

/** The exact chances behind {@code reset} and {@code step}. With them a world can be solved, and its runs graded. */
public interface Model extends Ability {
    /** Lists the first states. Their probabilities add up to 1. */
    void starts(Starts starts);

    /** Lists all that can follow a legal action. The probabilities add up to 1; a next state may come twice. */
    void outcomes(int state, int action, Outcomes outcomes);

    /** Takes first states. */
    @FunctionalInterface
    interface Starts {
        void add(double probability, int state);
    }

    /** Takes outcomes. The ending is null where the episode goes on. */
    @FunctionalInterface
    interface Outcomes {
        void add(double probability, int next, double reward, @Nullable Ending ending);
    }
}
