package renfort.shell.printing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.engine.comparison.Aggregates;
import renfort.engine.statistics.Interval;
import renfort.engine.views.CsvExport;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;

/** Prints methods across worlds: each world's scores, then the aggregates. */
public record AggregatesView(Aggregates all) {
    private static final List<String> AGGREGATES = List.of("interquartile mean", "optimality gap");

    /** Under the table of the world at an index, {@code differences} prints what its seeds can tell. */
    public void print(Console console, IntConsumer differences) {
        for (int world = 0; world < all.worlds().size(); world++) {
            Aggregates.Scale scale = all.worlds().get(world);
            console.line("");
            console.heading(scale.world() + ": random play has " + NumberText.value(scale.random()) + ", and the "
                    + (scale.exact() ? "optimum " : "best seed ") + NumberText.value(scale.best()));
            List<List<String>> rows = new ArrayList<>(List.of(List.of("", scale.metric(), "95% interval")));
            for (Aggregates.Method each : all.methods()) {
                rows.add(List.of(
                        each.method(),
                        NumberText.value(each.means().get(world).value()),
                        NumberText.range(each.means().get(world))));
            }
            console.table(rows);
            differences.accept(world);
        }
        console.line("");
        console.heading("Across the " + all.worlds().size() + " worlds, from 0 for random play to 1 for the best");
        console.table(Stream.concat(
                        Stream.of(List.of("", AGGREGATES.get(0), AGGREGATES.get(1))),
                        all.methods().stream()
                                .map(each -> List.of(
                                        each.method(), text(each.interquartileMean()), text(each.optimalityGap()))))
                .toList());
        console.line("");
        console.heading("The probability that a seed of one beats a seed of another");
        console.table(all.improvements().stream()
                .filter(pair -> all.methods().size() <= 5
                        || pair.first().equals(all.methods().get(0).method()))
                .map(pair -> List.of(pair.first(), "over " + pair.second(), text(pair.probability())))
                .toList());
        int fewest = all.methods().stream()
                .mapToInt(each -> each.scores().get(0).size())
                .min()
                .orElseThrow();
        console.paragraph("In brackets are 95% intervals, by stratified bootstrap."
                + (fewest < 10
                        ? " With " + NumberText.count(fewest, "seed") + " a world they are too narrow: use 10 or more."
                        : ""));
    }

    private static String text(Interval interval) {
        return NumberText.value(interval.value())
                + (Double.isNaN(interval.low()) ? "" : " (" + NumberText.range(interval) + ")");
    }

    /** A column for each method, and a row for each world and each aggregate. */
    public List<List<String>> wide() {
        List<List<String>> rows = new ArrayList<>(
                List.of(Stream.concat(Stream.of(""), all.methods().stream().map(Aggregates.Method::method))
                        .toList()));
        for (int row = 0; row < all.worlds().size() + AGGREGATES.size(); row++) {
            int at = row;
            rows.add(Stream.concat(
                            Stream.of(
                                    at < all.worlds().size()
                                            ? all.worlds().get(at).world()
                                            : figure(at)),
                            all.methods().stream()
                                    .map(each -> text(figures(each).get(at))))
                    .toList());
        }
        return rows;
    }

    /** The same, with a row for each number. */
    public CsvExport tidy() {
        return new CsvExport(
                List.of("method", "world", "metric", "seeds", "value", "low", "high"),
                () -> all.methods().stream()
                        .flatMap(each -> IntStream.range(0, figures(each).size())
                                .mapToObj(at -> {
                                    Interval own = figures(each).get(at);
                                    return List.of(
                                            each.method(),
                                            at < all.worlds().size()
                                                    ? all.worlds().get(at).world()
                                                    : "all",
                                            figure(at),
                                            each.scores().get(0).size(),
                                            own.value(),
                                            own.low(),
                                            own.high());
                                })));
    }

    private String figure(int at) {
        return at < all.worlds().size()
                ? all.worlds().get(at).metric()
                : AGGREGATES.get(at - all.worlds().size());
    }

    private static List<Interval> figures(Aggregates.Method method) {
        return Stream.concat(method.means().stream(), Stream.of(method.interquartileMean(), method.optimalityGap()))
                .toList();
    }
}
