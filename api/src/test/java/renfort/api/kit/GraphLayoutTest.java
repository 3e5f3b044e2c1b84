package renfort.api.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.scene.Graph;

class GraphLayoutTest {
    /** In the best drawing of a square lattice, neighbours are one unit apart and no two nodes are nearer. */
    @Test
    void aLargeGraphIsLaidOutWithItsNeighboursSideBySide() {
        int side = 6;
        List<Graph.Edge> edges = new ArrayList<>();
        for (int node = 0; node < side * side; node++) {
            if (node % side > 0) {
                edges.add(new Graph.Edge(node - 1, node, ""));
            }
            if (node >= side) {
                edges.add(new Graph.Edge(node - side, node, ""));
            }
        }
        List<Graph.Node> nodes = IntStream.range(0, side * side)
                .mapToObj(node -> Graph.Node.of("n" + node))
                .toList();
        var layout = new GraphLayout(new Graph("", nodes, edges));
        for (int one = 0; one < nodes.size(); one++) {
            for (int other = one + 1; other < nodes.size(); other++) {
                double distance = Math.hypot(layout.x[one] - layout.x[other], layout.y[one] - layout.y[other]);
                assertThat(distance).isBetween(0.8, edges.contains(new Graph.Edge(one, other, "")) ? 1.5 : 2.0 * side);
            }
        }
    }
}
