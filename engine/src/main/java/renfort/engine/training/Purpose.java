package renfort.engine.training;

import renfort.api.Rng;

/** What a generator is for. Each purpose has its own stream, so that using one never shifts another. */
enum Purpose {
    WORLD,
    ENVIRONMENT,
    LEARNER,
    EXPLORER,
    EVALUATION_ENVIRONMENT,
    EVALUATION_TIES;

    Rng random(long seed) {
        return new Rng(Rng.derive(seed, name().hashCode()));
    }
}
