package renfort.engine.comparison;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Chart;
import renfort.api.setting.Numbers;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Groups;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;
import renfort.engine.statistics.Sample;
import renfort.engine.views.CurveChart;
import renfort.engine.views.TableMaps;

/**
 * A sweep's scores against its axes, as a chart or a heat map for each world. Where a point stands for several runs, it is the best of them.
 *
 * @param runs made for this metric, in the order of their settings
 */
public record ParameterStudy(List<Contender> runs, List<String> axes, Metric metric) {
    private static final int MOST_LINES = 14;
    private static final int MOST_CELLS_A_SIDE = 40;
    private static final int LABEL = 0xffffff;

    /** A line for each group or learner; if there is one alone, for each value of the other axes. Without {@code x}, each has its own last axis of numbers. */
    public List<Chart> charts(Optional<String> x) {
        x.ifPresent(this::checkAxis);
        List<Chart> charts = new ArrayList<>();
        Optional<String> across = x.or(() -> axes.stream().allMatch(RunSettings::shapesProblem)
                ? lastOfNumbers(runs, key -> true)
                : Optional.empty());
        Axes.split(runs, run -> Axes.only(Axes.problem(run.settings()), key -> !across.equals(Optional.of(key))))
                .forEach((world, own) ->
                        chart(world, Ranking.of(own, metric), across).ifPresent(charts::add));
        if (charts.isEmpty()) {
            throw new InputException(
                    "no learner of this sweep has an axis of several numbers to draw a score against; x=KEY chooses any axis of numbers among "
                            + String.join(", ", axes));
        }
        return charts;
    }

    private Optional<Chart> chart(Map<String, String> world, Ranking ranking, Optional<String> x) {
        List<Chart.Series> lines = new ArrayList<>();
        Set<String> across = new LinkedHashSet<>();
        Set<String> best = new LinkedHashSet<>();
        Map<String, List<Contender>> methods = Axes.split(inOrder(ranking), run -> Axes.method(run.settings()));
        methods.forEach((method, own) -> x.or(() -> lastOfNumbers(own, key -> !world.containsKey(key)))
                .ifPresent(key -> {
                    List<String> others =
                            varying(own).filter(axis -> !axis.equals(key)).toList();
                    List<Contender> having = own.stream()
                            .filter(run -> run.settings().containsKey(key))
                            .toList();
                    Axes.split(
                                    having,
                                    run -> methods.size() > 1
                                            ? method + (x.isPresent() ? "" : ": " + key)
                                            : Contender.label(Axes.only(run.settings(), others::contains)))
                            .forEach((name, line) -> {
                                lines.add(new Chart.Series(name, points(line, key, ranking)));
                                across.add(key);
                                best.addAll(methods.size() > 1 ? others : List.of());
                            });
                }));
        if (lines.size() > MOST_LINES) {
            throw new InputException("that makes " + lines.size() + " lines, and the most is " + MOST_LINES
                    + "; give y=KEY too, for a heat map");
        }
        List<Chart.Point> points =
                lines.stream().flatMap(line -> line.points().stream()).toList();
        return points.isEmpty()
                ? Optional.empty()
                : Optional.of(new Chart(
                        title(world, ranking, best) + " ("
                                + CurveColumns.seeds(
                                        runs.stream()
                                                .mapToInt(run -> run.sample().size()),
                                        "95% bands") + ")",
                        axis(across.size() == 1 ? across.iterator().next() : "each line's parameter", points),
                        heights(ranking.metric().inWords(), points),
                        lines));
    }

    private static List<Chart.Point> points(List<Contender> line, String key, Ranking ranking) {
        Map<Double, List<Contender>> byPlace = new TreeMap<>(Axes.split(line, run -> {
            String value = requireNonNull(run.settings().get(key));
            return Axes.number(value)
                    .orElseThrow(() -> new InputException(
                            "x: " + key + "=" + value + " is no number; give y=KEY too, for a heat map"));
        }));
        return byPlace.entrySet().stream()
                .map(place -> Axes.point(
                        place.getKey(), best(place.getValue(), ranking).sample().interval()))
                .toList();
    }

    /** Logarithmic where the values are spaced more like ratios than like steps. */
    private static Chart.Axis axis(String label, List<Chart.Point> points) {
        double[] places =
                points.stream().mapToDouble(Chart.Point::x).distinct().sorted().toArray();
        double low = places[0];
        double high = places[places.length - 1];
        double middle = Sample.of(places).median();
        boolean log = low > 0
                && high >= 8 * low
                && Math.abs(StrictMath.log(middle / low) / StrictMath.log(high / low) - 0.5)
                        < Math.abs((middle - low) / (high - low) - 0.5);
        return new Chart.Axis(label, low, high > low ? high : low + 1, log, false);
    }

    /** Logarithmic if the scores span more than three powers of ten, as errors may. */
    private static Chart.Axis heights(String label, List<Chart.Point> points) {
        DoubleSummaryStatistics means =
                points.stream().mapToDouble(Chart.Point::y).summaryStatistics();
        return means.getMin() > 0 && means.getMax() > 1000 * means.getMin()
                ? new Chart.Axis(label, means.getMin() / 2, 2 * means.getMax(), true, false)
                : CurveChart.axis(label, points, 0);
    }

    /** One for each world, and each group or learner that has both axes. */
    public List<Board> heatMaps(String x, String y) {
        checkAxis(x);
        checkAxis(y);
        List<Contender> having = runs.stream()
                .filter(run -> run.settings().keySet().containsAll(List.of(x, y)))
                .toList();
        if (having.isEmpty() || x.equals(y)) {
            throw new InputException("a heat map takes two different axes that some runs both have, and " + x + " and "
                    + y + " are not");
        }
        Predicate<String> apart = key -> !key.equals(x)
                && !key.equals(y)
                && (RunSettings.shapesProblem(key) || key.equals(Groups.AXIS) || key.equals(Slot.LEARNER.key()));
        return Axes.split(having, run -> Axes.only(run.settings(), apart)).entrySet().stream()
                .map(part -> heatMap(part.getKey(), Ranking.of(part.getValue(), metric), x, y))
                .toList();
    }

    private Board heatMap(Map<String, String> part, Ranking ranking, String x, String y) {
        List<Contender> own = inOrder(ranking);
        List<String> columns = values(own, x);
        List<String> rows = values(own, y);
        Map<List<String>, Double> scores = new HashMap<>();
        Axes.split(
                        own,
                        run -> List.of(
                                requireNonNull(run.settings().get(y)),
                                requireNonNull(run.settings().get(x))))
                .forEach((place, alike) ->
                        scores.put(place, best(alike, ranking).sample().mean()));
        // By rank, since one disaster would otherwise give all the rest one colour.
        List<Double> merits = scores.values().stream()
                .map(ranking.metric()::merit)
                .distinct()
                .sorted()
                .toList();
        List<Cell> cells = new ArrayList<>(List.of(text("", LABEL)));
        columns.forEach(column -> cells.add(text(column, LABEL)));
        for (String row : rows) {
            cells.add(text(row, LABEL));
            for (String column : columns) {
                Double score = scores.get(List.of(row, column));
                cells.add(
                        score == null
                                ? text("", LABEL)
                                : text(
                                        Numbers.round(score, 3),
                                        TableMaps.heat(
                                                (merits.indexOf(ranking.metric().merit(score)) + 0.5)
                                                        / merits.size())));
            }
        }
        List<String> others =
                varying(own).filter(key -> !key.equals(x) && !key.equals(y)).toList();
        return new Board(
                title(part, ranking, others) + "; " + y + " down, " + x + " across ("
                        + CurveColumns.seeds(
                                own.stream().mapToInt(run -> run.sample().size()), "")
                        + ")",
                columns.size() + 1,
                cells);
    }

    private static Cell text(String text, int colour) {
        return new Cell("", colour, List.of(), text);
    }

    private static List<String> values(List<Contender> some, String key) {
        List<String> values = some.stream()
                .flatMap(run -> Stream.ofNullable(run.settings().get(key)))
                .distinct()
                .sorted(Axes.order())
                .toList();
        if (values.size() > MOST_CELLS_A_SIDE) {
            throw new InputException(
                    key + " has " + values.size() + " values, and a heat map takes " + MOST_CELLS_A_SIDE + " at most");
        }
        return values;
    }

    private static String title(Map<String, String> part, Ranking ranking, Collection<String> atTheirBest) {
        return (part.isEmpty() ? "" : Contender.label(part) + ": ")
                + ranking.metric().inWords()
                + (atTheirBest.isEmpty() ? "" : ", at the best " + String.join(" and ", atTheirBest));
    }

    /** Those that have a score. */
    private List<Contender> inOrder(Ranking ranking) {
        List<Contender> scored = ranking.places().stream()
                .filter(place -> place.rank() != null)
                .map(Ranking.Place::contender)
                .sorted(Comparator.comparing(Contender::settings, Axes.order(axes)))
                .toList();
        if (scored.isEmpty()) {
            throw new InputException(
                    "metric: no run of this sweep has " + ranking.metric().name() + " for all its seeds");
        }
        return scored;
    }

    private static Contender best(List<Contender> alike, Ranking ranking) {
        return Collections.max(
                alike,
                Comparator.comparingDouble(
                        run -> ranking.metric().merit(run.sample().mean())));
    }

    private Stream<String> varying(List<Contender> some) {
        return axes.stream()
                .filter(key -> some.stream()
                                .map(run -> run.settings().getOrDefault(key, ""))
                                .distinct()
                                .count()
                        > 1);
    }

    private Optional<String> lastOfNumbers(List<Contender> some, Predicate<String> allowed) {
        return varying(some)
                .filter(allowed)
                .filter(key -> some.stream()
                        .flatMap(run -> Stream.ofNullable(run.settings().get(key)))
                        .allMatch(value -> Axes.number(value).isPresent()))
                .reduce((earlier, later) -> later);
    }

    private void checkAxis(String key) {
        if (!axes.contains(key)) {
            throw Spelling.unknown("axis of this sweep", key, axes);
        }
    }
}
