package renfort.site.pages;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.runs.Run;
import renfort.engine.sweep.SweepRecord;
import renfort.site.project.Privacy;

/** Comparisons and sweeps, as a chart and a table each. */
record RankingTables(SiteBuild build, RunFigures figures, UnaryOperator<String> linkOfRun) {
    private static final int CHARTED = 5;
    private static final int RANKS_SHOWN = 15;

    String comparison(List<Run> runs, Metric metric) {
        Phrases phrases = build.phrases;
        Comparison comparison = Comparison.of(runs, metric);
        List<Contender> all = comparison.contenders();
        return build.fill(
                "comparison",
                "chart",
                chart(all, comparison.metric(), Contender::letter),
                "metric",
                phrases.word("metric", comparison.metric().name()),
                "overlap",
                comparison.sharesTrainings(),
                "standings",
                IntStream.range(0, all.size())
                        .boxed()
                        .flatMap(i -> all
                                .get(i)
                                .verdict()
                                .map(verdict -> Templates.values(
                                        "mark", Contender.letter(i), "verdict", phrases.verdict(verdict)))
                                .stream())
                        .toList(),
                "mixed",
                comparison.mixesProblems(),
                "rows",
                IntStream.range(0, all.size())
                        .mapToObj(i -> row(all.get(i), Contender.letter(i), List.of(label(all.get(i)))))
                        .toList(),
                "verdicts",
                IntStream.range(1, all.size())
                        .mapToObj(i -> phrases.say(
                                        "verdict-"
                                                + comparison
                                                        .conclusion(i)
                                                        .name()
                                                        .toLowerCase(Locale.ROOT),
                                        Contender.letter(0),
                                        Contender.letter(i))
                                + " "
                                + phrases.say(
                                        "gap",
                                        phrases.number(comparison.gap(i).value()),
                                        phrases.range(comparison.gap(i)),
                                        Contender.letter(0),
                                        Contender.letter(i),
                                        phrases.percent(comparison.improvement(i))))
                        .toList());
    }

    String sweep(SweepRecord sweep, Ranking ranking) {
        List<Ranking.Place> shown = ranking.places().stream().limit(RANKS_SHOWN).toList();
        return build.fill(
                "sweep",
                "chart",
                chart(
                        shown.stream()
                                .limit(CHARTED)
                                .map(Ranking.Place::contender)
                                .toList(),
                        ranking.metric(),
                        index -> "" + (index + 1)),
                "metric",
                build.phrases.word("metric", ranking.metric().name()),
                "axes",
                sweep.axes(),
                "mixed",
                ranking.mixesProblems(sweep.axes()),
                "rows",
                shown.stream()
                        .map(place -> row(
                                place.contender(),
                                place.mark(),
                                sweep.axes().stream()
                                        .map(key -> Privacy.of(
                                                place.contender().settings().getOrDefault(key, "–")))
                                        .toList()))
                        .toList(),
                "foot",
                build.phrases.say("sweep-foot", shown.size(), ranking.places().size()));
    }

    private Map<String, Object> row(Contender contender, String mark, List<String> cells) {
        return Templates.values(
                "mark",
                mark,
                "link",
                linkOfRun.apply(contender.run()),
                "cells",
                cells,
                "seeds",
                contender.sample().size(),
                "mean",
                build.phrases.number(contender.sample().mean()),
                "interval",
                build.phrases.range(contender.sample().interval()),
                "cut",
                contender.cut() > 0 ? build.phrases.say("cut", build.phrases.percent(contender.cut())) : "");
    }

    private String label(Contender contender) {
        String name = build.workbench.runs().open(contender.run()).notes().name();
        return Privacy.of(
                name.isEmpty()
                        ? contender.label()
                        : name + (contender.label().isEmpty() ? "" : " (" + contender.label() + ")"));
    }

    private String chart(List<Contender> contenders, Metric metric, IntFunction<String> marks) {
        Map<String, Run> runs = new LinkedHashMap<>();
        contenders.forEach(each -> runs.put(
                marks.apply(runs.size()) + ": " + label(each),
                build.workbench.runs().open(each.run())));
        return figures.curves(runs, metric.curve());
    }
}
