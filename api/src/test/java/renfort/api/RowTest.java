package renfort.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowTest {
    private static Problem problem(int actions, LegalActions legal, Problem.Ties ties) {
        List<String> names = IntStream.range(0, actions).mapToObj(i -> "a" + i).toList();
        return new Problem(Space.of(Factor.numbered("s", 1)), names, legal, ties);
    }

    private static Row row(LegalActions legal, Problem.Ties ties, double... values) {
        return new Row(problem(values.length, legal, ties)).load(0, values);
    }

    private static double[] chances(Row row) {
        return IntStream.range(0, row.size()).mapToDouble(row::bestChance).toArray();
    }

    @Test
    void tiesShareTheChanceEqually() {
        Row row = row(LegalActions.ALL, Problem.Ties.RANDOM, 1, 0, 1);
        assertThat(chances(row)).containsExactly(0.5, 0, 0.5);
        var random = new Rng(0);
        int[] counts = new int[3];
        for (int i = 0; i < 10_000; i++) {
            counts[row.bestAction(random)]++;
        }
        assertThat(counts[1]).isZero();
        // Four standard deviations of a fair coin.
        assertThat(counts[0]).isBetween(4800, 5200);
    }

    @Test
    void firstTiesGoToTheFirstBest() {
        Row row = row(LegalActions.ALL, Problem.Ties.FIRST, 0, 1, 1);
        assertThat(chances(row)).containsExactly(0, 1, 0);
        assertThat(row.bestAction(new Rng(0))).isEqualTo(1);
    }

    @Test
    void anIllegalActionIsNeverBestNorDrawnNorSet() {
        Row row = row((state, action) -> action != 0, Problem.Ties.RANDOM, 5, -1, -2);
        assertThat(row.max()).isEqualTo(-1);
        var random = new Rng(0);
        assertThat(IntStream.range(0, 100).map(i -> row.anyAction(random)).distinct())
                .containsOnly(1, 2);
        assertThatThrownBy(() -> row.set(0, -7)).hasMessageContaining("illegal");
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void valuesMustBeFinite(double value) {
        for (int action : new int[] {0, 1}) {
            Row row = row(LegalActions.ALL, Problem.Ties.RANDOM, 1, 0);
            assertThatThrownBy(() -> row.set(action, value))
                    .hasMessage("the value of 'a%d' in state 0 is %s", action, value);
        }
        assertThatThrownBy(() -> row(LegalActions.ALL, Problem.Ties.RANDOM, 0, value))
                .isInstanceOf(ArithmeticException.class);
    }

    /** A resumed run loads its rows afresh, so the shortcuts of {@code set} must leave no trace. */
    @ParameterizedTest
    @EnumSource(Problem.Ties.class)
    void aWrittenRowActsLikeAFreshOne(Problem.Ties ties) {
        var random = new Rng(1);
        for (int trial = 0; trial < 300; trial++) {
            int illegal = random.nextInt(8);
            LegalActions legal = (state, action) -> action != illegal;
            double[] values = new double[5];
            Row row = row(legal, ties, values);
            for (int write = 0; write < 60; write++) {
                int action = row.anyAction(random);
                values[action] = random.nextInt(5) - 2;
                row.set(action, values[action]);
                Row fresh = row(legal, ties, values);
                assertThat(row.max())
                        .isEqualTo(IntStream.range(0, 5)
                                .filter(a -> a != illegal)
                                .mapToDouble(a -> values[a])
                                .max()
                                .orElseThrow());
                assertThat(chances(row)).isEqualTo(chances(fresh));
                assertThat(row.bestAction(new Rng(write))).isEqualTo(fresh.bestAction(new Rng(write)));
                assertThat(row.anyAction(new Rng(write))).isEqualTo(fresh.anyAction(new Rng(write)));
            }
        }
    }
}
