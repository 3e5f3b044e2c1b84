package renfort.engine.views;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import renfort.api.scene.Chart;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunCurves;

/** The learning curves of stored runs. */
public final class RunCharts {
    private static final int POINTS = 140;
    private static final int MOST_SEEDS = 2000;

    private RunCharts() {}

    /** Some seeds of a run, with a band of one standard error. Without a measure, the run's own. */
    public static Optional<Chart> of(
            Run run, List<SeedResult> seeds, Optional<String> measure, CurveChart.Along along) {
        return of(run, seeds, new CurveChoice(measure, along, FigureOptions.USUAL));
    }

    public static Optional<Chart> of(Run run, List<SeedResult> seeds, CurveChoice choice) {
        return draw(Seeds.of(run, seeds), choice);
    }

    /** The greedy scores, if there are any and they are not the run's own curve. */
    public static Optional<Chart> ofEvaluations(Run run, List<SeedResult> seeds) {
        return hasFurtherEvaluations(run)
                ? of(run, seeds, Optional.of(CurveColumns.GREEDY), CurveChart.Along.BUDGET)
                : Optional.empty();
    }

    public static boolean hasFurtherEvaluations(Run run) {
        return run.record().experiment().containsKey(RunSettings.EVALUATE_EVERY.name())
                && !run.caption().value(RunSettings.CURVE.name()).equals(CurveColumns.GREEDY);
    }

    /** A chart for each of the learner's own figures, such as its loss. */
    public static List<Chart> ofLearner(Run run, List<SeedResult> seeds) {
        Seeds own = Seeds.of(run, seeds);
        return own.curves.get(0).require(CurveColumns.RETURN).columns().stream()
                .filter(column -> column.startsWith(CurveColumns.LEARNER))
                .flatMap(column -> draw(own, CurveChoice.of(column)).stream())
                .toList();
    }

    /**
     * A curve for each run under its name, with 95% bands.
     *
     * @param apt the curve to draw if none is chosen and they have it
     */
    public static Optional<Chart> together(Map<String, Run> runs, CurveChoice choice, Optional<String> apt) {
        Map<String, Seeds> sets = new LinkedHashMap<>();
        runs.forEach((name, run) -> sets.put(name, Seeds.of(run, run.startedSeeds())));
        return draw(sets, choice, apt, CurveChart.Band.CONFIDENCE);
    }

    private record Seeds(Run run, List<RunCurves> curves) {
        static Seeds of(Run run, List<SeedResult> seeds) {
            return new Seeds(
                    run,
                    seeds.stream()
                            .limit(MOST_SEEDS)
                            .map(seed -> new RunCurves(run, seed))
                            .toList());
        }
    }

    private static Optional<Chart> draw(Seeds seeds, CurveChoice choice) {
        return draw(Map.of("", seeds), choice, Optional.empty(), CurveChart.Band.STANDARD_ERROR);
    }

    private static Optional<Chart> draw(
            Map<String, Seeds> sets, CurveChoice choice, Optional<String> apt, CurveChart.Band band) {
        Run first = sets.values().iterator().next().run;
        boolean inEpisodes = sets.values().stream()
                .allMatch(set -> set.run.record().seeds().get(0).budget().episodes() != null);
        // Regret is an episode's, unless the task is continuing.
        Function<String, CurveChart.Along> along = y -> choice.x() != CurveChart.Along.BUDGET
                ? choice.x()
                : inEpisodes
                                || (y.equals(CurveColumns.REGRET)
                                        && !first.caption().isContinuing())
                        ? CurveChart.Along.EPISODE
                        : CurveChart.Along.STEP;
        CurveChart.Along x = along.apply(CurveColumns.RETURN);
        var sampling = new CurveChart.Sampling(POINTS, choice.options());
        if (choice.y().isPresent()) {
            String y = choice.y().get();
            return CurveChart.of(
                    tables(sets, curves -> Optional.of(curves.require(y))).orElseThrow(),
                    y,
                    along.apply(y),
                    band,
                    sampling);
        }
        String ofKind = first.caption().predicts()
                ? CurveColumns.ERROR
                : first.caption().isContinuing() ? CurveColumns.REWARD : "";
        Map<String, List<NumberTable>> bins =
                tables(sets, curves -> curves.of(CurveColumns.RETURN)).orElseThrow();
        return Stream.concat(apt.stream(), Stream.of(first.caption().value(RunSettings.CURVE.name()), ofKind))
                .flatMap(y -> (CurveColumns.FURTHER.contains(y)
                                ? tables(sets, curves -> curves.of(y))
                                : Optional.of(bins))
                                .filter(found -> CurveChart.has(all(found), y))
                                .flatMap(found -> CurveChart.of(found, y, along.apply(y), band, sampling))
                                .stream())
                .findFirst()
                .or(() -> sets.size() == 1 ? CurveChart.ofPlayers(all(bins), x, band, sampling) : Optional.empty())
                .or(() -> CurveChart.of(bins, CurveChart.telling(all(bins)), x, band, sampling));
    }

    /** Empty if some seed lacks its table. */
    private static Optional<Map<String, List<NumberTable>>> tables(
            Map<String, Seeds> sets, Function<RunCurves, Optional<NumberTable>> table) {
        Map<String, List<NumberTable>> tables = new LinkedHashMap<>();
        for (Map.Entry<String, Seeds> set : sets.entrySet()) {
            List<Optional<NumberTable>> own =
                    set.getValue().curves.stream().map(table).toList();
            if (own.contains(Optional.empty())) {
                return Optional.empty();
            }
            tables.put(set.getKey(), own.stream().map(Optional::orElseThrow).toList());
        }
        return Optional.of(tables);
    }

    private static List<NumberTable> all(Map<String, List<NumberTable>> tables) {
        return tables.values().stream().flatMap(List::stream).toList();
    }
}
