package renfort.site.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.Mapped;
import renfort.api.kit.Pictures;
import renfort.api.scene.Board;
import renfort.api.scene.Chart;
import renfort.api.scene.Scene;
import renfort.api.setting.Numbers;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Draft;
import renfort.engine.files.Hash;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Evaluator;
import renfort.engine.play.Replay;
import renfort.engine.play.ReplayRecorder;
import renfort.engine.results.GreedyEpisodes;
import renfort.engine.results.Learned;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.statistics.Interval;
import renfort.engine.views.CurveChoice;
import renfort.engine.views.FigureOptions;
import renfort.engine.views.RendererHandle;
import renfort.engine.views.Renderers;
import renfort.engine.views.RunCharts;
import renfort.engine.views.TableMaps;

/** Runs' curves, maps and replays, as image files and the HTML that shows them. */
final class RunFigures {
    private static final int MOST_MAPS = 4;
    private static final int MOST_CELLS = 2500;
    private static final Pattern STATE_WORD = Pattern.compile("[^ =]+");
    private static final int MOST_STATES_LISTED = 12;
    private static final int REPLAY_FRAMES = 100;

    /**
     * One picture of a figure.
     *
     * @param columns those of a map; else empty
     * @param readings what a visitor reads by pointing at it
     */
    private record Part(String file, String title, String alt, String columns, List<Reading> readings) {}

    /** A text, and where it lies, in shares of its picture's sides. */
    private record Reading(String x, String y, String text) {
        static Reading at(double x, double y, String text) {
            return new Reading(Numbers.round(x, 4), Numbers.round(y, 4), text);
        }
    }

    private record Key(String name, String colour, String marker) {}

    private record StateRow(String state, String value, String actions) {}

    private final SiteBuild build;
    private final Phrases phrases;

    RunFigures(SiteBuild build) {
        this.build = build;
        phrases = build.phrases;
    }

    /** A curve for each run, under its name. Its title and its legend are HTML, so that they wrap on a phone. */
    String curves(Map<String, Run> runs, CurveChoice choice, Optional<String> apt) {
        Chart chart = RunCharts.together(runs, choice, apt)
                .map(own -> (Chart) choice.options().apply(List.of(own)).get(0))
                .orElse(null);
        if (chart == null) {
            return build.absent("no-curve");
        }
        List<Chart.Series> series = chart.series();
        List<Key> legend = IntStream.range(0, series.size() == 1 && runs.size() == 1 ? 0 : series.size())
                .mapToObj(i -> new Key(series.get(i).name(), Swatch.colour(i), "" + Chart.marker(i)))
                .toList();
        var bare = new Chart(
                "",
                chart.x(),
                chart.y(),
                series.stream().map(each -> new Chart.Series("", each.points())).toList());
        return figure(List.of(new Part(svg(bare), "", chart.title(), "", readings(chart))), chart.title(), legend, "");
    }

    /** At each point of the longest curve, the nearest point of each. */
    private List<Reading> readings(Chart chart) {
        DoubleUnaryOperator across = Pictures.across(chart);
        List<Chart.Series> drawn =
                chart.series().stream().filter(each -> !each.points().isEmpty()).toList();
        return Collections.max(
                        drawn,
                        Comparator.comparingDouble(each ->
                                each.points().get(each.points().size() - 1).x()))
                .points()
                .stream()
                .map(at -> Reading.at(
                        across.applyAsDouble(at.x()),
                        0.5,
                        drawn.stream()
                                .filter(each -> at.x()
                                        <= each.points()
                                                .get(each.points().size() - 1)
                                                .x())
                                .map(each -> {
                                    Chart.Point near = Collections.min(
                                            each.points(),
                                            Comparator.comparingDouble(point -> Math.abs(point.x() - at.x())));
                                    return (drawn.size() == 1
                                                    ? chart.y().label()
                                                    : ""
                                                            + Chart.marker(chart.series()
                                                                    .indexOf(each)))
                                            + " " + phrases.number(near.y())
                                            + (near.low() < near.high()
                                                    ? " ("
                                                            + phrases.range(
                                                                    new Interval(near.y(), near.low(), near.high()))
                                                            + ")"
                                                    : "");
                                })
                                .collect(Collectors.joining(
                                        " · ", chart.x().label() + " " + phrases.number(at.x()) + " · ", ""))))
                .toList();
    }

    /** The first seed's policy or values on its world's maps. Without maps, its policy is a list, or else a word on why there is none. */
    String maps(Run run, boolean values, FigureOptions options) {
        Optional<Learned> learned = run.learned(first(run));
        ValueTable table = learned.flatMap(Learned::table).orElse(null);
        if (table == null) {
            return values ? "" : build.absent(learned.isEmpty() ? "policy-unkept" : "policy-network");
        }
        List<Board> boards = values ? TableMaps.values(table, "") : TableMaps.policy(table, "");
        List<Part> parts = new ArrayList<>();
        String caption = options.title().isEmpty()
                ? phrases.say(
                        values ? "values" : run.caption().predicts() ? "target" : "policy",
                        first(run).seed())
                : options.title();
        for (int map = 0;
                map < Math.min(MOST_MAPS, boards.size())
                        && boards.get(map).cells().size() <= MOST_CELLS;
                map++) {
            var board = (Board) options.language().translate((Scene) boards.get(map));
            parts.add(new Part(
                    svg(new Board("", board.columns(), board.cells())),
                    board.title(),
                    caption,
                    "" + board.columns(),
                    readings(table, map, board)));
        }
        return !parts.isEmpty()
                ? figure(parts, caption, List.of(), "")
                : values ? "" : listed(table, learned.orElseThrow().visits(), caption);
    }

    private List<Reading> readings(ValueTable table, int map, Board board) {
        List<Mapped.Place> places = table.layout().places();
        return IntStream.range(0, places.size())
                .filter(row -> places.get(row).map() == map)
                .mapToObj(row -> Reading.at(
                        (places.get(row).column() + 0.5) / board.columns(),
                        (places.get(row).row() + 0.5) / board.rows(),
                        IntStream.range(0, table.layout().actions().size())
                                .filter(action -> Double.isFinite(table.value(row, action)))
                                .mapToObj(action -> phrases.language()
                                                .translate(
                                                        table.layout().actions().get(action)) + " "
                                        + phrases.number(table.value(row, action)))
                                .collect(Collectors.joining(" · "))))
                .toList();
    }

    private String listed(ValueTable table, long[] visits, String caption) {
        List<StateRow> rows = IntStream.range(0, table.size())
                .boxed()
                .sorted(Comparator.comparingLong(row -> visits.length == table.size() ? -visits[row] : 0))
                .limit(MOST_STATES_LISTED)
                .map(row -> new StateRow(
                        STATE_WORD
                                .matcher(table.stateName(row))
                                .replaceAll(word -> Matcher.quoteReplacement(
                                        phrases.language().translate(word.group()))),
                        phrases.number(table.value(row)),
                        table.bestActions(row).stream()
                                .map(phrases.language()::translate)
                                .collect(Collectors.joining(", "))))
                .toList();
        return build.template("states")
                .with("rows", rows)
                .with("caption", caption + " " + phrases.say("no-map", rows.size(), phrases.number(table.size())))
                .html();
    }

    /** Empty for a world that has no scene. */
    String replay(Run run, FigureOptions options) {
        Catalog catalog = build.workbench.catalog();
        List<String> changed = run.record().plugins().stream()
                .filter(stamp -> !stamp.isInstalledIn(catalog) && !stamp.isInstalledIn(catalog.restoring(any -> true)))
                .map(RunRecord.PluginStamp::id)
                .toList();
        // Filming is slow, and its result depends on nothing but the run, the code and the language.
        Hash result = new Hash()
                .add(run.record().digest())
                .add(run.record().fingerprint())
                .add(options.language().name());
        catalog.all().stream()
                .filter(plugin -> changed.contains(plugin.id()))
                .forEach(plugin -> result.add(plugin.codeHash().get()));
        String file = "figures/" + result.add(Catalog.apiHash()).hex().substring(0, 12) + ".gif";
        if (run.learned(first(run)).isEmpty()) {
            return build.absent("replay-unkept");
        } else if (!changed.isEmpty() && build.published.apply(file).isEmpty() && !playsAsBefore(run)) {
            build.ask("The replay of run " + run.id() + " is left out: the plugin '" + changed.get(0)
                    + "' plays otherwise than it did, or is not installed. Train it again to get one.");
            return build.absent("replay-changed", changed.get(0));
        }
        try (Replay replay = build.workbench.replay(run, first(run), List.of(), unheard())) {
            if (!replay.hasScene()) {
                return "";
            }
            var recorder = new ReplayRecorder(REPLAY_FRAMES, 1, 1, false, false, unused -> List.of());
            Supplier<byte[]> recording = () -> draw(
                    file,
                    renderer -> recorder.record(replay, renderer.in(options.language()), build.monitor.interruption()));
            build.add(file, () -> build.published.apply(file).orElseGet(recording));
            // A page that was opened from a disk may load a script, and may not read a picture's bytes.
            String bytes = build.add(
                    file + ".js",
                    () -> ("document.currentScript.gif = '"
                                    + Base64.getEncoder().encodeToString(build.file(file)) + "';\n")
                            .getBytes(UTF_8));
            String caption =
                    options.title().isEmpty() ? phrases.say("replay", first(run).seed()) : options.title();
            return figure(List.of(new Part(file, "", caption, "", List.of())), caption, List.of(), bytes);
        } catch (InputException | PluginFailure e) {
            build.ask("The replay of run " + run.id() + " is left out: " + e.getMessage());
            return build.absent("replay-failed");
        }
    }

    /** Whether today's plugins give its greedy episodes the very scores that it stores, as after an edit that leaves the rules alone. */
    private boolean playsAsBefore(Run run) {
        try {
            return GreedyEpisodes.of(build.workbench
                            .evaluate(run, first(run), Evaluator.EPISODES, List.of(), unheard())
                            .evaluation())
                    .equals(first(run).greedy());
        } catch (InputException | PluginFailure e) {
            return false;
        }
    }

    /** That the code has changed is known by now. */
    private Monitor unheard() {
        Interruption interruption = build.monitor.interruption();
        return () -> interruption;
    }

    private static SeedResult first(Run run) {
        return run.seed(OptionalLong.empty());
    }

    private String svg(Scene scene) {
        byte[] drawn = draw("figure.svg", renderer -> renderer.show(scene));
        return build.add("figures/" + new Hash().add(drawn).hex().substring(0, 12) + ".svg", () -> drawn);
    }

    private String figure(List<Part> parts, String caption, List<Key> legend, String film) {
        return build.template("figure")
                .with("parts", parts)
                .with("caption", caption)
                .with("hasLegend", !legend.isEmpty())
                .with("legend", legend)
                .with("film", film)
                .html();
    }

    private byte[] draw(String file, Consumer<RendererHandle> drawing) {
        return Renderers.file(file, Draft.EMPTY, build.workbench.catalog(), drawing);
    }
}
