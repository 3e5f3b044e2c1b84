package renfort.api.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Space;

class TablesTest {
    private static Problem problem(int states) {
        return new Problem(
                Space.of(Factor.numbered("s", states)), List.of("a", "b"), LegalActions.ALL, Problem.Ties.RANDOM);
    }

    /** The sizes reach each way of storing rows. */
    @ParameterizedTest
    @ValueSource(ints = {100, 500_000, Integer.MAX_VALUE})
    void tablesAgreeWithAMapAndSurviveSaving(int states) throws IOException {
        var q = new QTable(problem(states), (state, action) -> state % 7);
        var counts = new StateTable(problem(states).space(), 2);
        Map<Integer, Double> expected = new TreeMap<>();
        var random = new Rng(0);
        for (int i = 0; i < 3000; i++) {
            int state = random.nextInt(states);
            double value = 10 + random.nextDouble();
            q.row(state).set(1, value);
            counts.set(state, 1, value);
            expected.put(state, value);
        }
        var bytes = new ByteArrayOutputStream();
        q.save(new DataOutputStream(bytes));
        counts.save(new DataOutputStream(bytes));

        var in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        var restoredQ = new QTable(problem(states), (state, action) -> state % 7);
        var restoredCounts = new StateTable(problem(states).space(), 2);
        restoredQ.restore(in);
        restoredCounts.restore(in);
        assertThat(Arrays.stream(restoredCounts.states())).containsExactlyElementsOf(expected.keySet());
        expected.forEach((state, value) -> {
            assertThat(restoredQ.max(state)).isEqualTo(value);
            assertThat(restoredQ.get(state, 0)).isEqualTo(state % 7);
            assertThat(restoredCounts.get(state, 1)).isEqualTo(value);
        });
    }

    @Test
    void readingARowChangesNothingThatIsSaved() throws IOException {
        var q = new QTable(problem(1_000_000_000), new InitialValues(-1, 1).draw(new Rng(0)));
        q.row(123_456_789);
        var bytes = new ByteArrayOutputStream();
        q.save(new DataOutputStream(bytes));
        assertThat(bytes.toByteArray()).containsExactly(0, 0, 0, 0);
    }

    @Test
    void initialValuesDoNotDependOnTheOrderOfVisits() {
        InitialValues uniform = InitialValues.PARAMETER.type().parse("uniform(2, 3)");
        var one = new QTable(problem(1_000_000_000), uniform.draw(new Rng(5)));
        var other = new QTable(problem(1_000_000_000), uniform.draw(new Rng(5)));
        other.row(8);
        assertThat(one.get(9, 1)).isEqualTo(other.get(9, 1)).isBetween(2.0, 3.0).isNotEqualTo(one.get(9, 0));
    }
}
