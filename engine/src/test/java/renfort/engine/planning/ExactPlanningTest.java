package renfort.engine.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static renfort.engine.fixtures.Fraction.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Model;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Space;
import renfort.engine.fixtures.Fraction;

/** Optimal and greedy values against exact fractions, which try every policy. */
class ExactPlanningTest {
    private static final int END = -1;

    enum Rewards {
        AT_THE_END,
        COSTS,
        MIXED
    }

    private record Outcome(long weight, int next, int reward) {}

    /** Two actions in each state: choice 2 s + a. State 0 is the start. */
    private record World(List<List<Outcome>> choices) implements Model {
        int size() {
            return choices.size() / 2;
        }

        long total(int choice) {
            return choices.get(choice).stream().mapToLong(Outcome::weight).sum();
        }

        @Override
        public void starts(Starts starts) {
            starts.add(1, 0);
        }

        @Override
        public void outcomes(int state, int action, Outcomes outcomes) {
            for (Outcome outcome : choices.get(2 * state + action)) {
                outcomes.add(
                        (double) outcome.weight / (double) total(2 * state + action),
                        Math.max(0, outcome.next),
                        outcome.reward,
                        outcome.next == END ? Ending.neutral("end") : null);
            }
        }

        Problem problem() {
            return new Problem(
                    Space.of(Factor.numbered("s", size())), List.of("a", "b"), (s, a) -> true, Problem.Ties.RANDOM);
        }

        Solution solve(double gamma, Planner.Method method) throws Unsolvable {
            return Planner.solve(new Mdp(this, problem(), 1 << 20, () -> {}), gamma, method, () -> {});
        }
    }

    /**
     * A policy's worth in one state.
     *
     * @param value NaN if rewards may go on for ever
     * @param size the value if all rewards were positive, which is what rounding is measured against
     * @param pays whether a loop that gains may follow
     */
    private record Worth(double value, double size, boolean pays) {}

    /** Each state's bits say which actions it takes, equally often. */
    private static Worth[] worth(World world, int[] policy, double gamma) {
        int size = world.size();
        // The end is one more state, which stays and pays nothing.
        var chances = new Fraction[size + 1][size + 1];
        var paid = new Fraction[size + 1];
        var moved = new Fraction[size + 1];
        Arrays.stream(chances).forEach(row -> Arrays.fill(row, ZERO));
        Arrays.fill(paid, ZERO);
        Arrays.fill(moved, ZERO);
        for (int choice = 0; choice < 2 * size; choice++) {
            int state = choice / 2;
            for (Outcome outcome : world.choices.get(choice)) {
                Fraction chance = Fraction.of(
                        outcome.weight * ((policy[state] >> (choice % 2)) & 1),
                        world.total(choice) * Integer.bitCount(policy[state]));
                int next = outcome.next == END ? size : outcome.next;
                chances[state][next] = chances[state][next].plus(chance);
                paid[state] = paid[state].plus(chance.times(Fraction.of(outcome.reward, 1)));
                moved[state] = moved[state].plus(chance.times(Fraction.of(Math.abs(outcome.reward), 1)));
            }
        }
        boolean[][] leads = Fraction.leads(chances);
        IntPredicate loops = state -> gamma == 1 && state < size && Fraction.isRecurrent(leads, state);
        Fraction discount = Fraction.exactly(gamma);
        List<Fraction[]> sums = List.of(paid, moved).stream()
                .map(b ->
                        Fraction.solve(size, i -> b[i], (i, j) -> loops.test(i) ? ZERO : discount.times(chances[i][j])))
                .toList();
        return IntStream.range(0, size)
                .mapToObj(state -> {
                    int[] endless = IntStream.range(0, size)
                            .filter(j -> leads[state][j] && loops.test(j) && paid[j].sign() != 0)
                            .toArray();
                    return new Worth(
                            endless.length > 0 ? Double.NaN : sums.get(0)[state].value(),
                            sums.get(1)[state].value(),
                            Arrays.stream(endless)
                                    .mapToObj(j -> Fraction.stationary(chances, j))
                                    .anyMatch(law -> Fraction.sum(size, i -> law[i].times(paid[i]))
                                                    .sign()
                                            > 0));
                })
                .toArray(Worth[]::new);
    }

    private static World random(Rewards rewards, boolean weak, Rng random) {
        int size = 2 + random.nextInt(3);
        List<List<Outcome>> choices = new ArrayList<>();
        for (int choice = 0; choice < 2 * size; choice++) {
            int each = switch (rewards) {
                case AT_THE_END -> 0;
                case COSTS -> -random.nextInt(3);
                case MIXED -> random.chance(0.5) ? 0 : random.nextInt(5) - 3;
            };
            List<Outcome> outcomes = new ArrayList<>();
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                int next = random.nextInt(size + 1) - 1;
                long scale = BigInteger.TEN
                        .pow(weak && count == 1 ? 5 + random.nextInt(11) : 0)
                        .longValueExact();
                outcomes.add(
                        new Outcome((1 + random.nextInt(5)) * scale, next, next == END ? random.nextInt(9) - 2 : each));
            }
            choices.add(outcomes);
        }
        return new World(choices);
    }

    @ParameterizedTest
    @CsvSource({"0, true", "0.9, false", "0.995, true", "0.999999999999, true", "1, false", "1, true"})
    void randomProblemsAreExact(double gamma, boolean weak) throws Unsolvable {
        var random = new Rng(1);
        int trials = Integer.getInteger("trials", gamma == 1 ? 240 : 30);
        int solved = 0;
        for (int trial = 0; trial < trials; trial++) {
            solved += compare(random(Rewards.values()[trial % 3], weak, random), gamma, random) ? 1 : 0;
        }
        assertThat(solved).isGreaterThan(trials / 2);
    }

    private static boolean compare(World world, double gamma, Rng random) throws Unsolvable {
        var best = new Worth[world.size()];
        Arrays.fill(best, new Worth(Double.NEGATIVE_INFINITY, 0, false));
        boolean pays = false;
        for (int bits = 0; bits < 1 << world.size(); bits++) {
            int number = bits;
            int[] policy = IntStream.range(0, world.size())
                    .map(state -> 1 + ((number >> state) & 1))
                    .toArray();
            Worth[] worth = worth(world, policy, gamma);
            Arrays.setAll(best, state -> worth[state].value > best[state].value ? worth[state] : best[state]);
            pays |= worth[0].pays;
        }
        boolean finite = !pays && best[0].value > Double.NEGATIVE_INFINITY;
        for (Planner.Method method : Planner.Method.values()) {
            if (!finite) {
                assertThatThrownBy(() -> world.solve(gamma, method), "%s", world)
                        .hasMessageContaining("no finite optimum");
                continue;
            }
            Solution solution = world.solve(gamma, method);
            for (int state : solution.states()) {
                assertNear(solution.value(state), best[state], method + ", state " + state + " of " + world);
            }
            int[] greedy = IntStream.generate(() -> 1 + random.nextInt(3))
                    .limit(world.size())
                    .toArray();
            var row = new Row(world.problem());
            assertNear(
                    solution.greedyValue(
                            state -> row.load(state, new double[] {greedy[state] & 1, greedy[state] >> 1}), () -> {}),
                    worth(world, greedy, gamma)[0],
                    Arrays.toString(greedy) + " in " + world);
        }
        return finite;
    }

    private static void assertNear(double found, Worth truth, String what) {
        assertThat(found).as(what).isCloseTo(truth.value, within(1e-9 * truth.size + 1e-15));
    }

    /** Moving on costs 3 and then pays a trifle less. */
    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void restingBeatsRewardsThatNearlyCancel(Planner.Method method) throws Unsolvable {
        List<Outcome> last = List.of(new Outcome(1, END, 1), new Outcome(1_000_000_000_000L, END, 3));
        var world = new World(List.of(List.of(new Outcome(1, 1, -3)), List.of(new Outcome(1, 0, 0)), last, last));
        assertThat(world.solve(1, method).startValue()).isZero();
    }

    /** Quitting pays 1 anywhere. Each rung is passed once in 100 tries, or the climber falls; the top pays 2. */
    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void aSlipperyLadderIsWorthClimbingWithoutDiscount(Planner.Method method) throws Unsolvable {
        List<List<Outcome>> choices = new ArrayList<>();
        for (int rung = 0; rung < 30; rung++) {
            choices.add(List.of(new Outcome(1, END, 1)));
            choices.add(
                    List.of(new Outcome(99, 0, 0), rung < 29 ? new Outcome(1, rung + 1, 0) : new Outcome(1, END, 2)));
        }
        assertThat(new World(choices).solve(1, method).startValue()).isCloseTo(2, within(1e-12));
    }

    /** So many states that the choice must be made in doubles. */
    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void theBetterOfTwoLongWaitsIsFound(Planner.Method method) throws Unsolvable {
        int size = 5000;
        long wait = 100_000_000_000_000L;
        List<List<Outcome>> choices = new ArrayList<>();
        for (int choice = 0; choice < 2 * size; choice++) {
            int state = choice / 2;
            choices.add(List.of(
                    new Outcome(wait, state, 0), new Outcome(1, state + 1 < size ? state + 1 : END, 1 + choice % 2)));
        }
        assertThat(new World(choices).solve(1, method).startValue()).isCloseTo(2.0 * size, within(1e-6));
    }
}
