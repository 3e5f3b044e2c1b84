package renfort.graphics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.scene.Graph;

/** Nodes on a circle. Each arrow bends to its own side, so that two between the same nodes stay apart. */
final class GraphPicture {
    private static final double BEND = 0.14;

    private GraphPicture() {}

    static Svg of(Graph graph) {
        int count = graph.nodes().size();
        double node = Math.max(
                24,
                6 + 3.8 * graph.nodes().stream().mapToInt(String::length).max().orElse(0));
        double ring = count < 2 ? 0 : Math.max(4 * node, 0.75 * node * count);
        double centre = ring + node + 70;
        double[] angle = IntStream.range(0, count)
                .mapToDouble(i -> 2 * Math.PI * i / count - Math.PI / 2)
                .toArray();
        double[] x =
                Arrays.stream(angle).map(a -> centre + ring * StrictMath.cos(a)).toArray();
        double[] y =
                Arrays.stream(angle).map(a -> centre + ring * StrictMath.sin(a)).toArray();

        var svg = new Svg(2 * centre, 2 * centre);
        svg.add(
                "<marker id='head' viewBox='0 0 10 10' refX='10' refY='5' markerWidth='8' markerHeight='8' orient='auto'><path d='M0 0L10 5L0 10z' fill='%s'/></marker>",
                Svg.ACCENT);
        List<Runnable> labels = new ArrayList<>();
        for (Graph.Edge edge : graph.edges()) {
            int from = edge.from();
            int to = edge.to();
            double[] points =
                    from == to ? loop(x[from], y[from], angle[from], node) : arc(x[from], y[from], x[to], y[to], node);
            svg.add(
                    "<path d='M%s %sC%s %s %s %s %s %s' fill='none' stroke='%s' stroke-width='1.3' marker-end='url(#head)'/>",
                    points[0], points[1], points[2], points[3], points[4], points[5], points[6], points[7], Svg.ACCENT);
            double t = from == to ? 0.5 : 0.28;
            double labelX = bezier(points, 0, t);
            double labelY = bezier(points, 1, t);
            double half = 2.0 + 4 * edge.label().length();
            labels.add(() -> svg.add(
                            "<rect x='%s' y='%s' width='%s' height='16' fill='white'/>",
                            labelX - half, labelY - 8, 2 * half)
                    .text(labelX, labelY, "middle", Svg.INK, edge.label()));
        }
        labels.forEach(Runnable::run);
        for (int i = 0; i < count; i++) {
            svg.add(
                    "<circle cx='%s' cy='%s' r='%s' fill='#e8f1f8' stroke='%s' stroke-width='1.5'/>",
                    x[i], y[i], node, Svg.INK);
            svg.text(x[i], y[i], "middle", Svg.INK, graph.nodes().get(i));
        }
        return svg;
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

    private static double bezier(double[] points, int axis, double t) {
        double u = 1 - t;
        return u * u * u * points[axis]
                + 3 * u * u * t * points[2 + axis]
                + 3 * u * t * t * points[4 + axis]
                + t * t * t * points[6 + axis];
    }
}
