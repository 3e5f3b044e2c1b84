package renfort.engine.views;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.scene.Chart;
import renfort.api.setting.Range;
import renfort.api.setting.Spelling;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.NumberTable;
import renfort.engine.statistics.Interval;
import renfort.engine.statistics.Sample;

/** Draws one column of some seeds' curves: their mean, with a band. */
public final class CurveChart {
    /** What runs along the chart. Only stored runs have a budget to go by, whichever of the two that counts. */
    public enum Along {
        BUDGET,
        EPISODE,
        STEP
    }

    /** How wide the band around a mean is. */
    public enum Band {
        STANDARD_ERROR,
        CONFIDENCE
    }

    private CurveChart() {}

    /** The columns that can be drawn. */
    private static List<String> measures(List<NumberTable> curves) {
        return CurveColumns.columns(curves).stream()
                .filter(column -> !column.equals(CurveColumns.EPISODE) && !column.equals(CurveColumns.STEP))
                .toList();
    }

    /** Whether a measure, an ending or a figure of the learner's is among them. */
    public static boolean has(List<NumberTable> curves, String measure) {
        return column(measure, measures(curves)).isPresent();
    }

    /** The column that a measure, an ending or a figure of the learner's is. */
    public static String named(List<NumberTable> curves, String measure) {
        List<String> known = measures(curves);
        return column(measure, known)
                .orElseThrow(() -> Spelling.unknown(
                        "measure",
                        measure,
                        Stream.concat(known.stream(), CurveColumns.FURTHER.stream())
                                .distinct()
                                .toList()));
    }

    private static Optional<String> column(String measure, List<String> known) {
        return Stream.of(
                        measure, CurveColumns.ENDING + measure, CurveColumns.LEARNER + measure.toLowerCase(Locale.ROOT))
                .filter(known::contains)
                .findFirst();
    }

    /** The return, unless it never changes, as when every episode reaches the goal: then the length tells more. */
    public static String telling(List<NumberTable> curves) {
        DoubleSummaryStatistics returns = curves.stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.column(CurveColumns.RETURN)))
                .summaryStatistics();
        return returns.getMin() == returns.getMax() ? CurveColumns.LENGTH : CurveColumns.RETURN;
    }

    /** One set of seeds, with a band of one standard error. */
    public static Optional<Chart> of(List<NumberTable> curves, String measure, Along along, int mostPoints) {
        return of(
                Map.of("", curves), measure, along, Band.STANDARD_ERROR, new Sampling(mostPoints, FigureOptions.USUAL));
    }

    /** A curve for each player's return, if there are several players. */
    public static Optional<Chart> ofPlayers(List<NumberTable> curves, Along along, Band band, int mostPoints) {
        return ofPlayers(curves, along, band, new Sampling(mostPoints, FigureOptions.USUAL));
    }

    static Optional<Chart> ofPlayers(List<NumberTable> curves, Along along, Band band, Sampling sampling) {
        Map<String, List<NumberTable>> players = new LinkedHashMap<>();
        List<String> columns = List.of(CurveColumns.EPISODE, CurveColumns.STEP, CurveColumns.RETURN);
        for (String measure : measures(curves)) {
            CurveColumns.player(measure)
                    .ifPresent(player -> players.put(
                            player,
                            curves.stream()
                                    .map(curve -> {
                                        int at = curve.columns().indexOf(measure);
                                        return new NumberTable(
                                                columns,
                                                curve.rows().stream()
                                                        .map(row -> new double[] {row[0], row[1], row[at]})
                                                        .toList());
                                    })
                                    .toList()));
        }
        return of(players, CurveColumns.RETURN, along, band, sampling);
    }

    /** The points are spread over the part of the axis that the options will draw. */
    record Sampling(int mostPoints, FigureOptions options) {

        /** The ends of the spans that the points stand for. */
        double[] edges(double extent) {
            double to = Math.min(extent, Math.max(1, options.xRange().max()));
            double from = Math.max(0, Math.min(to, Math.ceil(options.xRange().min())) - 1);
            int count = (int) Math.max(1, Math.min(mostPoints, to - from));
            return IntStream.rangeClosed(0, count)
                    .mapToDouble(i -> i == 0
                            ? from
                            : i == count
                                    ? to
                                    : options.hasLogX()
                                            ? (from + 1) * StrictMath.pow(to / (from + 1), (i - 1.0) / (count - 1))
                                            : from + (to - from) * i / count)
                    .map(Math::floor)
                    .distinct()
                    .toArray();
        }
    }

    /** A curve for each named set of seeds. Empty if no episode has ended. */
    static Optional<Chart> of(
            Map<String, List<NumberTable>> named, String measure, Along along, Band band, Sampling sampling) {
        Map<String, List<NumberTable>> sets = new LinkedHashMap<>(named);
        sets.replaceAll((name, curves) ->
                curves.stream().filter(curve -> !curve.rows().isEmpty()).toList());
        sets.values().removeIf(List::isEmpty);
        List<NumberTable> all = sets.values().stream().flatMap(List::stream).toList();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        String column = named(all, measure);
        String x = along == Along.STEP ? CurveColumns.STEP : CurveColumns.EPISODE;
        List<Chart.Series> series = sets.entrySet().stream()
                .map(set -> new Chart.Series(set.getKey(), points(set.getValue(), x, column, band, sampling)))
                .toList();
        List<Chart.Point> points = series.stream()
                .flatMap(each -> each.points().stream())
                .sorted(Comparator.comparingDouble(Chart.Point::x))
                .toList();
        boolean readings = !all.get(0).columns().contains(CurveColumns.RETURN);

        Chart.Axis y = axis(
                CurveColumns.label(column),
                points,
                readings && !all.get(0).columns().contains(CurveColumns.GREEDY) ? 0 : points.size() / 20);
        boolean clipped = points.stream().anyMatch(point -> point.y() < y.min() || point.y() > y.max());
        String seeds = CurveColumns.seeds(
                sets.values().stream().mapToInt(List::size),
                band == Band.CONFIDENCE ? "95% bands" : "band of one standard error");
        String title = heading(column, readings || all.get(0).columns().equals(CurveColumns.WITH_REWARD)) + " (" + seeds
                + (clipped && sampling.options.yRange().equals(Range.ANY) ? ", the start is off the scale)" : ")");
        return Optional.of(new Chart(
                title,
                new Chart.Axis(x, 0, Math.max(1, points.get(points.size() - 1).x())),
                y,
                series));
    }

    /** They stop where the shortest curve does, so that every point has every seed. */
    private static List<Chart.Point> points(
            List<NumberTable> curves, String x, String column, Band band, Sampling sampling) {
        double extent = curves.stream()
                .mapToDouble(curve -> curve.column(x)[curve.rows().size() - 1])
                .min()
                .orElseThrow();
        double errors = band == Band.CONFIDENCE && curves.size() > 1
                ? Interval.quantile(curves.size() - 1, Interval.CONFIDENCE)
                : 1;
        if (!curves.get(0).columns().contains(CurveColumns.RETURN)) {
            double[] places = places(curves.get(0), x, extent, sampling);
            List<double[]> read = curves.stream()
                    .map(curve -> interpolate(curve.column(x), curve.column(column), places))
                    .toList();
            return IntStream.range(0, places.length)
                    .mapToObj(i -> point(
                            places[i],
                            read.stream().mapToDouble(seed -> seed[i]).toArray(),
                            errors))
                    .toList();
        }
        double[] edges = sampling.edges(extent);
        List<double[]> means = curves.stream()
                .map(curve -> resample(curve.column(x), pooled(curve, x, column), edges))
                .toList();

        return IntStream.range(0, edges.length - 1)
                .mapToObj(i -> point(
                        edges[i + 1],
                        means.stream().mapToDouble(seed -> seed[i]).toArray(),
                        errors))
                .toList();
    }

    /** Where to read curves of readings: at the first one's own points, or at some of them, and at the end. */
    private static double[] places(NumberTable first, String x, double extent, Sampling sampling) {
        Range range = sampling.options.xRange();
        double[] all = DoubleStream.concat(
                        Arrays.stream(first.column(x)).filter(place -> place < extent), DoubleStream.of(extent))
                .distinct()
                .toArray();
        double[] inside = Arrays.stream(all)
                .filter(place ->
                        place >= range.min() && place <= range.max() && (place > 0 || !sampling.options.hasLogX()))
                .toArray();
        double[] own = inside.length == 0 ? all : inside;
        int count = Math.min(own.length, sampling.mostPoints);
        return IntStream.range(0, count)
                .mapToDouble(i -> own[count == 1 ? 0 : (int) ((long) i * (own.length - 1) / (count - 1))])
                .toArray();
    }

    /** Before a curve's first point it has that point's height. Of several at one place, the last counts. */
    private static double[] interpolate(double[] xs, double[] heights, double[] places) {
        double[] read = new double[places.length];
        int before = 0;
        for (int i = 0; i < places.length; i++) {
            while (before + 1 < xs.length && xs[before + 1] <= places[i]) {
                before++;
            }
            double share = places[i] <= xs[before] ? 0 : (places[i] - xs[before]) / (xs[before + 1] - xs[before]);
            read[i] = share == 0 ? heights[before] : heights[before] + share * (heights[before + 1] - heights[before]);
        }
        return read;
    }

    /** @param further whether it is one of {@link CurveColumns#FURTHER}, and no measure of that name */
    private static String heading(String column, boolean further) {
        if (further) {
            return switch (column) {
                case CurveColumns.GREEDY -> "Score of the greedy policy";
                case CurveColumns.GREEDY_VALUE -> "Exact value of the greedy policy";
                case CurveColumns.CUMULATIVE -> "Cumulative reward";
                case CurveColumns.REGRET -> "Regret against the optimum";
                default -> "Reward per step";
            };
        } else if (column.startsWith(CurveColumns.ENDING)) {
            return "Share of episodes ending in " + column.substring(CurveColumns.ENDING.length());
        } else if (column.startsWith(CurveColumns.LEARNER)) {
            return "The learner's " + column.substring(CurveColumns.LEARNER.length());
        }
        return switch (column) {
            case CurveColumns.RETURN -> "Return per episode";
            case CurveColumns.LENGTH -> "Steps per episode";
            case CurveColumns.ERROR -> "RMS error of the values";
            default -> CurveColumns.inWords(column) + " per episode";
        };
    }

    private static Chart.Point point(double x, double[] seeds, double errors) {
        Sample sample = Sample.of(seeds);
        double error = seeds.length > 1 ? errors * sample.standardError() : 0;
        return new Chart.Point(x, sample.mean(), sample.mean() - error, sample.mean() + error);
    }

    /** Episodes of several copies may end at one step. Only the first of their bins has a width, so it gets the mean of all. */
    private static double[] pooled(NumberTable curve, String x, String column) {
        double[] ends = curve.column(x);
        double[] episodes = curve.column(CurveColumns.EPISODE);
        double[] values = curve.column(column);
        for (int first = 0, bin = 1; bin < ends.length; bin++) {
            if (ends[bin] > ends[first]) {
                first = bin;
            } else {
                double share =
                        (episodes[bin] - episodes[bin - 1]) / (episodes[bin] - (first == 0 ? 0 : episodes[first - 1]));
                values[first] += share * (values[bin] - values[first]);
            }
        }
        return values;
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

    /** The first episodes are often so bad that they would flatten the rest; so many {@code early} points may be left off the scale. */
    public static Chart.Axis axis(String label, List<Chart.Point> points, int early) {
        DoubleSummaryStatistics whole = range(points);
        DoubleSummaryStatistics later = range(points.subList(early, points.size()));
        double spread = later.getMax() - later.getMin();
        boolean dwarfed = spread > 0 && whole.getMax() - whole.getMin() > 4 * spread;
        double min = dwarfed ? Math.max(whole.getMin(), later.getMin() - spread) : whole.getMin();
        double max = dwarfed ? Math.min(whole.getMax(), later.getMax() + spread) : whole.getMax();
        double margin = max - min > 1e-9 * Math.abs(max) ? 0 : Math.max(1, Math.abs(max) / 10);
        return new Chart.Axis(label, min - margin, max + margin);
    }

    /** A usual band fits. The widest ones of a few seeds get no more room than that, or than the curves themselves. */
    private static DoubleSummaryStatistics range(List<Chart.Point> points) {
        DoubleSummaryStatistics means =
                points.stream().mapToDouble(Chart.Point::y).summaryStatistics();
        double[] reaches = points.stream()
                .mapToDouble(point -> point.high() - point.y())
                .sorted()
                .toArray();
        double room = Math.max((means.getMax() - means.getMin()) / 2, reaches[3 * reaches.length / 4]);
        return points.stream()
                .flatMapToDouble(point -> DoubleStream.of(
                        Math.max(point.low(), means.getMin() - room), Math.min(point.high(), means.getMax() + room)))
                .summaryStatistics();
    }
}
