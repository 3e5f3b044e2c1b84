package renfort.engine.results;

import java.util.List;

/**
 * Whether training a run again gave all that it holds.
 *
 * @param differingResults the names of what differs; where a seed's digest does, its other results are not compared
 */
public record Reproduction(
        boolean identical, String digest, List<Long> differingSeeds, List<String> differingResults) {}
