package renfort.engine.tabular;

import renfort.api.Explorer;
import renfort.api.Learner;
import renfort.api.Rng;
import renfort.engine.training.Clock;

/** Plays the steps of an episode. */
interface Stepper {
    /** All that a step touches. */
    record Parts(
            TabularTraining training,
            Agent agent,
            Learner learner,
            Explorer explorer,
            Rng random,
            Episode episode,
            Clock clock,
            VisitedStates visited) {}

    /** Plays to the end of an episode, begun if need be, or until the clock reaches a step. */
    void play(Parts parts, long untilStep);
}
