package renfort.cbl;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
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
        List<Markings.Choice> choices =
                states.stream().flatMap(node -> node.choices.stream()).toList();
        Map<Markings.Node, String> names = new LinkedHashMap<>();
        states.forEach(node -> names.put(node, problem.space().name(node.state)));
        names.put(markings.success, "success");
        names.put(markings.failure, "failure");
        names.put(markings.end, "end");
        names.keySet()
                .removeIf(node ->
                        node.state < 0 && choices.stream().noneMatch(choice -> choice.successors.contains(node)));
        List<Markings.Node> drawn = List.copyOf(names.keySet());
        Map<List<Integer>, StringJoiner> labels = new LinkedHashMap<>();
        for (Markings.Choice choice : choices) {
            choice.successors.stream()
                    // Of an unsafe action, only the reason is drawn.
                    .filter(next -> names.containsKey(next) && (choice.marking() >= 0 || next.isUnsafe()))
                    .forEach(next -> labels.computeIfAbsent(
                                    List.of(drawn.indexOf(choice.from), drawn.indexOf(next)),
                                    pair -> new StringJoiner(", "))
                            .add(problem.actions().get(choice.action) + " " + signed(choice.marking())));
        }
        int all = markings.nodes().size();
        return new Graph(
                "Markings" + (all > MOST_STATES ? " of the first " + MOST_STATES + " of " + all + " states met" : ""),
                names.entrySet().stream()
                        .map(node -> new Graph.Node(
                                node.getValue(),
                                "M=" + signed(node.getKey().marking()),
                                colour(node.getKey().marking())))
                        .toList(),
                labels.entrySet().stream()
                        .map(edge -> new Graph.Edge(
                                edge.getKey().get(0),
                                edge.getKey().get(1),
                                edge.getValue().toString()))
                        .toList());
    }

    private static String signed(double marking) {
        return (marking > 0 ? "+" : "") + Numbers.round(marking, 3);
    }

    private static int colour(double marking) {
        return marking > 0 ? 0xbfe8d9 : marking < 0 ? 0xf6c9a8 : 0xeeeeee;
    }
}
