import org.jspecify.annotations.NullMarked;

/** Learners with networks. */
@NullMarked
module renfort.neural {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.LearnerProvider with
            renfort.neural.Dqn,
            renfort.neural.Ppo,
            renfort.neural.Pqn;
}
