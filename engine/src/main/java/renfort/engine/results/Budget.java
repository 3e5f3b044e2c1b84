package renfort.engine.results;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where a seed's training ends: at whichever count is reached first. Null is no limit. */
public record Budget(@Nullable Long episodes, @Nullable Long steps) {
    public static Budget of(OptionalLong episodes, OptionalLong steps) {
        return new Budget(
                episodes.isPresent() ? episodes.getAsLong() : null, steps.isPresent() ? steps.getAsLong() : null);
    }

    /** This much more than a seed has done. */
    public Budget after(SeedResult past) {
        return new Budget(
                episodes == null ? null : past.training().episodes() + episodes,
                steps == null ? null : past.training().steps() + steps);
    }

    public long episodeLimit() {
        return episodes == null ? Long.MAX_VALUE : episodes;
    }

    public long stepLimit() {
        return steps == null ? Long.MAX_VALUE : steps;
    }
}
