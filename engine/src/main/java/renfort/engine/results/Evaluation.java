package renfort.engine.results;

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
    public double meanLength() {
        return (double) steps / (double) episodes;
    }
}
