package renfort.shell.printing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.results.CurveColumns;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;

/** Prints a ranking, with a column for each axis. */
public record RankingView(Console console, Ranking ranking, List<String> axes) {
    static final String UNREACHED = "A seed that never reached the score counts with the whole budget.";

    public void print(int most) {
        List<Ranking.Place> shown = ranking.places().stream().limit(most).toList();
        boolean anyCut =
                shown.stream().anyMatch(place -> place.contender().standing().cut() > 0);
        List<List<String>> rows = new ArrayList<>();
        String metric = ranking.metric().name();
        rows.add(row("rank", axes.stream(), metric, "95% interval", "training", "run", anyCut ? "cut" : ""));
        for (Ranking.Place place : shown) {
            Contender.Standing each = place.contender().standing();
            rows.add(row(
                    place.mark(),
                    axes.stream().map(key -> each.settings().getOrDefault(key, "-")),
                    ComparisonView.mean(place.contender()),
                    NumberText.range(each.interval()),
                    NumberText.value(place.contender().training()),
                    each.run().substring(each.run().lastIndexOf('-') + 1),
                    each.cut() > 0 ? NumberText.percent(each.cut()) : ""));
        }
        console.line("");
        console.table(rows);
        if (shown.size() < ranking.places().size()) {
            console.line("  (" + (ranking.places().size() - shown.size()) + " more; top=N or --json shows them)");
        }
        console.paragraph((ranking.metric().lowerIsBetter() ? "The lowest" : "The highest") + " counts as best"
                + (metric.equals(CurveColumns.LENGTH) ? ", even where an episode is short because it failed" : "")
                + ". Equal scores go by how fast they were learned: 'training' is the mean return while learning.");
        if (shown.stream().anyMatch(Ranking.Place::shared)) {
            console.line("'=' marks ranks that this many seeds cannot tell apart.");
        }
        if (shown.stream().anyMatch(place -> place.rank() == null)) {
            console.line("'-' marks runs that have no " + metric + ", and so no rank.");
        }
        if (metric.startsWith(Metric.STEPS_TO)) {
            console.line(UNREACHED);
        }
        if (shown.stream().allMatch(place -> place.contender().predicts())
                && !metric.toLowerCase(Locale.ROOT).endsWith(CurveColumns.ERROR)) {
            console.warn(
                    "These runs play a target policy, so " + metric
                            + " tells of that policy and not of what they learned. Their error needs a model, and criterion=discounted.");
        }
        if (anyCut) {
            console.line(
                    "'cut' is the share of greedy episodes that the time limit ended, so their score depends on max-steps.");
        }
        ComparisonView.warnOfUntrained(console, ranking.places().stream().map(Ranking.Place::contender));
        if (ranking.mixesProblems(axes)) {
            console.warn(ComparisonView.MIXED);
        }
    }

    private static List<String> row(String rank, Stream<String> settings, String... figures) {
        return Stream.of(Stream.of(rank), settings, Stream.of(figures))
                .flatMap(cells -> cells)
                .toList();
    }
}
