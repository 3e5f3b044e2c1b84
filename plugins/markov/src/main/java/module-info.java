import org.jspecify.annotations.NullMarked;

/** Markov chains, and the worlds built on them. */
@NullMarked
module renfort.markov {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.CommandProvider with
            renfort.markov.ChainCommand;
    provides renfort.api.EnvironmentProvider with
            renfort.markov.DecisionProcess,
            renfort.markov.RandomWalk,
            renfort.markov.Walker;
}
