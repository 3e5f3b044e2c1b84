package renfort.engine.comparison;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.engine.experiment.Groups;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunCurves;
import renfort.engine.views.CsvExport;
import renfort.engine.views.CurveChart;

/** Runs' numbers as tidy tables, where each setting that varies is a column. */
public record SeedTable(List<Run> runs, Map<String, Map<String, String>> axesByRun) {
    private static final List<String> FIRST = List.of(
            "episodes",
            "steps",
            "meanReturn",
            "lateReturn",
            "evalReturn",
            "exactReturn",
            "policyValue",
            "optimalValue");

    /** Those on a sweep's axes, then those that differ through them. The seed and the budget have columns of their own. */
    private List<String> settings() {
        return Stream.concat(
                        axesByRun.values().stream().flatMap(axes -> axes.keySet().stream()),
                        new RecordedSettings(runs).differing().stream())
                .distinct()
                .filter(key -> !key.equals(RunSettings.SEED.name()))
                .toList();
    }

    private static Stream<String> header(List<String> settings) {
        return Stream.of(
                        Stream.of("run"),
                        settings.stream().map(key -> FIRST.contains(key) ? "budget." + key : key),
                        Stream.of("seed"))
                .flatMap(some -> some);
    }

    private List<Object> start(Run run, List<String> settings, SeedResult seed) {
        List<Object> row = new ArrayList<>(List.of(run.id()));
        for (String key : settings) {
            row.add(
                    key.equals(Groups.AXIS)
                            ? axesByRun.getOrDefault(run.id(), Map.of()).getOrDefault(key, "")
                            : run.caption().value(key));
        }
        row.add(seed.seed());
        return row;
    }

    /** A row for each seed, with each of its figures; one that it lacks is empty. */
    public CsvExport seeds(Function<Run, List<SeedResult>> wanted, Optional<Metric> further) {
        List<String> settings = settings();
        List<List<Object>> rows = new ArrayList<>();
        List<Map<String, Double>> figures = new ArrayList<>();
        for (Run run : runs) {
            run.checkIntact();
            Set<String> endings = run.record().seeds().stream()
                    .flatMap(seed -> seed.greedy().evalEndings().keySet().stream())
                    .collect(Collectors.toSet());
            for (SeedResult seed : wanted.apply(run)) {
                rows.add(start(run, settings, seed));
                figures.add(figures(run, seed, endings, further));
            }
        }
        Set<String> present =
                figures.stream().flatMap(own -> own.keySet().stream()).collect(Collectors.toCollection(TreeSet::new));
        List<String> columns = Stream.concat(FIRST.stream().filter(present::contains), present.stream())
                .distinct()
                .filter(name -> FIRST.contains(name) || !settings.contains(name))
                .toList();
        for (int i = 0; i < rows.size(); i++) {
            for (String column : columns) {
                rows.get(i).add(requireNonNullElse(figures.get(i).get(column), ""));
            }
        }
        return new CsvExport(Stream.concat(header(settings), columns.stream()).toList(), rows::stream);
    }

    private static Map<String, Double> figures(
            Run run, SeedResult seed, Set<String> endings, Optional<Metric> further) {
        Map<String, Double> figures = seed.figures();
        if (seed.greedy().evalReturn() != null) {
            // An ending that a scored seed never had is a zero, and not a gap.
            endings.forEach(ending -> figures.putIfAbsent("evalEndings." + ending, 0.0));
        }
        var curves = new RunCurves(run, seed);
        figures.put(CurveColumns.CUMULATIVE, curves.last(CurveColumns.CUMULATIVE));
        figures.put(CurveColumns.REGRET, curves.last(CurveColumns.REGRET));
        figures.put(Metric.AREA + CurveColumns.GREEDY, curves.area(CurveColumns.GREEDY));
        further.ifPresent(metric -> figures.putIfAbsent(metric.name(), metric.of(curves)));
        further.filter(metric -> metric.name().startsWith(Metric.STEPS_TO))
                .ifPresent(metric -> figures.put("reached", metric.hasReached(curves) ? 1.0 : 0.0));
        figures.values().removeIf(value -> value.isNaN());
        return figures;
    }

    /** A row for each point of one curve of each seed. */
    public CsvExport curve(Function<Run, List<SeedResult>> wanted, String y) {
        List<String> settings = settings();
        Map<String, String> columns = new HashMap<>();
        for (Run run : runs) {
            List<NumberTable> own = wanted.apply(run).stream()
                    .map(seed -> new RunCurves(run, seed).require(y))
                    .toList();
            columns.put(run.id(), own.isEmpty() ? y : CurveChart.named(own, y));
        }
        return new CsvExport(
                Stream.concat(header(settings), Stream.of(CurveColumns.EPISODE, CurveColumns.STEP, y))
                        .toList(),
                () -> runs.stream()
                        .flatMap(run -> wanted.apply(run).stream().flatMap(seed -> {
                            NumberTable table = new RunCurves(run, seed).require(y);
                            double[] heights = table.column(requireNonNull(columns.get(run.id())));
                            List<Object> start = start(run, settings, seed);
                            return IntStream.range(0, heights.length)
                                    .mapToObj(i -> Stream.concat(
                                                    start.stream(),
                                                    Stream.of(
                                                            table.rows().get(i)[0],
                                                            table.rows().get(i)[1],
                                                            heights[i]))
                                            .toList());
                        })));
    }
}
