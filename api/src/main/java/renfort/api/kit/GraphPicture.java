package renfort.api.kit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.scene.Graph;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** Nodes on a circle. Each arrow bends to its own side, so that two between the same nodes stay apart. */
final class GraphPicture {
    private static final double BEND = 0.14;

    private GraphPicture() {}

    static Picture of(Graph graph) {
        int count = graph.nodes().size();
        double node = Math.max(
                24,
                6 + 4.2 * graph.nodes().stream().mapToInt(String::length).max().orElse(0));
        double ring = count < 2 ? 0 : Math.max(4 * node, 0.75 * node * count);
        double centre = ring + node + 70;
        double[] angle = IntStream.range(0, count)
                .mapToDouble(i -> 2 * Math.PI * i / count - Math.PI / 2)
                .toArray();
        double[] x =
                Arrays.stream(angle).map(a -> centre + ring * StrictMath.cos(a)).toArray();
        double[] y =
                Arrays.stream(angle).map(a -> centre + ring * StrictMath.sin(a)).toArray();

        List<Mark> marks = new ArrayList<>();
        List<Mark> labels = new ArrayList<>();
        for (Graph.Edge edge : graph.edges()) {
            int from = edge.from();
            int to = edge.to();
            double[] points =
                    from == to ? loop(x[from], y[from], angle[from], node) : arc(x[from], y[from], x[to], y[to], node);
            marks.add(new Mark.Line(
                    IntStream.rangeClosed(0, 24)
                            .mapToObj(i -> bezier(points, i / 24.0))
                            .toList(),
                    1.3,
                    Pictures.ACCENT));
            marks.add(Pictures.head(points[4], points[5], points[6], points[7], 11, Pictures.ACCENT));
            Mark.Point at = bezier(points, from == to ? 0.5 : 0.28);
            double half = 2 + StrokeFont.width(edge.label(), Pictures.TEXT) / 2;
            labels.addAll(List.of(
                    Mark.box(at.x() - half, at.y() - 8, 2 * half, 16, Pictures.PAPER),
                    Pictures.label(edge.label(), at.x(), at.y(), 0.5)));
        }
        marks.addAll(labels);
        for (int i = 0; i < count; i++) {
            marks.addAll(List.of(
                    Mark.disc(x[i], y[i], node, Pictures.INK),
                    Mark.disc(x[i], y[i], node - 1.5, 0xe8f1f8),
                    Pictures.label(graph.nodes().get(i), x[i], y[i], 0.5)));
        }
        return Picture.of(2 * centre, 2 * centre, marks);
    }

    /** The four points of a cubic curve from one node's rim to another's. */
    private static double[] arc(double x0, double y0, double x1, double y1, double radius) {
        double bendX = (x0 + x1) / 2 + BEND * (y1 - y0);
        double bendY = (y0 + y1) / 2 - BEND * (x1 - x0);
        double share = radius / StrictMath.hypot(bendX - x0, bendY - y0);
        return new double[] {
            x0 + share * (bendX - x0),
            y0 + share * (bendY - y0),
            bendX,
            bendY,
            bendX,
            bendY,
            x1 + share * (bendX - x1),
            y1 + share * (bendY - y1)
        };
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
