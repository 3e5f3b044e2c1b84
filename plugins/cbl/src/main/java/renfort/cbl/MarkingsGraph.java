package renfort.cbl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import renfort.api.Problem;
import renfort.api.scene.Graph;
import renfort.api.setting.Numbers;

/** The markings as a scene: states green, grey or red, and an arrow for the actions that join two of them. */
final class MarkingsGraph {
    private static final int MOST_STATES = 500;

    private MarkingsGraph() {}

    static Graph of(Markings markings, Problem problem) {
        List<Markings.Node> states = markings.nodes().stream()
                .limit(MOST_STATES)
                .sorted(Comparator.comparingInt(node -> node.state))
                .toList();
        Map<Markings.Node, String> names = new LinkedHashMap<>();
        states.forEach(node -> names.put(node, problem.space().name(node.state)));
        names.put(markings.success, "success");
        names.put(markings.failure, "failure");
        names.put(markings.end, "end");
        names.keySet().removeIf(node -> node.state < 0 && !leadTo(states, node));
        List<Markings.Node> drawn = List.copyOf(names.keySet());
        List<Graph.Node> nodes = new ArrayList<>();
        List<Graph.Edge> edges = new ArrayList<>();
        names.forEach((node, name) -> {
            nodes.add(new Graph.Node(name, "M=" + signed(node.marking()), colour(node.marking())));
            labels(node, problem).forEach((next, label) -> {
                if (names.containsKey(next)) {
                    edges.add(new Graph.Edge(drawn.indexOf(node), drawn.indexOf(next), label));
                }
            });
        });
        int all = markings.nodes().size();
        String part = all > MOST_STATES ? " of the first " + MOST_STATES + " of " + all + " states met" : "";
        return new Graph("Markings" + part, nodes, edges);
    }

    private static boolean leadTo(List<Markings.Node> states, Markings.Node next) {
        return states.stream()
                .flatMap(node -> node.choices.stream())
                .anyMatch(choice -> choice.successors.contains(next));
    }

    /** The actions that lead to each successor. Of an unsafe action, only the reason is drawn. */
    private static Map<Markings.Node, String> labels(Markings.Node from, Problem problem) {
        Map<Markings.Node, String> labels = new LinkedHashMap<>();
        for (Markings.Choice choice : from.choices) {
            String label = problem.actions().get(choice.action) + " " + signed(choice.marking());
            choice.successors.stream()
                    .filter(next -> choice.marking() >= 0 || next.isUnsafe())
                    .forEach(next -> labels.merge(next, label, (earlier, later) -> earlier + ", " + later));
        }
        return labels;
    }

    private static String signed(double marking) {
        return (marking > 0 ? "+" : "") + Numbers.round(marking, 3);
    }

    private static int colour(double marking) {
        return marking > 0 ? 0xbfe8d9 : marking < 0 ? 0xf6c9a8 : 0xeeeeee;
    }
}
