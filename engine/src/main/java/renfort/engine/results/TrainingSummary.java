package renfort.engine.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import renfort.engine.files.MayBeMissing;

/**
 * What a seed's training has done so far. These names are the stored format.
 *
 * @param episodes those that ended or reached the time limit; one that the budget broke off is not counted
 * @param meanReturn the mean undiscounted return of those episodes; null if there are none
 * @param lateReturn that of the last 100
 * @param gamma the last discount reached, which the exact values use
 * @param stopReason why a plugin stopped the training; empty if none did
 * @param breaks the steps at which an episode was broken off, which training again must repeat
 * @param totalReward in a table's continuing task, that of every step, in a whole stretch or not
 */
public record TrainingSummary(
        long episodes,
        long steps,
        @Nullable Double meanReturn,
        @Nullable Double lateReturn,
        @Nullable Double gamma,
        String stopReason,
        List<Long> breaks,
        @MayBeMissing @Nullable Double totalReward) {
    /** The warning of a network that was never updated. Records are searched for these very words. */
    public static final String NO_UPDATE =
            "The training ended before the learner's first update, so it has learned nothing. Give it more steps.";

    static final TrainingSummary NONE = new TrainingSummary(0, 0, null, null, null, "", List.of(), null);
}
