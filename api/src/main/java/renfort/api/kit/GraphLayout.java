package renfort.api.kit;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.scene.Graph;

/** Places a graph's nodes, with neighbours about one unit apart. */
final class GraphLayout {
    static final int MOST_ON_A_RING = 7;
    private static final int MOST_SPREAD = 600;
    private static final int ROUNDS = 300;

    final double[] x;
    final double[] y;

    GraphLayout(Graph graph) {
        int count = graph.nodes().size();
        double radius = count < 2 ? 0 : 0.5 / StrictMath.sin(Math.PI / count);
        x = new double[count];
        y = new double[count];
        Arrays.setAll(x, i -> radius * StrictMath.sin(2 * Math.PI * i / count));
        Arrays.setAll(y, i -> -radius * StrictMath.cos(2 * Math.PI * i / count));
        if (count > MOST_ON_A_RING && count <= MOST_SPREAD) {
            spread(hops(graph));
        }
    }

    /** Stress majorisation (Gansner, Koren and North, 2004): distances on paper approach those in the graph. */
    private void spread(int[][] hops) {
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < x.length; i++) {
                double sumX = 0;
                double sumY = 0;
                double weights = 0;
                for (int j = 0; j < x.length; j++) {
                    double dx = x[i] - x[j];
                    double dy = y[i] - y[j];
                    double apart = Math.sqrt(dx * dx + dy * dy);
                    if (apart > 0) {
                        // Equal weights first find the overall shape. Then near and overlapping nodes count most.
                        double weight = round < ROUNDS / 2 ? 1 : (apart < 0.8 ? 4.0 : 1.0) / (hops[i][j] * hops[i][j]);
                        sumX += weight * (x[j] + hops[i][j] * dx / apart);
                        sumY += weight * (y[j] + hops[i][j] * dy / apart);
                        weights += weight;
                    }
                }
                x[i] = sumX / weights;
                y[i] = sumY / weights;
            }
        }
    }

    /** The edges between each two nodes, whichever way they point. Separate parts lie a little beyond the farthest. */
    private static int[][] hops(Graph graph) {
        int count = graph.nodes().size();
        int[][] hops = new int[count][count];
        Stream.of(hops).forEach(row -> Arrays.fill(row, count));
        graph.edges().forEach(edge -> {
            hops[edge.from()][edge.to()] = 1;
            hops[edge.to()][edge.from()] = 1;
        });
        for (int via = 0; via < count; via++) {
            for (int[] row : hops) {
                for (int to = 0; to < count; to++) {
                    row[to] = Math.min(row[to], row[via] + hops[via][to]);
                }
            }
        }
        IntStream lengths = Stream.of(hops).flatMapToInt(Arrays::stream);
        int beyond = 1 + lengths.filter(length -> length < count).max().orElse(0);
        Stream.of(hops).forEach(row -> Arrays.setAll(row, to -> Math.min(row[to], beyond)));
        return hops;
    }
}
