package renfort.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RngTest {
    @Test
    void isSplitMix64() {
        var ours = new Rng(42);
        var reference = new SplittableRandom(42);
        for (int i = 0; i < 100; i++) {
            assertThat(ours.nextLong()).isEqualTo(reference.nextLong());
        }
    }

    @Test
    void picksInProportionToWeights() {
        var random = new Rng(0);
        int[] counts = new int[4];
        for (int i = 0; i < 100_000; i++) {
            counts[random.pick(new double[] {0, 3, 2, 0})]++;
        }
        assertThat(counts[0] + counts[3]).isZero();
        assertThat(counts[1] / 1e5).isCloseTo(0.6, within(4 * Math.sqrt(0.24 / 1e5)));
    }

    @Test
    void drawsCoverTheirRange() {
        var random = new Rng(0);
        assertThat(IntStream.range(0, 1000).map(i -> random.nextInt(7)).distinct())
                .containsOnly(0, 1, 2, 3, 4, 5, 6);
        DoubleSummaryStatistics draws =
                DoubleStream.generate(random::nextDouble).limit(100_000).summaryStatistics();
        assertThat(draws.getMin()).isBetween(0.0, 0.001);
        assertThat(draws.getMax()).isStrictlyBetween(0.999, 1.0);
    }
}
