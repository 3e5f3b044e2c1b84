package renfort.shell.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.scene.Chart;
import renfort.api.setting.Parameter;
import renfort.engine.RandomScores;
import renfort.engine.catalog.Slot;
import renfort.engine.comparison.Aggregates;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.RunGrid;
import renfort.engine.experiment.Groups;
import renfort.engine.files.JsonInline;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.statistics.Interval;
import renfort.engine.sweep.SweepRecord;
import renfort.engine.views.CsvExport;
import renfort.engine.views.CurveChoice;
import renfort.engine.views.LatexTable;
import renfort.engine.views.RunCharts;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.AggregatesView;
import renfort.shell.printing.ComparisonView;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Sets runs side by side, and says what their seeds can tell. */
public final class CompareCommand {
    static final Parameter<String> METRIC = Parameter.text(
            "metric",
            Metric.DEFAULT.name(),
            "what to judge by: " + String.join(", ", Metric.SCORES)
                    + ", length, a measure, an ending, regret, area:CURVE or steps-to:SCORE; auto is the most exact score");
    static final Parameter<Metric.Best> BEST = Parameter.choice(
            "best", Metric.Best.AUTO, "which end of the metric is good; auto is lowest for length and failures");

    private static final String SHARED =
            "Some seeds of these runs are the very same training, so they are not independent samples; use seeds that do not overlap.";
    private static final Parameter<String> TABLE =
            Parameter.text("table", "", "also write the table in this file, as .csv or .tex");

    static final Command COMMAND = Command.of("compare RUN RUN...|SWEEP", CompareCommand::run)
            .withSummary("Compare runs, with intervals and a verdict; across worlds, with aggregates")
            .withOperands(Usage.Any.RUN)
            .withManyOperands()
            .withFigureOptions(METRIC, BEST, CurveChoice.Y, CurveChoice.X, Invocation.OUT, TABLE)
            .withSettings(Slot.RENDERER::owns);

    /** Across worlds, only so many runs as have letters are also compared in pairs. */
    private record Across(
            @JsonInline ComparisonView.Compared pairwise,
            List<ComparisonView.Compared> byWorld,
            @Nullable Aggregates aggregates,
            @Nullable Chart profile) {}

    private CompareCommand() {}

    /** The metric that is named, or else the one that a sweep was ranked by. */
    static Metric metric(Invocation call, String name, SweepRecord sweep, List<Run> runs) {
        if (!name.isEmpty()) {
            return Metric.named(name, call.get(BEST), Metric.offeredBy(runs));
        }
        Metric own = sweep.asked();
        return call.get(BEST) == Metric.Best.AUTO ? own : new Metric(own.name(), call.get(BEST) == Metric.Best.LOWEST);
    }

    private static Report run(Invocation call) {
        RunStore store = call.runs();
        Optional<SweepRecord> sweep = call.operands().size() == 1
                ? SweepRecord.find(store, call.operands().get(0))
                : Optional.empty();
        List<Run> runs = sweep.map(own -> own.open(store))
                .orElseGet(() -> distinct(call.operands().stream().map(store::find)));
        if (!call.get(TABLE).matches("(?i)|.*\\.(csv|tex)")) {
            throw new InputException("table: the file's name must end in .csv or .tex");
        }
        Metric metric = sweep.isPresent() && !call.arguments().options().containsKey(METRIC.name())
                ? metric(call, "", sweep.get(), runs)
                : Metric.named(call.get(METRIC), call.get(BEST), Metric.offeredBy(runs));
        Map<String, String> groups = new HashMap<>();
        sweep.ifPresent(own -> own.settingsByRun()
                .forEach((run, settings) ->
                        Optional.ofNullable(settings.get(Groups.AXIS)).ifPresent(name -> groups.put(run, name))));
        Optional<RunGrid> grid = runs.size() < 4 ? Optional.empty() : RunGrid.of(runs, groups);
        boolean few = runs.size() <= Contender.MOST_LETTERED;
        if (grid.isPresent()) {
            return across(call, grid.get(), metric, few ? runs : List.of());
        }
        if (runs.size() < 2 || !few) {
            throw call.arguments()
                    .misuse("needs from 2 to " + Contender.MOST_LETTERED
                            + " different runs, or one for each learner in each of several worlds"
                            + (sweep.isPresent() ? ", as 'sweep' with confirm=N gives" : ""));
        }
        return pairwise(call, Comparison.of(runs, metric));
    }

    /** A run and its copy in another folder are one. */
    private static List<Run> distinct(Stream<Run> runs) {
        Set<List<String>> seen = new HashSet<>();
        return runs.filter(run -> seen.add(List.of(run.id(), run.record().digest())))
                .toList();
    }

    private static Report pairwise(Invocation call, Comparison comparison) {
        if (comparison.sharesTrainings()) {
            call.warn(SHARED);
        }
        if (comparison.mixesProblems()) {
            call.warn(ComparisonView.MIXED);
        }
        Supplier<List<Chart>> chart = () ->
                ComparisonView.chart(comparison.contenders(), comparison.metric(), CurveChoice.of(call.arguments()));
        call.save(chart::get);
        var view = new ComparisonView(comparison);
        writeTable(call, view.rows(Contender::letter), view.tidy());
        return Report.of(view::json, () -> {
            call.show(call.display(), chart.get());
            view.print(call.console(), Contender::letter);
        });
    }

    /** Draws the performance profiles; or in each world, the curve that is chosen. Where scores have no common scale, each world is compared by itself. */
    private static Report across(Invocation call, RunGrid grid, Metric metric, List<Run> lettered) {
        List<Integer> worlds = IntStream.range(0, grid.worlds().size()).boxed().toList();
        List<ComparisonView> each = worlds.stream()
                .map(world -> new ComparisonView(
                        Comparison.of(List.copyOf(grid.in(world).values()), metric)))
                .toList();
        if (each.stream().anyMatch(view -> view.comparison().sharesTrainings())) {
            call.warn(SHARED);
        }
        Optional<Aggregates> aggregates = aggregates(call, grid, metric);
        CurveChoice choice = CurveChoice.of(call.arguments());
        Optional<Chart> profile = aggregates.map(Aggregates::profile);
        // By name everywhere, so that a method keeps its colour.
        List<Chart> charts = profile.isPresent() && !choice.asksForCurve()
                ? List.of(profile.get())
                : worlds.stream()
                        .flatMap(world -> RunCharts.together(new TreeMap<>(grid.in(world)), choice, metric.curve())
                                .map(chart -> ComparisonView.of(grid.worlds().get(world), chart))
                                .stream())
                        .toList();
        call.save(() -> charts);
        Optional<AggregatesView> view = aggregates.map(AggregatesView::new);
        view.ifPresentOrElse(
                own -> writeTable(call, own.wide(), own.tidy()), () -> writeByWorld(call, grid.worlds(), each));
        Supplier<ComparisonView.Compared> pairwise = () -> lettered.isEmpty()
                ? new ComparisonView.Compared(metric.name(), List.of(), List.of(), Interval.CONFIDENCE, List.of())
                : new ComparisonView(Comparison.of(lettered, metric)).json();
        return Report.of(
                () -> new Across(
                        pairwise.get(),
                        each.stream().map(ComparisonView::json).toList(),
                        aggregates.orElse(null),
                        profile.orElse(null)),
                () -> {
                    call.show(call.display(), charts);
                    view.ifPresentOrElse(
                            own -> own.print(
                                    call.console(),
                                    world -> each.get(world)
                                            .printGaps(
                                                    call.console(),
                                                    methods(
                                                            grid.in(world),
                                                            each.get(world).comparison()))),
                            () -> worlds.forEach(world -> {
                                call.line("");
                                call.heading(grid.worlds().get(world));
                                each.get(world).print(call.console(), Contender::letter);
                            }));
                });
    }

    /** The name of the method whose run is at an index of a comparison. */
    private static IntFunction<String> methods(Map<String, Run> runs, Comparison comparison) {
        Map<String, String> names = new HashMap<>();
        runs.forEach((method, run) -> names.put(run.id(), method));
        return index ->
                requireNonNull(names.get(comparison.contenders().get(index).run()));
    }

    private static Optional<Aggregates> aggregates(Invocation call, RunGrid grid, Metric metric) {
        try {
            return Optional.of(Aggregates.of(grid, metric, new RandomScores(call.workbench(), call.monitor())));
        } catch (InputException e) {
            call.warn("There are no aggregates across these worlds: " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    /** Each world's own table, one under the other. */
    private static void writeByWorld(Invocation call, List<String> worlds, List<ComparisonView> each) {
        List<List<String>> cells = new ArrayList<>(
                List.of(after("world", each.get(0).rows(Contender::letter).get(0))));
        List<List<Object>> numbers = new ArrayList<>();
        for (int at = 0; at < worlds.size(); at++) {
            String world = worlds.get(at);
            each.get(at).rows(Contender::letter).stream().skip(1).forEach(row -> cells.add(after(world, row)));
            each.get(at).tidy().rows().get().forEach(row -> numbers.add(after(world, row)));
        }
        writeTable(call, cells, new CsvExport(after("world", each.get(0).tidy().columns()), numbers::stream));
    }

    private static <T> List<T> after(T first, List<T> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private static void writeTable(Invocation call, List<List<String>> cells, CsvExport numbers) {
        String name = call.get(TABLE);
        if (!name.isEmpty()) {
            call.write(
                    name,
                    (name.toLowerCase(Locale.ROOT).endsWith(".tex") ? LatexTable.of(cells) : numbers.text())
                            .getBytes(UTF_8));
        }
    }
}
