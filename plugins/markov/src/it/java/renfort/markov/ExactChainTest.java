package renfort.markov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static renfort.engine.fixtures.Fraction.ONE;
import static renfort.engine.fixtures.Fraction.ZERO;

import jakarta.json.JsonObject;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import renfort.api.Rng;
import renfort.engine.fixtures.Fraction;
import renfort.engine.fixtures.WithChains;

/** The command {@code chain} against exact fractions. */
class ExactChainTest extends WithChains {
    enum Shape {
        PLAIN,
        WEAKLY_LINKED,
        PERIODIC,
        REDUCIBLE
    }

    /** Each half drifts to its own end, which holds (odds − 1) / odds of that half's time. */
    private static String twoWells(int size, int odds) {
        var table = new StringBuilder("from,to,probability\n");
        for (int state = 0; state < size; state++) {
            int outwards = state < size / 2 ? -1 : 1;
            table.append(state + "," + Math.max(0, Math.min(size - 1, state + outwards)) + "," + odds + "\n");
            table.append(state + "," + (state - outwards) + ",1\n");
        }
        return table.toString();
    }

    @ParameterizedTest
    @CsvSource({"20, 99", "40, 9", "3000, 9"})
    void twoWellsShareTheTimeEqually(int size, int odds) {
        JsonObject found = chain(twoWells(size, odds), "weights=true");
        for (int end : new int[] {0, size - 1}) {
            assertThat(at(found, "/closedClasses/0/stationary/" + end))
                    .isCloseTo((odds - 1.0) / odds / 2, within(1e-12));
        }
    }

    @Test
    void aTimeBeyondADoubleIsNotCalledInfinite() {
        JsonObject found = chain(twoWells(1000, 9), "weights=true to=0");
        assertThat(at(found, "/hittingTime/1")).isGreaterThan(1);
        assertThat(at(found, "/hittingChance/999")).isEqualTo(1);
        assertThat(found.getJsonArray("warnings").getString(0)).contains("hittingTime", "finite, but too long");
    }

    @Test
    void aLongWalkEndsWhenItsThreadIsInterrupted() throws InterruptedException {
        var walk = new FutureTask<>(() -> chain("0.5 0.5\n0.5 0.5", "walk=1e9"));
        var thread = new Thread(walk);
        thread.start();
        while (thread.isAlive()
                && Arrays.stream(thread.getStackTrace())
                        .noneMatch(frame -> frame.getMethodName().equals("walk"))) {
            Thread.sleep(5);
        }
        thread.interrupt();
        assertThatThrownBy(walk::get).hasCauseInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @EnumSource(Shape.class)
    void randomChainsAreExact(Shape shape) {
        var random = new Rng(0);
        for (int trial = 0; trial < Integer.getInteger("trials", 60); trial++) {
            long[][] weights = weights(shape, random);
            int size = weights.length;
            var table = new StringBuilder("from,to,probability\n");
            var chances = new Fraction[size][size];
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) {
                    chances[i][j] =
                            Fraction.of(weights[i][j], Arrays.stream(weights[i]).sum());
                    table.append(weights[i][j] == 0 ? "" : i + "," + j + "," + weights[i][j] + "\n");
                }
            }
            int goal = random.nextInt(size);
            compare(chain(table.toString(), "weights=true to=" + goal), chances, goal);
        }
    }

    private static long[][] weights(Shape shape, Rng random) {
        int period = shape == Shape.PERIODIC ? 2 + random.nextInt(3) : 1;
        int size = period * (2 + random.nextInt(8 / period - 1));
        long[][] weights = new long[size][size];
        for (int i = 0; i < size; i++) {
            for (int edge = shape == Shape.REDUCIBLE ? random.nextInt(2) : 2; edge >= 0; edge--) {
                int j = (i + 1 + period * random.nextInt(size)) % size;
                boolean weak = shape != Shape.PLAIN && (j < size / 2) != (i < size / 2);
                weights[i][j] += (1 + random.nextInt(9))
                        * BigInteger.TEN
                                .pow(shape == Shape.PLAIN || weak ? 0 : 6 + random.nextInt(9))
                                .longValueExact();
            }
        }
        return weights;
    }

    private static void compare(JsonObject found, Fraction[][] chances, int goal) {
        int size = chances.length;
        boolean[][] leads = Fraction.leads(chances);
        IntPredicate recurrent = state -> Fraction.isRecurrent(leads, state);
        int[] firsts = IntStream.range(0, size)
                .filter(recurrent)
                .filter(state -> IntStream.range(0, state).noneMatch(other -> leads[state][other]))
                .toArray();
        assertThat(found.getJsonArray("closedClasses")).hasSize(firsts.length);
        for (int k = 0; k < firsts.length; k++) {
            int first = firsts[k];
            String path = "/closedClasses/" + k;
            assertThat(at(found, path + "/period")).isEqualTo(period(chances, first));
            compare(found, path + "/stationary", Fraction.stationary(chances, first), state -> leads[first][state]);
            compare(found, path + "/reachedFrom", reach(chances, state -> leads[first][state]), state -> true);
        }
        compare(found, "/absorptionTime", time(chances, recurrent, state -> true), recurrent.negate());

        Fraction[] reach = reach(chances, state -> state == goal);
        IntPredicate sure = state -> reach[state].equals(ONE);
        compare(found, "/hittingChance", reach, state -> true);
        compare(found, "/hittingTime", time(chances, state -> state == goal, sure), sure);
    }

    /** Even the least likely state is right to nine digits. Those not given must be absent or null. */
    private static void compare(JsonObject found, String path, Fraction[] truth, IntPredicate given) {
        JsonObject byState = found.getValue(path).asJsonObject();
        for (int state = 0; state < truth.length; state++) {
            if (given.test(state)) {
                assertThat(at(byState, "/" + state))
                        .as("%s/%d of %s", path, state, found)
                        .isCloseTo(truth[state].value(), withinPercentage(1e-7));
            } else {
                assertThat(!byState.containsKey("" + state) || byState.isNull("" + state))
                        .isTrue();
            }
        }
    }

    private static Fraction[] reach(Fraction[][] chances, IntPredicate goal) {
        boolean[][] leads = Fraction.leads(chances);
        IntPredicate open = i ->
                !goal.test(i) && IntStream.range(0, chances.length).filter(goal).anyMatch(j -> leads[i][j]);
        return Fraction.solve(
                chances.length, i -> goal.test(i) ? ONE : ZERO, (i, j) -> open.test(i) ? chances[i][j] : ZERO);
    }

    private static Fraction[] time(Fraction[][] chances, IntPredicate goal, IntPredicate sure) {
        IntPredicate open = sure.and(goal.negate());
        return Fraction.solve(
                chances.length, i -> open.test(i) ? ONE : ZERO, (i, j) -> open.test(i) ? chances[i][j] : ZERO);
    }

    /** The greatest common divisor of the steps at which a walk can be back. */
    private static int period(Fraction[][] chances, int state) {
        BigInteger period = BigInteger.ZERO;
        int[] now = {state};
        for (int steps = 1; steps <= 3 * chances.length; steps++) {
            int[] before = now;
            now = IntStream.range(0, chances.length)
                    .filter(j -> Arrays.stream(before).anyMatch(i -> chances[i][j].sign() > 0))
                    .toArray();
            period = Arrays.binarySearch(now, state) < 0 ? period : period.gcd(BigInteger.valueOf(steps));
        }
        return period.intValue();
    }
}
