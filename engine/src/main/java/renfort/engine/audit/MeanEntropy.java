package renfort.engine.audit;

import java.util.HashMap;
import java.util.Map;

/** The entropy of what is counted in each of several groups, averaged without weights, and kept up to date. */
final class MeanEntropy {
    private static final class Group {
        final Map<Integer, Integer> counts = new HashMap<>();
        int total;
        // The sum of n ln n over the counts.
        double weighted;
        double entropy;
    }

    private final Map<Long, Group> groups = new HashMap<>();
    private final double largest;
    private double sum;
    private int distinct;

    /** @param kinds how many different things a group could count; the mean is divided by its logarithm */
    MeanEntropy(long kinds) {
        largest = StrictMath.log((double) kinds);
    }

    /** Counts one thing in the group that two numbers name. */
    void count(int first, int second, int thing) {
        Group group = groups.computeIfAbsent(PerceptionLog.key(first, second), key -> new Group());
        int count = group.counts.merge(thing, 1, Integer::sum);
        distinct += count == 1 ? 1 : 0;
        group.total++;
        group.weighted += timesLog(count) - timesLog(count - 1);
        double entropy = group.counts.size() == 1 ? 0 : (timesLog(group.total) - group.weighted) / group.total;
        sum += entropy - group.entropy;
        group.entropy = entropy;
    }

    /** From 0 to 1. */
    double mean() {
        return groups.isEmpty() || largest == 0 ? 0 : sum / groups.size() / largest;
    }

    /** The different things counted, over all groups. */
    int distinct() {
        return distinct;
    }

    private static double timesLog(int count) {
        return count < 2 ? 0 : count * StrictMath.log(count);
    }
}
