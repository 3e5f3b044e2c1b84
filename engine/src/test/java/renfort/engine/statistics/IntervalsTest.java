package renfort.engine.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Rng;

class IntervalsTest {
    private static final int TRIALS = 4000;
    /** Four standard errors of a share of 5% in that many trials. */
    private static final double MARGIN = 4 * Math.sqrt(0.05 * 0.95 / TRIALS);

    private final Rng random = new Rng(0);

    private double[] normal(int size, double mean, double deviation) {
        return DoubleStream.generate(() -> mean + deviation * random.nextGaussian())
                .limit(size)
                .toArray();
    }

    private static double coverage(double truth, Supplier<Interval> interval) {
        return (double) Stream.generate(interval)
                        .limit(TRIALS)
                        .filter(each -> each.low() <= truth && truth <= each.high())
                        .count()
                / TRIALS;
    }

    /** The mean is 3 and its standard error √0.5; the tables give t = 2.776 for 4 degrees of freedom. */
    @Test
    void studentsIntervalIsTheOneWorkedByHand() {
        assertThat(Sample.of(1, 2, 3, 4, 5).interval().high()).isCloseTo(3 + 2.776 * Math.sqrt(0.5), within(1e-3));
        assertThat(Sample.of(7).interval().low()).isNaN();
    }

    /** Equal sizes and variances make 8 degrees of freedom, for which t = 2.306, and here a standard error of 1. */
    @Test
    void welchsIntervalAndTheProbabilityOfImprovementAreThoseWorkedByHand() {
        var gap = new Difference(new double[] {3, 4, 5, 6, 7}, new double[] {1, 2, 3, 4, 5}, false);
        assertThat(gap.mean(0.95).low()).isCloseTo(2 - 2.306, within(1e-3));
        assertThat(gap.isSignificant(0.95)).isFalse();
        assertThat(gap.improvement()).isEqualTo((2.5 + 3.5 + 4.5 + 5 + 5) / 25);
    }

    /** The differences are 1 to 5, whose interval is worked above, however far apart the seeds themselves are. */
    @Test
    void thePairedIntervalIsThatOfTheDifferences() {
        var gap = new Difference(new double[] {101, 2, 503, -46, 15}, new double[] {100, 0, 500, -50, 10}, true);
        assertThat(gap.mean(0.95).low()).isCloseTo(3 - 2.776 * Math.sqrt(0.5), within(1e-3));
        assertThat(gap.isSignificant(0.95)).isTrue();
    }

    /** SciPy's trim_mean(x, 0.25) drops a quarter of the scores, rounded down, at each end. */
    @Test
    void theInterquartileMeanDropsWholeScores() {
        assertThat(InterquartileMean.of(100, 1, 2, 4, 9).value()).isEqualTo(5);
        assertThat(InterquartileMean.of(1, 2, 9).value()).isEqualTo(4);
        assertThat(InterquartileMean.of(0, 1, 2, 3, 4, 10, 99).value()).isEqualTo(4);
    }

    @Test
    void seedsThatAllAgreeDifferOnlyIfThereAreEnoughOfThem() {
        assertThat(new Difference(new double[] {1, 1, 1}, new double[3], false).isSignificant(0.95))
                .isFalse();
        assertThat(new Difference(new double[] {1, 1, 1, 1}, new double[4], true).isSignificant(0.95))
                .isTrue();
        assertThat(new Difference(
                                new double[] {0.1 + 0.2, 0.1 + 0.2, 0.1 + 0.2, 0.1 + 0.2},
                                new double[] {0.3, 0.3, 0.3, 0.3},
                                false)
                        .isSignificant(0.95))
                .isFalse();
    }

    @Test
    void theInterquartileMeanIgnoresTheOuterQuartersAndHasNoIntervalUnderTwentySeeds() {
        Interval middle = InterquartileMean.of(1000, 2, 3, 4, 7, -50, 0, 9);
        assertThat(middle.value()).isEqualTo(4);
        assertThat(middle.low()).isNaN();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 20})
    void studentsIntervalCoversTheTrueMean(int seeds) {
        assertThat(coverage(3, () -> Sample.of(normal(seeds, 3, 2)).interval())).isCloseTo(0.95, within(MARGIN));
    }

    @Test
    void welchsIntervalCoversTheTrueGapUnderUnequalSpreadsAndSizes() {
        assertThat(coverage(2, () -> new Difference(normal(5, 3, 4), normal(12, 1, 1), false).mean(0.95)))
                .isCloseTo(0.95, within(MARGIN));
    }

    /** A percentile bootstrap is known to fall a point or two short at this size. */
    @Test
    void theBootstrapIntervalCoversTheTrueInterquartileMeanFromTwentySeeds() {
        assertThat(coverage(3, () -> InterquartileMean.of(normal(20, 3, 2)))).isCloseTo(0.94, within(MARGIN));
    }
}
