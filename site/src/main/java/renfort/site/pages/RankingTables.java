package renfort.site.pages;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.experiment.Groups;
import renfort.engine.runs.Run;
import renfort.engine.sweep.SweepRecord;
import renfort.engine.views.CurveChoice;
import renfort.site.project.Privacy;

/** Comparisons and sweeps, as a chart and a table each. */
record RankingTables(SiteBuild build, RunFigures figures, UnaryOperator<String> linkOfRun) {
    private static final int CHARTED = 5;
    private static final int RANKS_SHOWN = 15;

    private record Setting(String key, String value) {}

    private record Judged(String mark, String verdict) {}

    private record Row(
            String mark, String link, List<Setting> cells, int seeds, String mean, String interval, String cut) {}

    String comparison(List<Run> runs, Metric metric, CurveChoice curve) {
        Phrases phrases = build.phrases;
        Comparison comparison = Comparison.of(runs, metric);
        List<Contender> all = comparison.contenders();
        List<Row> rows = new ArrayList<>();
        List<Judged> standings = new ArrayList<>();
        for (Contender each : all) {
            String mark = Contender.letter(rows.size());
            rows.add(row(each, mark, List.of(new Setting("", label(each)))));
            Optional.ofNullable(each.standing().verdict())
                    .ifPresent(verdict -> standings.add(new Judged(mark, phrases.verdict(verdict))));
        }
        List<String> verdicts = IntStream.range(1, all.size())
                .mapToObj(i -> conclusion(comparison, i))
                .toList();
        return build.template("comparison")
                .with("chart", chart(all, comparison.metric(), curve, Contender::letter))
                .with("metric", phrases.metric(comparison.metric()))
                .with("overlap", comparison.sharesTrainings())
                .with("standings", standings)
                .with("mixed", comparison.mixesProblems())
                .with("rows", rows)
                .with("verdicts", verdicts)
                .html();
    }

    private String conclusion(Comparison comparison, int index) {
        Phrases phrases = build.phrases;
        Comparison.Gap gap = comparison.gap(index);
        String best = Contender.letter(0);
        String other = Contender.letter(index);
        return phrases.say("verdict-" + comparison.conclusion(index).name().toLowerCase(Locale.ROOT), best, other) + " "
                + phrases.say(
                        "gap",
                        phrases.number(gap.difference().value()),
                        phrases.range(gap.difference()),
                        best,
                        other,
                        phrases.percent(gap.improvement()));
    }

    String sweep(SweepRecord sweep, Ranking ranking, CurveChoice curve) {
        List<Ranking.Place> shown = ranking.places().stream().limit(RANKS_SHOWN).toList();
        List<Contender> best =
                shown.stream().limit(CHARTED).map(Ranking.Place::contender).toList();
        List<Row> rows = new ArrayList<>();
        for (Ranking.Place place : shown) {
            Map<String, String> settings = place.contender().settings();
            List<Setting> cells = sweep.axes().stream()
                    .map(key -> new Setting(axis(key), Privacy.of(settings.getOrDefault(key, "–"))))
                    .toList();
            rows.add(row(place.contender(), place.mark(), cells));
        }
        int all = ranking.places().size();
        return build.template("sweep")
                .with(
                        "chart",
                        chart(
                                best,
                                ranking.metric(),
                                curve,
                                index -> shown.get(index).mark()))
                .with("metric", build.phrases.metric(ranking.metric()))
                .with("axes", sweep.axes().stream().map(this::axis).toList())
                .with("winner", winner(shown))
                .with("mixed", ranking.mixesProblems(sweep.axes()))
                .with("rows", rows)
                .with("foot", build.phrases.say("sweep-foot", shown.size(), all))
                .html();
    }

    private String axis(String key) {
        return key.equals(Groups.AXIS) ? build.phrases.say("group") : key;
    }

    private String winner(List<Ranking.Place> places) {
        Ranking.Place first = places.get(0);
        return first.rank() == null
                ? ""
                : build.phrases.say(first.shared() ? "sweep-leader" : "sweep-winner", label(first.contender()));
    }

    private Row row(Contender contender, String mark, List<Setting> cells) {
        Contender.Standing standing = contender.standing();
        return new Row(
                mark,
                linkOfRun.apply(contender.run()),
                cells,
                standing.seeds(),
                build.phrases.number(standing.mean()),
                build.phrases.range(standing.interval()),
                contender.reached().orElse(standing.seeds()) < standing.seeds()
                        ? build.phrases.say("reached", contender.reached().getAsInt(), standing.seeds())
                        : standing.cut() > 0 ? build.phrases.say("cut", build.phrases.percent(standing.cut())) : "");
    }

    private String label(Contender contender) {
        String name = contender.name();
        return Privacy.of(
                name.isEmpty()
                        ? contender.label()
                        : name + (contender.label().isEmpty() ? "" : " (" + contender.label() + ")"));
    }

    private String chart(List<Contender> contenders, Metric metric, CurveChoice curve, IntFunction<String> marks) {
        Map<String, Run> runs = new LinkedHashMap<>();
        contenders.forEach(each -> runs.put(marks.apply(runs.size()) + "\u00a0· " + label(each), each.open()));
        return figures.curves(runs, curve, metric.curve());
    }
}
