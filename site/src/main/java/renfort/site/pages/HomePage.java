package renfort.site.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import renfort.site.git.Commit;
import renfort.site.project.Project;

/** The first page: who, what, and how far. */
record HomePage(SiteBuild build, TasksPage tasks, ActivityPage activity, ExperimentsPage experiments) {
    private static final int LATEST_COMMITS = 5;

    private record Figure(String link, String number, String label) {}

    private record Person(String name, String role, String colour, String initials) {}

    private record Milestone(String label, String date, String kind, String word) {}

    String html(String text, List<Pages.Page> pages, List<Pages.Page> decks) {
        Project project = build.project;
        List<Person> team = project.team().isEmpty()
                ? activity.people().stream().map(name -> person(name, "")).toList()
                : project.team().stream()
                        .map(member -> person(member.name(), member.role()))
                        .toList();
        List<Milestone> milestones =
                project.milestones().stream().map(this::milestone).toList();
        List<Commit> latest = activity.commits().stream().limit(LATEST_COMMITS).toList();
        return build.template("home")
                .with("title", project.title())
                .with("state", project.state())
                .with("repository", project.repository())
                .with("figures", figures())
                .with("text", text)
                .with("updated", build.updated())
                .with("hasTeam", !team.isEmpty())
                .with("team", team)
                .with("hasMilestones", !milestones.isEmpty())
                .with("milestones", milestones)
                .with("latest", activity.lines(latest, true))
                .with("highlight", experiments.highlight())
                .with("hasDocuments", !pages.isEmpty() || !decks.isEmpty())
                .with("pages", Pages.links(pages))
                .with("decks", Pages.links(decks))
                .html();
    }

    private List<Figure> figures() {
        Phrases phrases = build.phrases;
        List<Commit> commits = activity.commits();
        List<Figure> figures = new ArrayList<>();
        int planned = build.project.tasks().size();
        if (planned > 0) {
            figures.add(new Figure("tasks.html", tasks.done() + " / " + planned, phrases.say("tasks-done")));
        }
        if (!commits.isEmpty()) {
            String until = phrases.shortDate(commits.get(0).time().toLocalDate());
            figures.add(
                    new Figure("activity.html", phrases.number(commits.size()), phrases.say("commits-until", until)));
        }
        if (experiments.count() > 0) {
            figures.add(
                    new Figure("experiments.html", phrases.number(experiments.count()), phrases.say("runs-stored")));
        }
        build.project.milestones().stream()
                .filter(next -> !next.done() && !next.date().isBefore(build.now.day()))
                .findFirst()
                .ifPresent(
                        next -> figures.add(new Figure("#milestones", phrases.shortDate(next.date()), next.title())));
        return figures;
    }

    private Milestone milestone(Project.Milestone own) {
        String state = own.done() ? "done" : own.date().isBefore(build.now.day()) ? "late" : "coming";
        return new Milestone(
                own.title(), build.phrases.date(own.date()), state, build.phrases.say("milestone-" + state));
    }

    private Person person(String name, String role) {
        String initials = Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}")
                .matcher(name)
                .results()
                .limit(2)
                .map(found -> found.group().toUpperCase(Locale.ROOT))
                .collect(Collectors.joining());
        return new Person(name, role, activity.colour(name), initials);
    }
}
