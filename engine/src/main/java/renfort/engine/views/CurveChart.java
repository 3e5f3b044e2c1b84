package renfort.engine.views;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.scene.Chart;
import renfort.api.setting.Spelling;
import renfort.engine.results.Curve;
import renfort.engine.results.NumberTable;
import renfort.engine.statistics.Sample;

/** Draws one column of some seeds' curves: their mean, with a band of one standard error. */
public final class CurveChart {
    /** What runs along the chart. */
    public enum Along {
        EPISODE,
        STEP
    }

    private CurveChart() {}

    /** The columns that can be drawn. */
    public static List<String> measures(List<NumberTable> curves) {
        return Curve.columns(curves).stream()
                .filter(column -> !column.equals(Curve.EPISODE) && !column.equals(Curve.STEP))
                .toList();
    }

    /** Whether a measure, or an ending, is among them. */
    public static boolean has(List<NumberTable> curves, String measure) {
        return measures(curves).contains(measure) || measures(curves).contains(Curve.ENDING + measure);
    }

    /** The return, unless it never changes, as when every episode reaches the goal: then the length tells more. */
    public static String telling(List<NumberTable> curves) {
        DoubleSummaryStatistics returns = curves.stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.column(Curve.RETURN)))
                .summaryStatistics();
        return returns.getMin() == returns.getMax() ? Curve.LENGTH : Curve.RETURN;
    }

    /** Empty if no episode has ended. The chart stops where the shortest curve does, so every point has every seed. */
    public static Optional<Chart> of(List<NumberTable> all, String measure, Along along, int mostPoints) {
        List<NumberTable> curves =
                all.stream().filter(curve -> !curve.rows().isEmpty()).toList();
        if (curves.isEmpty()) {
            return Optional.empty();
        }
        List<String> known = measures(curves);
        String column = known.contains(measure) ? measure : Curve.ENDING + measure;
        if (!known.contains(column)) {
            throw Spelling.unknown("measure", measure, known);
        }
        String x = along == Along.STEP ? Curve.STEP : Curve.EPISODE;
        double extent = curves.stream()
                .mapToDouble(curve -> curve.column(x)[curve.rows().size() - 1])
                .min()
                .orElseThrow();
        double[] edges = new double[(int) Math.min(mostPoints, extent) + 1];
        Arrays.setAll(edges, i -> Math.floor(extent * i / (edges.length - 1)));
        List<double[]> means = curves.stream()
                .map(curve -> resample(curve.column(x), curve.column(column), edges))
                .toList();
        List<Chart.Point> points = IntStream.range(0, edges.length - 1)
                .mapToObj(i -> point(
                        edges[i + 1],
                        means.stream().mapToDouble(seed -> seed[i]).toArray()))
                .toList();

        Chart.Axis y = axis(column, points);
        boolean clipped = points.stream().anyMatch(point -> point.y() < y.min() || point.y() > y.max());
        String title = heading(column)
                + (curves.size() > 1 ? ", mean and standard error of " + curves.size() + " seeds" : "")
                + (clipped ? " (the start is off the scale)" : "");
        return Optional.of(Chart.of(title, new Chart.Axis(x, 0, extent), y, points));
    }

    private static String heading(String column) {
        if (column.startsWith(Curve.ENDING)) {
            return "Share of episodes ending in " + column.substring(Curve.ENDING.length());
        }
        return switch (column) {
            case Curve.RETURN -> "Return per episode";
            case Curve.LENGTH -> "Steps per episode";
            case Curve.ERROR -> "RMS error of the values";
            default -> column + " per episode";
        };
    }

    private static Chart.Point point(double x, double[] seeds) {
        Sample sample = Sample.of(seeds);
        double error = seeds.length > 1 ? sample.standardError() : 0;
        return new Chart.Point(x, sample.mean(), sample.mean() - error, sample.mean() + error);
    }

    /** Averages bins, given by where each ends, over the spans between edges. */
    private static double[] resample(double[] ends, double[] values, double[] edges) {
        double[] means = new double[edges.length - 1];
        int bin = 0;
        for (int i = 0; i < means.length; i++) {
            for (double at = edges[i]; at < edges[i + 1]; ) {
                while (ends[bin] <= at) {
                    bin++;
                }
                double until = Math.min(ends[bin], edges[i + 1]);
                means[i] += values[bin] * (until - at);
                at = until;
            }
            means[i] /= edges[i + 1] - edges[i];
        }
        return means;
    }

    /** The first episodes are often so bad that they would flatten the rest; those are left off the scale. */
    private static Chart.Axis axis(String label, List<Chart.Point> points) {
        DoubleSummaryStatistics whole = range(points);
        DoubleSummaryStatistics later = range(points.subList(points.size() / 20, points.size()));
        double spread = later.getMax() - later.getMin();
        boolean dwarfed = spread > 0 && whole.getMax() - whole.getMin() > 4 * spread;
        double min = dwarfed ? Math.max(whole.getMin(), later.getMin() - spread) : whole.getMin();
        double max = dwarfed ? Math.min(whole.getMax(), later.getMax() + spread) : whole.getMax();
        double margin = max - min > 1e-9 * Math.abs(max) ? 0 : Math.max(1, Math.abs(max) / 10);
        return new Chart.Axis(label, min - margin, max + margin);
    }

    private static DoubleSummaryStatistics range(List<Chart.Point> points) {
        return points.stream()
                .flatMapToDouble(point -> DoubleStream.of(point.low(), point.high()))
                .summaryStatistics();
    }
}
