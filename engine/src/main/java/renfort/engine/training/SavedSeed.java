package renfort.engine.training;

import renfort.engine.results.Learned;
import renfort.engine.results.NumberTable;
import renfort.engine.results.TrainingSummary;

/** All that is stored of a seed's training, read at one moment. */
record SavedSeed(TrainingSummary summary, NumberTable curve, Learned learned) {
    SavedSeed(SeedTraining training) {
        this(training.summary(), training.curve(), training.save());
    }
}
