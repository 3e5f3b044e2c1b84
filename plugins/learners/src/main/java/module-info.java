import org.jspecify.annotations.NullMarked;

/** The learners, one file each. */
@NullMarked
module renfort.learners {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.LearnerProvider with
            renfort.learners.ActorCritic,
            renfort.learners.BackwardDoubleQ,
            renfort.learners.BackwardDoubleSarsa,
            renfort.learners.BackwardQ,
            renfort.learners.BackwardSarsa,
            renfort.learners.BackwardV,
            renfort.learners.DoubleQ,
            renfort.learners.DynaQ,
            renfort.learners.ExpectedSarsa,
            renfort.learners.MonteCarlo,
            renfort.learners.NStepSarsa,
            renfort.learners.PrioritizedSweeping,
            renfort.learners.QLambda,
            renfort.learners.QLearning,
            renfort.learners.RMax,
            renfort.learners.Sarsa,
            renfort.learners.SarsaLambda,
            renfort.learners.TileSarsa;
}
