package renfort.api.scene;

import java.util.List;

/** Named nodes joined by labelled arrows. */
public record Graph(String title, List<String> nodes, List<Edge> edges) implements Scene {
    public Graph {
        nodes = List.copyOf(nodes);
        edges = List.copyOf(edges);
    }

    /** An arrow between two nodes, given by their indexes. */
    public record Edge(int from, int to, String label) {}
}
