package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.scene.Chart;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.Json;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.statistics.Sample;
import renfort.engine.views.CurveChart;
import renfort.engine.views.TableBoards;
import renfort.shell.console.Console;
import renfort.shell.console.Figures;

/**
 * Prints a stored run.
 *
 * @param display chooses the renderer
 */
record RunView(Invocation call, Run run, Draft display) {
    private static final int CHART_POINTS = 140;
    private static final int MOST_CHARTED_SEEDS = 2000;

    /** What a run is about, as in "gridworld cliff": the plugin, then the parameters that the user set. */
    static String title(Run run, Kind kind) {
        Map<String, String> settings = run.record().experiment();
        String prefix = kind.key() + ".";
        Stream<String> chosen = settings.keySet().stream()
                .filter(key -> key.startsWith(prefix) && run.record().chosen().contains(key))
                .map(key -> key.substring(prefix.length()) + "="
                        + requireNonNull(settings.get(key)).replace("inputs/" + key + "/", ""));
        return Stream.concat(Stream.of(settings.getOrDefault(kind.key(), "?")), chosen)
                .collect(Collectors.joining(" "));
    }

    /** All that sets a run apart, but its budget and its count of seeds. */
    static String outline(Run run) {
        RunRecord record = run.record();
        Stream<String> plugins = Stream.of(Kind.ENVIRONMENT, Kind.LEARNER, Kind.EXPLORER)
                .map(kind -> title(run, kind))
                .filter(title -> !Defaults.id(Kind.EXPLORER).equals(Optional.of(title)));
        Stream<String> general = record.chosen().stream()
                .filter(key -> Kind.ofSetting(key).isEmpty()
                        && RunSettings.shapesResult(key)
                        && !key.matches("episodes|steps|seeds"))
                .map(key -> key + "=" + record.experiment().get(key));
        return Stream.concat(plugins, general).collect(Collectors.joining(", "))
                + (record.resumedFrom().isEmpty() ? "" : " (resumed)");
    }

    Object json() {
        RunRecord record = run.record();
        Map<String, @Nullable Object> json = Report.object(
                "run",
                run.id(),
                "digest",
                record.digest(),
                "steps",
                record.steps(),
                "seconds",
                record.seconds(),
                "optimalValue",
                meanOfAll(run, SeedResult::optimalValue),
                "warnings",
                record.warnings());
        Json.fields(record).forEach(json::putIfAbsent);
        return json;
    }

    /** A score's mean, unless some seed lacks it: the others alone would flatter the run. */
    static @Nullable Double meanOfAll(Run run, Function<SeedResult, @Nullable Double> score) {
        return SeedResult.sample(run.record().seeds(), score)
                .filter(sample -> sample.size() == run.record().seeds().size())
                .map(Sample::mean)
                .orElse(null);
    }

    void summary() {
        Console console = call.console();
        List<SeedResult> seeds = run.startedSeeds();
        console.heading(
                title(run, Kind.LEARNER) + ", " + title(run, Kind.EXPLORER) + ", on " + title(run, Kind.ENVIRONMENT));
        console.line(Figures.count(seeds.size(), "seed") + ", "
                + Figures.count(seeds.stream().mapToLong(SeedResult::episodes).sum(), "episode") + ", "
                + Figures.count(run.record().steps(), "step") + ", "
                + Figures.duration(run.record().seconds()));
        if (!seeds.isEmpty()) {
            chart(seeds, "", Optional.empty()).ifPresent(chart -> call.show(display, List.of(chart)));
            run.learned(seeds.get(0))
                    .ifPresent(learned ->
                            call.show(display, TableBoards.policy(learned.table(), of("Greedy policy", seeds.get(0)))));
            console.line("");
            new Scores(console, seeds).print();
        }
        run.record().warnings().forEach(console::warn);
    }

    /** A heading that names the seed if there are several. */
    String of(String heading, SeedResult seed) {
        return run.record().seeds().size() > 1 ? heading + " of seed " + seed.seed() : heading;
    }

    /** Without a measure, the run's own, else the most telling one; without an axis, that of the budget. */
    Optional<Chart> chart(List<SeedResult> seeds, String measure, Optional<CurveChart.Along> along) {
        List<NumberTable> curves =
                seeds.stream().limit(MOST_CHARTED_SEEDS).map(run::curve).toList();
        String preferred = run.record().experiment().getOrDefault(RunSettings.CURVE.name(), RunSettings.AUTO);
        boolean inEpisodes = run.record().seeds().get(0).budget().episodes() != null;
        return CurveChart.of(
                curves,
                !measure.isEmpty()
                        ? measure
                        : CurveChart.has(curves, preferred) ? preferred : CurveChart.telling(curves),
                along.orElse(inEpisodes ? CurveChart.Along.EPISODE : CurveChart.Along.STEP),
                CHART_POINTS);
    }
}
