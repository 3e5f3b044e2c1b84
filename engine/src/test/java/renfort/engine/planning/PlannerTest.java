package renfort.engine.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Space;

class PlannerTest {
    private static final int END = -1;

    /** One outcome. State 0 is the start. */
    private record Edge(int state, int action, double probability, int next, double reward) {}

    private static Edge sure(int state, int action, int next, double reward) {
        return new Edge(state, action, 1, next, reward);
    }

    private static Mdp mdp(List<Edge> edges) throws Unsolvable {
        Map<Long, List<Edge>> byPair =
                edges.stream().collect(Collectors.groupingBy(edge -> 100L * edge.state + edge.action));
        int states = 1 + edges.stream().mapToInt(Edge::state).max().orElseThrow();
        List<String> actions = IntStream.rangeClosed(
                        0, edges.stream().mapToInt(Edge::action).max().orElseThrow())
                .mapToObj(i -> "a" + i)
                .toList();
        var model = new Model() {
            @Override
            public void starts(Starts starts) {
                starts.add(1, 0);
            }

            @Override
            public void outcomes(int state, int action, Outcomes outcomes) {
                byPair.get(100L * state + action)
                        .forEach(edge -> outcomes.add(
                                edge.probability,
                                Math.max(0, edge.next),
                                edge.reward,
                                edge.next == END ? Ending.success("end") : null));
            }
        };
        LegalActions legal = (state, action) -> byPair.containsKey(100L * state + action);
        return new Mdp(
                model,
                new Problem(Space.of(Factor.numbered("s", states)), actions, legal, Problem.Ties.RANDOM),
                1 << 20,
                () -> {});
    }

    private static Solution solve(Planner.Method method, double gamma, Edge... edges) throws Unsolvable {
        return Planner.solve(mdp(List.of(edges)), gamma, method, () -> {});
    }

    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void stayingForNothingBeatsARewardThatCostsMoreLater(Planner.Method method) throws Unsolvable {
        Solution solution = solve(method, 1, sure(0, 0, 0, 0), sure(0, 1, 1, 1), sure(1, 0, END, -2));
        assertThat(solution.value(0)).isEqualTo(0);
        assertThat(solution.value(1)).isEqualTo(-2);
    }

    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void anInfiniteOptimumIsRefused(Planner.Method method) {
        assertThatThrownBy(() -> solve(method, 1, sure(0, 0, 1, 3), sure(1, 0, 0, -2), sure(0, 1, END, 5)))
                .hasMessageContaining("collect rewards for ever");
        assertThatThrownBy(() -> solve(method, 1, sure(0, 0, END, 0), sure(0, 1, 1, -9), sure(1, 0, 1, 1)))
                .hasMessageContaining("collect rewards for ever");
        assertThatThrownBy(() ->
                        solve(method, 1, new Edge(0, 0, 0.5, END, 0), new Edge(0, 0, 0.5, 1, 0), sure(1, 0, 1, -1)))
                .hasMessageContaining("no policy is sure to end");
    }

    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void aTrapThatCanBeAvoidedIsAvoided(Planner.Method method) throws Unsolvable {
        Solution solution = solve(method, 1, sure(0, 0, 1, 5), sure(0, 1, END, -3), sure(1, 0, 1, -1));
        assertThat(solution.startValue()).isEqualTo(-3);
        assertThat(solution.value(1)).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void discountsNearOneAreExact(Planner.Method method) throws Unsolvable {
        double gamma = 0.9999999;
        Solution solution = solve(method, gamma, sure(0, 0, 1, 1), sure(1, 0, 0, 0), sure(0, 1, END, 1000));
        assertThat(solution.startValue()).isCloseTo(1 / ((1 - gamma) * (1 + gamma)), withinPercentage(1e-7));
    }

    @ParameterizedTest
    @EnumSource(Planner.Method.class)
    void theGamblerMatchesTheBook(Planner.Method method) throws Unsolvable {
        List<Edge> edges = new ArrayList<>();
        for (int capital = 1; capital < 100; capital++) {
            edges.add(new Edge(0, 0, 1.0 / 99, capital, 0));
            for (int stake = 1; stake <= Math.min(capital, 100 - capital); stake++) {
                boolean wins = capital + stake == 100;
                edges.add(new Edge(capital, stake, 0.4, wins ? END : capital + stake, wins ? 1 : 0));
                edges.add(new Edge(capital, stake, 0.6, capital == stake ? END : capital - stake, 0));
            }
        }
        Solution solution = Planner.solve(mdp(edges), 1, method, () -> {});
        assertThat(new double[] {solution.value(25), solution.value(50), solution.value(75)})
                .containsExactly(new double[] {0.16, 0.4, 0.64}, within(1e-12));
    }

    /** A fair walk from the middle of a line of n cells takes (n / 2)² steps to leave it. */
    @Test
    void aLongRandomWalkIsExact() throws Unsolvable {
        List<Edge> edges = new ArrayList<>(List.of(sure(0, 0, 10_000, 0)));
        for (int cell = 1; cell < 20_000; cell++) {
            edges.add(new Edge(cell, 0, 0.5, cell == 1 ? END : cell - 1, -1));
            edges.add(new Edge(cell, 0, 0.5, cell == 19_999 ? END : cell + 1, -1));
        }
        assertThat(Planner.solve(mdp(edges), 1, Planner.Method.POLICY_ITERATION, () -> {})
                        .startValue())
                .isCloseTo(-1e8, withinPercentage(1e-8));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.9, 0.999, 1})
    void bothMethodsFindTheBestOfAllPolicies(double gamma) throws Unsolvable {
        var random = new Rng(0);
        for (int trial = 0; trial < 150; trial++) {
            List<Edge> edges = new ArrayList<>();
            for (int pair = 0; pair < 8; pair++) {
                for (int outcome = 0; outcome < 2; outcome++) {
                    int next = pair == 2 * outcome + 1 || pair == 7 || pair == 5 ? END : random.nextInt(4);
                    edges.add(new Edge(
                            pair / 2, pair % 2, 0.5, next, next == END ? random.nextInt(9) - 4 : -random.nextInt(2)));
                }
            }
            double best = IntStream.range(0, 16)
                    .mapToDouble(policy -> sumOfRewards(edges, policy, gamma))
                    .max()
                    .orElseThrow();
            for (Planner.Method method : Planner.Method.values()) {
                assertThat(Planner.solve(mdp(edges), gamma, method, () -> {}).startValue())
                        .isCloseTo(best, within(1e-9));
            }
        }
    }

    /** Follows a policy, given as one bit a state, for so long that the rest cannot matter. */
    private static double sumOfRewards(List<Edge> edges, int policy, double gamma) {
        double[] values = new double[4];
        for (int horizon = 0; horizon < 3000; horizon++) {
            double[] longer = new double[4];
            for (Edge edge : edges) {
                if (edge.action == ((policy >> edge.state) & 1)) {
                    longer[edge.state] +=
                            edge.probability * (edge.reward + (edge.next == END ? 0 : gamma * values[edge.next]));
                }
            }
            values = longer;
        }
        return values[0];
    }

    @Test
    void aFaultyModelIsNamed() {
        assertThatThrownBy(() -> mdp(List.of(new Edge(0, 0, 0.7, END, 0))))
                .hasMessageContaining("'a0' in state 0 add up to 0.7");
        assertThatThrownBy(() -> mdp(List.of(sure(0, 0, 1, 0), sure(2, 0, END, 0))))
                .hasMessageContaining("state 1 has no legal action");
    }
}
