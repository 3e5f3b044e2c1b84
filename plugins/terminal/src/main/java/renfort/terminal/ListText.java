package renfort.terminal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.kit.PlainText;
import renfort.api.scene.Graph;
import renfort.api.scene.Sheet;

/** Sheets and graphs as aligned lines. */
final class ListText {
    private ListText() {}

    static List<String> lines(Sheet sheet, Ink ink) {
        List<String> lines = aligned(sheet.rows());
        return IntStream.range(0, lines.size())
                .mapToObj(i -> i == 0 ? ink.faint(lines.get(i)) : lines.get(i))
                .toList();
    }

    /** Each node, then where its arrows lead. */
    static List<String> lines(Graph graph, Ink ink) {
        Map<Integer, String> arrows = graph.edges().stream()
                .collect(Collectors.groupingBy(
                        Graph.Edge::from,
                        Collectors.mapping(
                                edge -> graph.nodes().get(edge.to()).name() + " (" + edge.label() + ")",
                                Collectors.joining(", "))));
        return aligned(IntStream.range(0, graph.nodes().size())
                .mapToObj(node -> Stream.of(
                                graph.nodes().get(node).name(),
                                graph.nodes().get(node).note(),
                                !arrows.containsKey(node) ? "" : (ink.unicode() ? "→  " : "->  ") + arrows.get(node))
                        .filter(cell -> !cell.isEmpty())
                        .toList())
                .toList());
    }

    private static List<String> aligned(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(i -> widths.merge(i, row.get(i).length(), Math::max)));
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> "  " + PlainText.of(row.get(i))
                                + " "
                                        .repeat(widths.getOrDefault(i, 0)
                                                - row.get(i).length()))
                        .collect(Collectors.joining())
                        .stripTrailing())
                .toList();
    }
}
