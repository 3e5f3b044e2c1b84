package renfort.engine.world;

import renfort.api.Rng;

/** What a generator is for. Each purpose has its own stream, so that using one never shifts another. */
public enum RandomStream {
    WORLD,
    ENVIRONMENT,
    LEARNER,
    EXPLORER,
    EVALUATION_ENVIRONMENT,
    EVALUATION_TIES;

    public Rng random(long seed) {
        return new Rng(Rng.derive(seed, name().hashCode()));
    }
}
