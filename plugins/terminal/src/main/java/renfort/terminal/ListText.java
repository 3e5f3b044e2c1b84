package renfort.terminal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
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
        if (!lines.isEmpty()) {
            lines.set(0, ink.faint(lines.get(0)));
        }
        return lines;
    }

    /** Each node, then where its arrows lead. */
    static List<String> lines(Graph graph, Ink ink) {
        Map<Integer, StringJoiner> arrows = new HashMap<>();
        for (Graph.Edge edge : graph.edges()) {
            arrows.computeIfAbsent(edge.from(), from -> new StringJoiner(", ", ink.unicode() ? "→  " : "->  ", ""))
                    .add(graph.nodes().get(edge.to()).name() + " (" + edge.label() + ")");
        }
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < graph.nodes().size(); i++) {
            Graph.Node node = graph.nodes().get(i);
            Stream<String> cells = Stream.of(node.name(), node.note(), Objects.toString(arrows.get(i), ""));
            rows.add(cells.filter(cell -> !cell.isEmpty()).toList());
        }
        return aligned(rows);
    }

    private static List<String> aligned(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(i -> widths.merge(i, row.get(i).length(), Math::max)));
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                int gap = widths.getOrDefault(i, 0) - row.get(i).length();
                line.append("  ").append(PlainText.of(row.get(i))).append(" ".repeat(gap));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
