import org.jspecify.annotations.NullMarked;

/** The ways to choose an action from its value. */
@NullMarked
module renfort.explorers {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.ExplorerProvider with
            renfort.explorers.Boltzmann,
            renfort.explorers.EpsilonGreedy,
            renfort.explorers.Greedy,
            renfort.explorers.Ucb,
            renfort.explorers.Uniform;
}
