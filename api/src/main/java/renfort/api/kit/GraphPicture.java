package renfort.api.kit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.scene.Graph;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** Nodes and arrows. Each arrow bends to its own side, so that two between the same nodes stay apart. */
final class GraphPicture {
    private static final double BEND = 0.14;

    private GraphPicture() {}

    static Picture of(Graph graph) {
        int count = graph.nodes().size();
        double node = Math.max(24, Pictures.largest(graph.nodes().stream(), GraphPicture::radius));
        double widestLabel = Pictures.widest(graph.edges().stream().flatMap(edge -> parts(edge).stream()));
        double unit = Math.max(4.5 * node, 2 * node + 1.6 * widestLabel);
        double margin = node + 110;
        var layout = new GraphLayout(graph);
        // A dense graph needs more room between its nodes for the labels.
        unit *= count > GraphLayout.MOST_ON_A_RING
                ? Math.sqrt(Math.max(1, graph.edges().size() / 2.0 / count))
                : 1;
        double[] x = scaled(layout.x, unit, margin);
        double[] y = scaled(layout.y, unit, margin);
        double width = margin + Arrays.stream(x).max().orElse(0);
        double height = margin + Arrays.stream(y).max().orElse(0);
        List<Mark> marks = new ArrayList<>();
        List<Mark> labels = new ArrayList<>();
        for (Graph.Edge edge : graph.edges()) {
            int from = edge.from();
            int to = edge.to();
            double[] points = from == to
                    ? loop(x[from], y[from], StrictMath.atan2(y[from] - height / 2, x[from] - width / 2), node)
                    : arc(x[from], y[from], x[to], y[to], node);
            Stream<Mark.Point> curve = IntStream.rangeClosed(0, 24).mapToObj(i -> bezier(points, i / 24.0));
            marks.add(new Mark.Line(curve.toList(), 1.3, Pictures.ACCENT));
            marks.add(Pictures.head(points[4], points[5], points[6], points[7], 11, Pictures.ACCENT));
            writeOnPaper(parts(edge), bezier(points, from == to ? 0.5 : 0.3), labels);
        }
        marks.addAll(labels);
        for (int i = 0; i < count; i++) {
            marks.add(Mark.disc(x[i], y[i], node, Pictures.INK));
            marks.add(Mark.disc(x[i], y[i], node - 1.5, graph.nodes().get(i).colour()));
            write(lines(graph.nodes().get(i)), x[i], y[i], marks);
        }
        return Picture.of(width, height, marks);
    }

    /** A factor a line, which keeps a node small, then its note. */
    private static List<String> lines(Graph.Node node) {
        return Stream.concat(Stream.of(node.name().split(" (?=[^ =]++=)", 6)), Stream.of(node.note()))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static List<String> parts(Graph.Edge edge) {
        return List.of(edge.label().split(", ", 6));
    }

    private static double radius(Graph.Node node) {
        List<String> lines = lines(node);
        return 6 + StrictMath.hypot(Pictures.widest(lines.stream()) / 2, 5.0 * lines.size());
    }

    private static void writeOnPaper(List<String> lines, Mark.Point at, List<Mark> marks) {
        double width = Pictures.widest(lines.stream());
        double height = 15.0 * lines.size();
        marks.add(Mark.box(at.x() - 2 - width / 2, at.y() - height / 2, 4 + width, height, Pictures.PAPER));
        write(lines, at.x(), at.y(), marks);
    }

    private static void write(List<String> lines, double x, double y, List<Mark> marks) {
        for (int line = 0; line < lines.size(); line++) {
            double middle = y + 15 * (line - (lines.size() - 1) / 2.0);
            marks.add(new Mark.Text(lines.get(line), x, middle, Pictures.TEXT, 0.5, Pictures.INK));
        }
    }

    private static double[] scaled(double[] places, double unit, double margin) {
        double least = Arrays.stream(places).min().orElse(0);
        return Arrays.stream(places)
                .map(place -> margin + unit * (place - least))
                .toArray();
    }

    /** The four points of a cubic curve from one node's rim to another's. */
    private static double[] arc(double x0, double y0, double x1, double y1, double radius) {
        double bendX = (x0 + x1) / 2 + BEND * (y1 - y0);
        double bendY = (y0 + y1) / 2 - BEND * (x1 - x0);
        double share = radius / StrictMath.hypot(bendX - x0, bendY - y0);
        double startX = x0 + share * (bendX - x0);
        double startY = y0 + share * (bendY - y0);
        double endX = x1 + share * (bendX - x1);
        double endY = y1 + share * (bendY - y1);
        return new double[] {startX, startY, bendX, bendY, bendX, bendY, endX, endY};
    }

    private static double[] loop(double x, double y, double outwards, double radius) {
        double[] turns = {-0.4, -0.55, 0.55, 0.4};
        double[] reach = {radius, radius + 65, radius + 65, radius};
        return IntStream.range(0, 8)
                .mapToDouble(i -> i % 2 == 0
                        ? x + reach[i / 2] * StrictMath.cos(outwards + turns[i / 2])
                        : y + reach[i / 2] * StrictMath.sin(outwards + turns[i / 2]))
                .toArray();
    }

    private static Mark.Point bezier(double[] points, double t) {
        return new Mark.Point(bezier(points, 0, t), bezier(points, 1, t));
    }

    private static double bezier(double[] points, int axis, double t) {
        double u = 1 - t;
        return u * u * u * points[axis]
                + 3 * u * u * t * points[2 + axis]
                + 3 * u * t * t * points[4 + axis]
                + t * t * t * points[6 + axis];
    }
}
