package renfort.api.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Rng;

/**
 * Chains too large for fractions. A walk on a graph stays at each node in proportion to the weight of its links, and
 * takes the inverse of that share to come back.
 */
class LinearSystemTest {
    private final List<Map<Integer, Double>> links = new ArrayList<>();
    private final Rng random = new Rng(0);

    private void link(int one, int other, double weight) {
        while (links.size() <= Math.max(one, other)) {
            links.add(new TreeMap<>());
        }
        links.get(one).merge(other, weight, Double::sum);
        links.get(other).merge(one, weight, Double::sum);
    }

    private double weight(int node) {
        return links.get(node).values().stream().mapToDouble(each -> each).sum();
    }

    /** The walk, which ends at a goal if that is a node. */
    private LinearSystem walk(int goal) {
        int[] first = new int[links.size() + 1];
        int[] movers = IntStream.range(0, links.size()).filter(i -> i != goal).toArray();
        for (int i = 0; i < links.size(); i++) {
            first[i + 1] = first[i] + (i == goal ? 0 : links.get(i).size());
        }
        return new LinearSystem(
                first,
                Arrays.stream(movers)
                        .flatMap(i -> links.get(i).keySet().stream().mapToInt(j -> j))
                        .toArray(),
                Arrays.stream(movers)
                        .boxed()
                        .flatMapToDouble(i -> links.get(i).values().stream().mapToDouble(each -> each / weight(i)))
                        .toArray(),
                () -> {});
    }

    private double[] stationary() {
        return walk(-1).stationary(IntStream.range(0, links.size()).toArray());
    }

    private double[] timeToFirst() {
        double[] steps = IntStream.range(0, links.size())
                .mapToDouble(i -> i == 0 ? 0 : 1)
                .toArray();
        return walk(0).solve(steps, Arrays.stream(steps).map(each -> 1 - each).toArray());
    }

    private void assertExact() {
        double total =
                IntStream.range(0, links.size()).mapToDouble(this::weight).sum();
        double[] law = stationary();
        assertThat(IntStream.range(0, law.length)
                        .mapToDouble(i -> Math.abs(law[i] * total / weight(i) - 1))
                        .max()
                        .orElseThrow())
                .isLessThan(1e-9);
        double[] time = timeToFirst();
        double back = links.get(0).entrySet().stream()
                .mapToDouble(link -> link.getValue() / weight(0) * (1 + time[link.getKey()]))
                .sum();
        assertThat(back * weight(0) / total).isCloseTo(1, within(1e-9));
    }

    /** No few nodes cut a random graph in two, so elimination would fill it. */
    private void twoTangles(int size, double bridge) {
        for (int[] part : new int[][] {{0, size / 3}, {size / 3, size - size / 3}}) {
            for (int i = 0; i < part[1]; i++) {
                link(part[0] + i, part[0] + (i + 1) % part[1], 1);
                for (int more = 0; more < 3; more++) {
                    link(part[0] + i, part[0] + random.nextInt(part[1]), random.nextDouble());
                }
            }
        }
        link(5, size - 1, bridge);
    }

    @Test
    void aWideGridWithAWeakSeam() {
        int side = 170;
        for (int cell = 0; cell < side * side; cell++) {
            if (cell % side < side - 1) {
                link(cell, cell + 1, cell % side == 50 ? 1e-30 : 1);
            }
            if (cell >= side) {
                link(cell, cell - side, 1);
            }
        }
        assertExact();
    }

    @Test
    void aBushyTreeWithAHub() {
        for (int node = 1; node < 20_000; node++) {
            link(node, node % 3 == 0 ? 0 : random.nextInt(node), StrictMath.pow(10, -20 * random.nextDouble()));
        }
        assertExact();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-8})
    void twoTanglesWithABridge(double bridge) {
        twoTangles(3000, bridge);
        assertExact();
    }

    @Test
    void whatCannotBeProvedIsRefused() {
        twoTangles(16_000, 1e-20);
        assertThatThrownBy(this::stationary).hasMessageContaining("too weakly linked");
    }

    /** x = 1 + 2 y and y = 1 + x / 4. */
    @Test
    void withoutLeaksARowMaySumAboveOne() {
        var system = new LinearSystem(new int[] {0, 1, 2}, new int[] {1, 0}, new double[] {2, 0.25}, () -> {});
        assertThat(system.solve(new double[] {1, 1}, null)).containsExactly(new double[] {6, 2.5}, within(1e-14));
    }
}
