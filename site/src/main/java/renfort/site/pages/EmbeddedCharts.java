package renfort.site.pages;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import renfort.api.setting.Spelling;
import renfort.engine.comparison.Metric;
import renfort.engine.runs.RunStore;
import renfort.site.project.Project;

/** The site's charts, for the team's pages and slides: {@code ![](renfort:curve/RUN)} and the like. */
record EmbeddedCharts(TasksPage tasks, ActivityPage activity, ExperimentsPage experiments) {
    static final String SCHEME = "renfort:";

    private static final List<String> KINDS = List.of(
            "planned", "actual", "shares", "activity", "curve", "policy", "values", "replay", "compare", "sweep");

    /** @param address what follows the scheme */
    String html(String address, String place) {
        String[] parts = address.split("/", 2);
        String kind = parts[0].toLowerCase(Locale.ROOT);
        var subject = new Project.Reference(parts.length > 1 ? parts[1] : RunStore.LAST, place);
        return switch (kind) {
            case "planned", "actual" -> tasks.chart(kind.equals("actual"));
            case "shares" -> tasks.shares();
            case "activity" -> activity.table();
            case "curve", "policy", "values", "replay" -> experiments.figure(subject, kind);
            case "compare" -> {
                List<Project.Reference> runs = Stream.of(subject.text().split(",", -1))
                        .map(run -> new Project.Reference(run.strip(), place))
                        .toList();
                yield experiments.comparison(
                        new Project.Comparing("", runs, Metric.DEFAULT.name(), Metric.Best.AUTO, ""));
            }
            case "sweep" -> experiments.sweep(subject);
            default -> throw Spelling.unknown("chart", kind, KINDS);
        };
    }
}
