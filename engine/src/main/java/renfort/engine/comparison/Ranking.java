package renfort.engine.comparison;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import renfort.engine.statistics.Difference;
import renfort.engine.statistics.Interval;
import renfort.engine.statistics.Sample;

/** Runs from best to worst. Equal scores go by the return in training, and then by the shorter training episodes. */
public record Ranking(Metric metric, List<Place> places) {
    /**
     * A run's standing.
     *
     * @param rank that of the best run which it cannot be told from
     * @param shared whether another run has the same rank
     */
    public record Place(int rank, boolean shared, Contender contender) {}

    private record Merits(Contender contender, double score, double training, double brevity) {}

    public static Ranking of(List<Contender> contenders, Metric metric) {
        List<Merits> sorted = contenders.stream()
                .map(each -> new Merits(
                        each,
                        rounded(metric.merit(each.sample().mean())),
                        rounded(Metric.DEFAULT.merit(each.training())),
                        -Sample.of(each.lengths).mean()))
                .sorted(Comparator.comparingDouble(Merits::score)
                        .thenComparingDouble(Merits::training)
                        .thenComparingDouble(Merits::brevity)
                        .reversed())
                .toList();
        int[] ranks = new int[sorted.size()];
        int leader = 0;
        for (int i = 0; i < ranks.length; i++) {
            leader = i > 0 && differ(sorted.get(leader), sorted.get(i)) ? i : leader;
            ranks[i] = leader + 1;
        }
        return new Ranking(
                metric,
                IntStream.range(0, ranks.length)
                        .mapToObj(i -> new Place(
                                ranks[i],
                                ranks[i] <= i || (i + 1 < ranks.length && ranks[i + 1] == ranks[i]),
                                sorted.get(i).contender))
                        .toList());
    }

    /** Tests whichever figure put the two in order. */
    private static boolean differ(Merits better, Merits worse) {
        Function<Contender, double[]> figure = better.score != worse.score
                ? each -> each.scores
                : better.training != worse.training ? each -> each.training : each -> each.lengths;
        return (Double.isInfinite(worse.score) && Double.isFinite(better.score))
                || Difference.of(figure.apply(better.contender), figure.apply(worse.contender), Interval.CONFIDENCE)
                        .significant();
    }

    /** To about nine digits, so that sums taken in another order are equal. */
    private static double rounded(double value) {
        double unit = Math.scalb(1.0, Math.getExponent(value) - 30);
        return Double.isFinite(value) && value != 0 ? Math.rint(value / unit) * unit : value + 0.0;
    }
}
