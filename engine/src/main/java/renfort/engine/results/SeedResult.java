package renfort.engine.results;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import renfort.engine.files.MayBeMissing;
import renfort.engine.statistics.Sample;

/**
 * Where one seed's training stands. A number that is not known is null.
 *
 * @param episodes those that ended or reached the time limit; one that the budget broke off is not counted
 * @param meanReturn the mean undiscounted return of those episodes
 * @param lateReturn that of the last 100
 * @param evalReturn that of 100 fresh greedy episodes
 * @param exactReturn what that comes to over all possible episodes, where the world has a model
 * @param policyValue the greedy policy's exact discounted value
 * @param gamma the last discount reached, which both exact values use
 * @param evalEndings how the greedy episodes ended
 * @param evalMeasures their mean length, and the mean of each measure
 * @param failures those of their endings that are failures
 * @param stopReason why a plugin stopped the training; empty if none did
 * @param breaks the steps at which an episode was broken off, which training again must repeat
 * @param digest a hash of the learned state and the curve; empty until the seed is started
 */
public record SeedResult(
        long seed,
        long episodes,
        long steps,
        @Nullable Double meanReturn,
        @Nullable Double lateReturn,
        @Nullable Double evalReturn,
        @Nullable Double exactReturn,
        @Nullable Double policyValue,
        @Nullable Double optimalValue,
        @Nullable Double gamma,
        @MayBeMissing @Nullable GradeDetails grading,
        Map<String, Long> evalEndings,
        Map<String, Double> evalMeasures,
        List<String> failures,
        String stopReason,
        boolean finished,
        Budget budget,
        List<Long> breaks,
        String digest,
        List<String> warnings) {

    public static SeedResult unstarted(long seed, Budget budget) {
        return new SeedResult(
                seed, 0, 0, null, null, null, null, null, null, null, null, Map.of(), Map.of(), List.of(), "", false,
                budget, List.of(), "", List.of());
    }

    /** False for a seed that an interrupted run never came to. */
    public boolean started() {
        return !digest.isEmpty();
    }

    /** Every number that it holds of training and scoring, by name. Checksums are made of these, so names never change. */
    public SortedMap<String, Double> figures() {
        SortedMap<String, Double> figures = new TreeMap<>();
        BiConsumer<String, @Nullable Number> add = (name, value) -> {
            if (value != null && Double.isFinite(value.doubleValue())) {
                figures.put(name, value.doubleValue());
            }
        };
        add.accept("episodes", episodes);
        add.accept("steps", steps);
        add.accept("meanReturn", meanReturn);
        add.accept("lateReturn", lateReturn);
        add.accept("evalReturn", evalReturn);
        add.accept("exactReturn", exactReturn);
        add.accept("policyValue", policyValue);
        add.accept("optimalValue", optimalValue);
        add.accept("gamma", gamma);
        evalEndings.forEach((name, count) -> add.accept("evalEndings." + name, count));
        evalMeasures.forEach((name, mean) -> add.accept("evalMeasures." + name, mean));
        if (grading != null) {
            add.accept("grading.horizon", grading.horizon());
            add.accept("grading.bestWithoutLimit", grading.bestWithoutLimit() ? 1 : 0);
            add.accept("grading.arrival", grading.arrival());
            add.accept("grading.length", grading.length());
            grading.endings().forEach((name, chance) -> add.accept("grading.endings." + name, chance));
        }
        return figures;
    }

    /** The mean return of a greedy episode: exact where that is known. */
    public @Nullable Double greedyReturn() {
        return exactReturn != null ? exactReturn : evalReturn;
    }

    /** The mean length or a measure of the greedy episodes: exact where that is known. */
    public @Nullable Double mean(String measure) {
        return measure.equals(CurveColumns.LENGTH) && grading != null && grading.length() != null
                ? grading.length()
                : evalMeasures.get(measure);
    }

    /** The share of the greedy episodes that have an ending: exact where that is known. */
    public double share(String ending) {
        if (grading != null && !grading.endings().isEmpty()) {
            return grading.endings().getOrDefault(ending, 0.0);
        }
        return (double) evalEndings.getOrDefault(ending, 0L)
                / (double) Math.max(
                        1,
                        evalEndings.values().stream().mapToLong(Long::longValue).sum());
    }

    /** The same point in training, with another budget to reach. */
    public SeedResult toward(Budget next) {
        return new SeedResult(
                seed,
                episodes,
                steps,
                meanReturn,
                lateReturn,
                evalReturn,
                exactReturn,
                policyValue,
                optimalValue,
                gamma,
                grading,
                evalEndings,
                evalMeasures,
                failures,
                stopReason,
                false,
                next,
                breaks,
                digest,
                List.of());
    }

    /** One score of all the seeds that have it, or nothing if none does. */
    public static Optional<Sample> sample(List<SeedResult> seeds, Function<SeedResult, @Nullable Double> score) {
        double[] values = seeds.stream()
                .map(score)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
        return values.length == 0 ? Optional.empty() : Optional.of(Sample.of(values));
    }
}
