package renfort.shell.session;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.engine.play.TracedTraining;

/** The training that {@code step} is part of the way through, if there is one. */
public final class SteppedTraining implements AutoCloseable {
    private @Nullable TracedTraining training;
    private String fingerprint = "";

    /** The same experiment goes on where it stopped; another starts afresh. */
    public TracedTraining of(String experiment, Supplier<TracedTraining> start) {
        if (training == null || !fingerprint.equals(experiment)) {
            close();
            training = start.get();
            fingerprint = experiment;
        }
        return training;
    }

    @Override
    public void close() {
        try (TracedTraining unused = training) {
            training = null;
        }
    }
}
