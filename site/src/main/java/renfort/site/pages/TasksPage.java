package renfort.site.pages;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import renfort.api.setting.Numbers;
import renfort.site.project.HalfDay;
import renfort.site.project.Privacy;
import renfort.site.project.Project;

/** The planned and actual charts, the delays, and each member's share. */
final class TasksPage {
    private static final int MOST_DATES = 7;
    /** A longer chart has no room for its half-days and weekends. */
    private static final int MOST_RULED_DAYS = 120;

    private final SiteBuild build;
    private final Phrases phrases;
    private final List<TaskProgress> tasks;
    private final List<String> people;
    // Both charts run from the first half-day of one day to the last of another.
    private final long first;
    private final long length;

    TasksPage(SiteBuild build) {
        this.build = build;
        phrases = build.phrases;
        tasks = build.project.tasks().stream()
                .map(task -> TaskProgress.of(task, build))
                .toList();
        people = Stream.concat(
                        build.project.team().stream().map(Project.Member::name),
                        tasks.stream().flatMap(each -> each.task().owners().stream()))
                .distinct()
                .toList();
        List<HalfDay> ends = tasks.stream()
                .flatMap(each -> Stream.concat(each.planned().stream(), each.taken(build.now).stream()))
                .flatMap(List::stream)
                .sorted()
                .toList();
        first = HalfDay.of((ends.isEmpty() ? build.now : ends.get(0)).day(), false)
                .index();
        length = HalfDay.of((ends.isEmpty() ? build.now : ends.get(ends.size() - 1)).day(), true)
                        .index()
                + 1
                - first;
        if (tasks.isEmpty()) {
            build.ask(Project.FILE + " lists no tasks, so there are no task charts.");
        }
    }

    long done() {
        return tasks.stream().filter(each -> each.end().isPresent()).count();
    }

    String page() {
        return build.fill(
                "tasks",
                "any",
                !tasks.isEmpty(),
                "planned",
                chart(false),
                "actual",
                chart(true),
                "shares",
                shares(),
                "rows",
                tasks.stream()
                        .map(each -> row(
                                each,
                                "branch",
                                Privacy.of(each.task().branch()),
                                "plan",
                                each.planned().map(this::span).orElse("–"),
                                "real",
                                each.start().isEmpty() && each.end().isEmpty()
                                        ? "–"
                                        : phrases.say(
                                                "range",
                                                each.start()
                                                        .map(phrases::halfDay)
                                                        .orElse("?"),
                                                each.end().map(phrases::halfDay).orElse("…")),
                                "kind",
                                each.state(),
                                "state",
                                phrases.say("task-" + each.state()),
                                "delay",
                                delay(each),
                                "late",
                                isLate(each)))
                        .toList());
    }

    /** The actual chart keeps the plan as a thin line. */
    String chart(boolean actual) {
        if (tasks.isEmpty()) {
            return build.fill("absent", "text", phrases.say("no-tasks"));
        }
        long days = length / 2;
        long apart = (days + MOST_DATES - 1) / MOST_DATES;
        List<LocalDate> ruled = LongStream.range(0, days <= MOST_RULED_DAYS ? days : 0)
                .mapToObj(this::day)
                .toList();
        return build.fill(
                "gantt",
                "day",
                percent(days <= MOST_RULED_DAYS ? 2 : 2 * apart),
                "halves",
                days <= MOST_RULED_DAYS / 4,
                "dates",
                LongStream.iterate(0, day -> day + apart / 2 < days, day -> day + apart)
                        .mapToObj(
                                day -> Templates.values("left", percent(2 * day), "label", phrases.shortDate(day(day))))
                        .toList(),
                "weekends",
                ruled.stream()
                        .filter(HalfDay::isWeekend)
                        .map(day -> bar(List.of(HalfDay.of(day, false), HalfDay.of(day, true))))
                        .toList(),
                "today",
                build.now.index() >= first && build.now.index() < first + length
                        ? List.of(bar(List.of(build.now, build.now)))
                        : List.of(),
                "rows",
                tasks.stream()
                        .map(each -> row(
                                each,
                                "paint",
                                paint(each.task().owners()),
                                "bar",
                                (actual ? each.taken(build.now) : each.planned())
                                        .map(this::bar).stream().toList(),
                                "plan",
                                each.planned().filter(span -> actual).map(this::bar).stream()
                                        .toList(),
                                "open",
                                actual && each.end().isEmpty(),
                                "delay",
                                actual && isLate(each) ? delay(each) : ""))
                        .toList(),
                "actual",
                actual,
                "people",
                people.stream()
                        .map(name -> Templates.values("name", name, "colour", colour(name)))
                        .toList());
    }

    /** A task with several owners counts equally for each. */
    String shares() {
        ToDoubleBiFunction<String, Boolean> load = (name, actual) -> tasks.stream()
                .filter(each -> each.task().owners().contains(name))
                .mapToDouble(each -> (double) (actual ? each.taken(build.now) : each.planned())
                                .map(span -> span.get(0).through(span.get(1)))
                                .orElse(0L)
                        / each.task().owners().size())
                .sum();
        BiFunction<String, Boolean, Map<String, Object>> share = (name, actual) -> {
            double own = load.applyAsDouble(name, actual);
            double part = own == 0
                    ? 0
                    : own
                            / people.stream()
                                    .mapToDouble(other -> load.applyAsDouble(other, actual))
                                    .sum();
            return Templates.values(
                    "halves",
                    phrases.number(Math.rint(10 * own) / 10),
                    "share",
                    phrases.percent(part),
                    "width",
                    Numbers.round(100 * part, 3));
        };
        return build.fill(
                "shares",
                "people",
                people.stream()
                        .map(name -> Templates.values(
                                "name",
                                name,
                                "colour",
                                colour(name),
                                "loads",
                                List.of(share.apply(name, false), share.apply(name, true))))
                        .toList());
    }

    private static Map<String, Object> row(TaskProgress progress, Object... more) {
        Map<String, Object> row = new HashMap<>(Templates.values(more));
        row.putAll(Map.of(
                "title",
                progress.task().title(),
                "owners",
                String.join(", ", progress.task().owners())));
        return row;
    }

    private LocalDate day(long offset) {
        return new HalfDay(first + 2 * offset).day();
    }

    private Map<String, Object> bar(List<HalfDay> span) {
        return Templates.values(
                "left",
                percent(span.get(0).index() - first),
                "width",
                percent(span.get(1).index() + 1 - span.get(0).index()),
                "span",
                span(span));
    }

    private String percent(long halves) {
        return Numbers.round(100.0 * (double) halves / (double) length, 6);
    }

    private String span(List<HalfDay> span) {
        return span.get(0).equals(span.get(1))
                ? phrases.halfDay(span.get(0))
                : phrases.say("range", phrases.halfDay(span.get(0)), phrases.halfDay(span.get(1)));
    }

    private boolean isLate(TaskProgress task) {
        return task.delay(build.now).orElse(0L) > 0;
    }

    private String delay(TaskProgress task) {
        return task.delay(build.now)
                .map(halves -> halves == 0
                        ? phrases.say("on-time")
                        : phrases.say(halves > 0 ? "late" : "early", phrases.count(Math.abs(halves), "half-days")))
                .orElse("");
    }

    private String colour(String name) {
        return Palette.of(people.indexOf(name));
    }

    /** A stripe for each owner. */
    private String paint(List<String> owners) {
        return owners.isEmpty()
                ? Palette.of(-1)
                : IntStream.range(0, owners.size())
                        .mapToObj(i -> colour(owners.get(i)) + " " + 100 * i / owners.size() + "% "
                                + 100 * (i + 1) / owners.size() + "%")
                        .collect(Collectors.joining(",", "linear-gradient(", ")"));
    }
}
