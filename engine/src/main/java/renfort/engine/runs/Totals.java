package renfort.engine.runs;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import renfort.engine.files.Json;
import renfort.engine.results.Grade;
import renfort.engine.results.SeedResult;
import renfort.engine.statistics.Sample;

/** A run's seeds taken together. A score is their mean, and null if any lacks it: the others alone would flatter. */
public record Totals(
        int seeds,
        long steps,
        @Nullable Double meanReturn,
        @Nullable Double lateReturn,
        @Nullable Double evalReturn,
        @Nullable Double exactReturn,
        @Nullable Double policyValue,
        @Nullable Double optimalValue) {
    static Totals of(List<SeedResult> seeds) {
        return new Totals(
                seeds.size(),
                seeds.stream().mapToLong(seed -> seed.training().steps()).sum(),
                mean(seeds, seed -> seed.training().meanReturn()),
                mean(seeds, seed -> seed.training().lateReturn()),
                mean(seeds, seed -> seed.greedy().evalReturn()),
                mean(seeds, seed -> seed.exact().exactReturn()),
                mean(seeds, seed -> seed.exact().policyValue()),
                mean(seeds, seed -> seed.exact().optimalValue()));
    }

    /** The mean return of a greedy episode: exact where that is known. */
    public @Nullable Double greedyReturn() {
        return exactReturn != null ? exactReturn : evalReturn;
    }

    /** Whether these are the same, but for the rounding of their sums. */
    boolean agreesWith(Totals other) {
        Map<String, @Nullable Object> others = Json.fields(other);
        return Json.fields(this).entrySet().stream()
                .allMatch(
                        own -> (own.getValue() instanceof Double one && others.get(own.getKey()) instanceof Double two)
                                ? Grade.isSame(one, two)
                                : Objects.equals(own.getValue(), others.get(own.getKey())));
    }

    private static @Nullable Double mean(List<SeedResult> seeds, Function<SeedResult, @Nullable Double> score) {
        return SeedResult.sample(seeds, score)
                .filter(sample -> sample.size() == seeds.size())
                .map(Sample::mean)
                .orElse(null);
    }
}
