package renfort.api.scene;

import java.util.List;

/** Named nodes joined by labelled arrows. */
public record Graph(String title, List<Node> nodes, List<Edge> edges) implements Scene {
    public Graph {
        nodes = List.copyOf(nodes);
        edges = List.copyOf(edges);
    }

    /**
     * A circle with a name in it.
     *
     * @param note a number or a word to write under the name; may be empty
     * @param colour a light background, as {@code 0xRRGGBB}
     */
    public record Node(String name, String note, int colour) {
        public static Node of(String name) {
            return new Node(name, "", 0xe8f1f8);
        }
    }

    /** An arrow between two nodes, given by their indexes. */
    public record Edge(int from, int to, String label) {}
}
