package renfort.engine.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run keeps of a seed's {@link Evaluation}. These names are the stored format.
 *
 * @param evalReturn the mean undiscounted return; null if the seed was not scored
 * @param evalEndings how the episodes ended
 * @param evalMeasures their mean length, and the mean of each measure
 * @param failures those of their endings that are failures
 */
public record GreedyEpisodes(
        @Nullable Double evalReturn,
        Map<String, Long> evalEndings,
        Map<String, Double> evalMeasures,
        List<String> failures) {
    public static final GreedyEpisodes NONE = new GreedyEpisodes(null, Map.of(), Map.of(), List.of());

    public static GreedyEpisodes of(Evaluation played) {
        Map<String, Double> means = new LinkedHashMap<>(Map.of(CurveColumns.LENGTH, played.meanLength()));
        means.putAll(played.measures());
        return new GreedyEpisodes(played.meanReturn(), played.endings(), means, played.failures());
    }
}
