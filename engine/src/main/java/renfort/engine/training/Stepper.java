package renfort.engine.training;

import renfort.api.Explorer;
import renfort.api.Learner;
import renfort.api.Rng;

/** Plays the steps of an episode. */
interface Stepper {
    /** All that a step touches. */
    record Parts(
            Agent agent,
            Learner learner,
            Explorer explorer,
            Rng random,
            Episode episode,
            Clock clock,
            Visited visited) {}

    /** Plays to the end of the episode under way, or until the clock reaches a step. */
    void play(Parts parts, long untilStep);
}
