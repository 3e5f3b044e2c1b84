import org.jspecify.annotations.NullMarked;

/** The tabular learners, one file each. */
@NullMarked
module renfort.learners {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.LearnerProvider with
            renfort.learners.BackwardQ,
            renfort.learners.QLearning,
            renfort.learners.Sarsa;
}
