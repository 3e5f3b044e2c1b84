package renfort.site.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import renfort.site.git.Commit;
import renfort.site.project.Project;

/** The first page: who, what, and how far. */
final class HomePage {
    private static final int LATEST_COMMITS = 5;

    private record Figure(String link, String number, String label) {}

    private record Person(String name, String role, String colour, String initials) {}

    private record Milestone(String label, String date, String kind, String word) {}

    private HomePage() {}

    static String of(
            SiteBuild build,
            TasksPage tasks,
            ActivityPage activity,
            ExperimentsPage experiments,
            String text,
            List<Pages.Page> pages,
            List<Pages.Page> decks) {
        Project project = build.project;
        Phrases phrases = build.phrases;
        List<Commit> commits = activity.commits();
        List<Figure> figures = new ArrayList<>();
        if (!project.tasks().isEmpty()) {
            figures.add(new Figure(
                    "tasks.html", tasks.done() + " / " + project.tasks().size(), phrases.say("tasks-done")));
        }
        if (!commits.isEmpty()) {
            figures.add(new Figure(
                    "activity.html",
                    phrases.number(commits.size()),
                    phrases.say(
                            "commits-until",
                            phrases.shortDate(commits.get(0).time().toLocalDate()))));
        }
        if (experiments.count() > 0) {
            figures.add(
                    new Figure("experiments.html", phrases.number(experiments.count()), phrases.say("runs-stored")));
        }
        project.milestones().stream()
                .filter(next -> !next.done() && !next.date().isBefore(build.now.day()))
                .findFirst()
                .ifPresent(
                        next -> figures.add(new Figure("#milestones", phrases.shortDate(next.date()), next.title())));
        List<Project.Member> team = project.team().isEmpty()
                ? activity.people().stream()
                        .map(name -> new Project.Member(name, "", List.of()))
                        .toList()
                : project.team();
        return build.template("home")
                .with("title", project.title())
                .with("state", project.state())
                .with("repository", project.repository())
                .with("figures", figures)
                .with("text", text)
                .with("updated", phrases.say("updated", phrases.date(build.now.day())))
                .with("hasTeam", !team.isEmpty())
                .with(
                        "team",
                        team.stream()
                                .map(member -> new Person(
                                        member.name(),
                                        member.role(),
                                        activity.colour(member.name()),
                                        initials(member.name())))
                                .toList())
                .with("hasMilestones", !project.milestones().isEmpty())
                .with(
                        "milestones",
                        project.milestones().stream()
                                .map(milestone -> {
                                    String state = milestone.done()
                                            ? "done"
                                            : milestone.date().isBefore(build.now.day()) ? "late" : "coming";
                                    return new Milestone(
                                            milestone.title(),
                                            phrases.date(milestone.date()),
                                            state,
                                            phrases.say("milestone-" + state));
                                })
                                .toList())
                .with(
                        "latest",
                        activity.lines(commits.stream().limit(LATEST_COMMITS).toList(), true))
                .with("highlight", experiments.highlight())
                .with("hasDocuments", !pages.isEmpty() || !decks.isEmpty())
                .with("pages", Pages.links(pages))
                .with("decks", Pages.links(decks))
                .html();
    }

    private static String initials(String name) {
        return Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}")
                .matcher(name)
                .results()
                .limit(2)
                .map(found -> found.group().toUpperCase(Locale.ROOT))
                .collect(Collectors.joining());
    }
}
