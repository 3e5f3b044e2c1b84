package renfort.site.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import renfort.site.git.Commit;
import renfort.site.project.Project;

/** The first page: who, what, and how far. */
final class HomePage {
    private static final int LATEST_COMMITS = 5;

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
        List<Map<String, Object>> figures = new ArrayList<>();
        if (!project.tasks().isEmpty()) {
            figures.add(
                    figure("tasks.html", tasks.done() + " / " + project.tasks().size(), phrases.say("tasks-done")));
        }
        if (!commits.isEmpty()) {
            figures.add(figure(
                    "activity.html",
                    phrases.number(commits.size()),
                    phrases.say(
                            "commits-until",
                            phrases.shortDate(commits.get(0).time().toLocalDate()))));
        }
        if (experiments.count() > 0) {
            figures.add(figure("experiments.html", phrases.number(experiments.count()), phrases.say("runs-stored")));
        }
        project.milestones().stream()
                .filter(next -> !next.done() && !next.date().isBefore(build.now.day()))
                .findFirst()
                .ifPresent(next -> figures.add(figure("#milestones", phrases.shortDate(next.date()), next.title())));
        List<Project.Member> team = project.team().isEmpty()
                ? activity.people().stream()
                        .map(name -> new Project.Member(name, "", List.of()))
                        .toList()
                : project.team();
        return build.fill(
                "home",
                "title",
                project.title(),
                "state",
                project.state(),
                "repository",
                project.repository(),
                "figures",
                figures,
                "text",
                text,
                "updated",
                phrases.say("updated", phrases.date(build.now.day())),
                "hasTeam",
                !team.isEmpty(),
                "team",
                team.stream()
                        .map(member -> Templates.values(
                                "name",
                                member.name(),
                                "role",
                                member.role(),
                                "colour",
                                activity.colour(member.name()),
                                "initials",
                                initials(member.name())))
                        .toList(),
                "hasMilestones",
                !project.milestones().isEmpty(),
                "milestones",
                project.milestones().stream()
                        .map(milestone -> {
                            String state = milestone.done()
                                    ? "done"
                                    : milestone.date().isBefore(build.now.day()) ? "late" : "coming";
                            return Templates.values(
                                    "label",
                                    milestone.title(),
                                    "date",
                                    phrases.date(milestone.date()),
                                    "kind",
                                    state,
                                    "word",
                                    phrases.say("milestone-" + state));
                        })
                        .toList(),
                "latest",
                activity.lines(commits.stream().limit(LATEST_COMMITS).toList(), true),
                "highlight",
                experiments.highlight(),
                "hasDocuments",
                !pages.isEmpty() || !decks.isEmpty(),
                "pages",
                Pages.links(pages),
                "decks",
                Pages.links(decks));
    }

    private static Map<String, Object> figure(String link, String number, String label) {
        return Templates.values("link", link, "number", number, "label", label);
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
