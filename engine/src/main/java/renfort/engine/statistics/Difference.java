package renfort.engine.statistics;

import java.util.Arrays;

/**
 * How one set of seeds' scores stands to another, independent of it.
 *
 * @param mean the first mean less the second, with Welch's interval
 * @param improvement the probability that a seed of the first beats one of the second, with ties counted half
 * @param significant whether chance alone is an unlikely cause
 */
public record Difference(Interval mean, double improvement, boolean significant) {
    /** Scores this near each other, for their size, differ only by rounding. */
    private static final double ROUNDING = 1e-9;

    public static Difference of(double[] first, double[] second, double confidence) {
        Sample one = Sample.of(first);
        Sample other = Sample.of(second);
        double rounding = ROUNDING * Math.max(Math.abs(one.mean()), Math.abs(other.mean()));
        double gap = Math.abs(one.mean() - other.mean()) <= rounding ? 0 : one.mean() - other.mean();
        double error = StrictMath.hypot(one.standardError(), other.standardError());
        double improvement = improvement(first, second, rounding);
        if (error <= rounding) {
            // Seeds that all agree show no spread, which a few may do by luck. Only counting arrangements can tell.
            boolean significant = gap != 0 && 2 / arrangements(one.size(), other.size()) < 1 - confidence;
            double half = significant || gap == 0 ? 0 : Double.NaN;
            return new Difference(new Interval(gap, gap - half, gap + half), improvement, significant);
        }
        double share = (one.standardError() / error) * (one.standardError() / error);
        double freedom = 1 / (share * share / (one.size() - 1) + (1 - share) * (1 - share) / (other.size() - 1));
        Interval mean = Interval.around(gap, error, freedom, confidence);
        return new Difference(mean, improvement, mean.low() > 0 || mean.high() < 0);
    }

    private static double arrangements(int first, int second) {
        double count = 1;
        for (int i = 1; i <= first; i++) {
            count = count * (second + i) / i;
        }
        return count;
    }

    private static double improvement(double[] first, double[] second, double rounding) {
        double[] others = Arrays.stream(second).sorted().toArray();
        int below = 0;
        int notAbove = 0;
        double wins = 0;
        for (double score : Arrays.stream(first).sorted().toArray()) {
            while (below < others.length && others[below] < score - rounding) {
                below++;
            }
            while (notAbove < others.length && others[notAbove] <= score + rounding) {
                notAbove++;
            }
            wins += (below + notAbove) / 2.0;
        }
        return wins / first.length / second.length;
    }
}
