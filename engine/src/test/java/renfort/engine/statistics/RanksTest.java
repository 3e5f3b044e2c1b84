package renfort.engine.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Rng;

class RanksTest {
    private static final int SWEEPS = 1000;

    private final Rng random = new Rng(0);

    /** The ranks of a simulated sweep, by combination. The first is better than the others by {@code lead} deviations. */
    private int[] sweep(int combinations, int seeds, double lead, boolean paired) {
        double[] luck = DoubleStream.generate(() -> paired ? random.nextGaussian() : 0)
                .limit(seeds)
                .toArray();
        double[][] scores = new double[combinations][seeds];
        for (int i = 0; i < combinations; i++) {
            double mean = i == 0 ? lead : 0;
            Arrays.setAll(scores[i], seed -> mean + luck[seed] + random.nextGaussian());
        }
        List<Integer> order = IntStream.range(0, combinations)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -Sample.of(scores[i]).mean()))
                .toList();
        int[] ranks = Ranks.of(
                combinations,
                (better, worse) ->
                        new Difference(scores[order.get(better)], scores[order.get(worse)], paired).chance());
        return IntStream.range(0, combinations)
                .map(i -> ranks[order.indexOf(i)])
                .toArray();
    }

    private double share(Supplier<int[]> sweep, Predicate<int[]> event) {
        return (double) Stream.generate(sweep).limit(SWEEPS).filter(event).count() / SWEEPS;
    }

    /** The bound is 5% and three standard errors of such a share. */
    @ParameterizedTest
    @CsvSource({"2,5", "6,5", "18,5", "2,30", "6,30", "18,30"})
    void equalSettingsSeldomSplit(int combinations, int seeds) {
        for (boolean paired : new boolean[] {false, true}) {
            assertThat(share(
                            () -> sweep(combinations, seeds, 0, paired),
                            ranks -> Arrays.stream(ranks).anyMatch(rank -> rank > 1)))
                    .isLessThan(0.05 + 3 * Math.sqrt(0.05 * 0.95 / SWEEPS));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 6, 18})
    void aLeadOfOneDeviationOverThirtySeedsMostlyRanksFirstAlone(int combinations) {
        for (boolean paired : new boolean[] {false, true}) {
            assertThat(share(
                            () -> sweep(combinations, 30, 1, paired),
                            ranks -> ranks[0] == 1
                                    && Arrays.stream(ranks).skip(1).allMatch(rank -> rank > 1)))
                    .isGreaterThan(0.5);
        }
    }

    /** Among four rows a pair needs 0.05 / 6, among three 0.05 / 3, and between two 0.05. */
    @Test
    void thoseThatAreLeftAreTestedAgainAtTheirOwnLevel() {
        double[] clear = {1, 0.04, 0.01, 0.008};
        assertThat(Ranks.of(4, (better, worse) -> better == 0 ? clear[worse] : 1))
                .containsExactly(1, 2, 2, 2);
        double[] doubtful = {1, 0.04, 0.01, 0.009};
        assertThat(Ranks.of(4, (better, worse) -> better == 0 ? doubtful[worse] : 1))
                .containsOnly(1);
    }
}
