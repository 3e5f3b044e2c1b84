package renfort.cbl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Space;

class MarkingsTest {
    private static Markings markings(int states, int actions) {
        return new Markings(new Problem(
                Space.of(Factor.numbered("s", states)),
                IntStream.range(0, actions).mapToObj(action -> "a" + action).toList(),
                LegalActions.ALL,
                Problem.Ties.FIRST));
    }

    @Test
    void aPositiveMarkingShrinksWithTheWorstCaseDistance() {
        Markings graph = markings(3, 1);
        graph.link(graph.node(0), 0, graph.node(1));
        graph.link(graph.node(1), 0, graph.node(2));
        graph.link(graph.node(2), 0, graph.success);
        graph.link(graph.node(0), 0, graph.success);
        assertThat(graph.nodes()).extracting(Markings.Node::marking).containsExactly(0.99 * 0.99, 0.99, 1.0);
    }

    @Test
    void aCycleCannotKeepItselfPositive() {
        Markings graph = markings(3, 2);
        graph.link(graph.node(0), 0, graph.node(1));
        graph.link(graph.node(1), 0, graph.node(0));
        graph.link(graph.node(1), 1, graph.success);
        graph.link(graph.node(1), 1, graph.node(2));
        assertThat(graph.nodes()).extracting(Markings.Node::marking).containsOnly(0.0);
    }

    @Test
    void propagationEqualsWorkingAllOutAgainAfterEveryEdge() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            var random = new Rng(seed);
            int states = 2 + random.nextInt(14);
            Markings graph = markings(states, 3);
            for (int edge = 0; edge < 5 * states; edge++) {
                int next = random.chance(0.2) ? -1 - random.nextInt(3) : random.nextInt(states);
                graph.link(graph.node(random.nextInt(states)), random.nextInt(3), graph.node(next));
                assertIsTheFixedPointGrownFromTheTerminals(graph);
            }
            var bytes = new ByteArrayOutputStream();
            graph.save(new DataOutputStream(bytes));
            Markings restored = markings(states, 3);
            restored.restore(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
            assertThat(restored.nodes()).hasSameSizeAs(graph.nodes());
            assertIsTheFixedPointGrownFromTheTerminals(restored);
        }
    }

    /** Iterates the two equations from 0, with no cleverness. */
    private static void assertIsTheFixedPointGrownFromTheTerminals(Markings graph) {
        Map<Markings.Node, Double> passed = new HashMap<>(Map.of(graph.success, 1.0, graph.failure, -1.0));
        ToDoubleFunction<Markings.Choice> worst = choice -> choice.successors.stream()
                .mapToDouble(next -> passed.getOrDefault(next, 0.0))
                .min()
                .orElse(0);
        ToDoubleFunction<Markings.Node> best =
                node -> node.choices.stream().mapToDouble(worst).max().orElseThrow();
        for (int round = 0; round <= graph.nodes().size(); round++) {
            graph.nodes()
                    .forEach(node -> passed.put(
                            node, Math.min(best.applyAsDouble(node), Math.abs(0.99 * best.applyAsDouble(node)))));
        }
        for (Markings.Node node : graph.nodes()) {
            assertThat(node.marking()).isCloseTo(best.applyAsDouble(node), within(1e-12));
            node.choices.forEach(
                    choice -> assertThat(choice.marking()).isCloseTo(worst.applyAsDouble(choice), within(1e-12)));
        }
    }
}
