package renfort.engine.runs;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import renfort.engine.results.SeedResult;
import renfort.engine.statistics.Sample;

/** A run's seeds taken together. A score is their mean, and null if any lacks it: the others alone would flatter. */
public record Totals(
        int seeds,
        long steps,
        @Nullable Double meanReturn,
        @Nullable Double lateReturn,
        @Nullable Double evalReturn,
        @Nullable Double policyValue,
        @Nullable Double optimalValue) {
    static Totals of(List<SeedResult> seeds) {
        return new Totals(
                seeds.size(),
                seeds.stream().mapToLong(SeedResult::steps).sum(),
                mean(seeds, SeedResult::meanReturn),
                mean(seeds, SeedResult::lateReturn),
                mean(seeds, SeedResult::evalReturn),
                mean(seeds, SeedResult::policyValue),
                mean(seeds, SeedResult::optimalValue));
    }

    private static @Nullable Double mean(List<SeedResult> seeds, Function<SeedResult, @Nullable Double> score) {
        return SeedResult.sample(seeds, score)
                .filter(sample -> sample.size() == seeds.size())
                .map(Sample::mean)
                .orElse(null);
    }
}
