package renfort.engine.statistics;

import java.util.Arrays;

/** One number from each of several independent seeds. Episodes of one seed are never a sample. */
public record Sample(int size, double mean, double median, double standardError) {
    /** The mean, with Student's interval. */
    public Interval interval() {
        return Interval.around(mean, standardError, size - 1, Interval.CONFIDENCE);
    }

    /** Summarises one or more values. The standard error of a single one is NaN. */
    public static Sample of(double... values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int size = sorted.length;
        double mean = Arrays.stream(sorted).sum() / size;
        double squares = Arrays.stream(sorted)
                .map(value -> (value - mean) * (value - mean))
                .sum();
        double median = (sorted[(size - 1) / 2] + sorted[size / 2]) / 2;
        return new Sample(size, mean, median, Math.sqrt(squares / (size - 1) / size));
    }
}
