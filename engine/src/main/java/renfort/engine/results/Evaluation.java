package renfort.engine.results;

import java.util.Map;

/** What a frozen greedy policy did. {@code measures} are means over the episodes. */
public record Evaluation(
        long episodes, long steps, double meanReturn, Map<String, Long> endings, Map<String, Double> measures) {}
