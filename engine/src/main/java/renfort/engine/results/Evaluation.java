package renfort.engine.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a frozen greedy policy did. {@code measures} are means over the episodes, and {@code failures} name some of the endings. */
public record Evaluation(
        long episodes,
        long steps,
        double meanReturn,
        Map<String, Long> endings,
        Map<String, Double> measures,
        List<String> failures) {
    /** The mean length, then the measures. */
    public Map<String, Double> means() {
        Map<String, Double> means =
                new LinkedHashMap<>(Map.of(CurveColumns.LENGTH, (double) steps / (double) episodes));
        means.putAll(measures);
        return means;
    }
}
