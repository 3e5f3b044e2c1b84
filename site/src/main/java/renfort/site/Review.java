package renfort.site;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import renfort.api.InputException;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Slot;
import renfort.engine.comparison.Axes;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Verdict;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunListing;
import renfort.engine.runs.RunStore;
import renfort.engine.runs.Totals;
import renfort.engine.sweep.Tuning;
import renfort.site.git.Git;
import renfort.site.git.GitHistory;
import renfort.site.pages.Phrases;
import renfort.site.pages.ReviewPage;
import renfort.site.pages.TeamWork;
import renfort.site.project.Privacy;
import renfort.site.project.Project;
import renfort.site.project.ProjectFile;

/**
 * Reads teams' folders for their teacher. It writes nothing there, and runs nothing of theirs unless {@code reproducer} does.
 *
 * @param reproducer says whether a run reproduces
 */
public record Review(
        Catalog catalog, LocalDateTime now, Monitor monitor, Function<Run, TeamReport.Reproduces> reproducer) {
    /** Reads a folder, which the report calls by a name. */
    public TeamReport of(String name, Path folder) {
        monitor.interruption().check();
        try {
            if (!Files.isDirectory(folder)) {
                return TeamReport.broken(name, "there is no such folder");
            }
            var runs = new RunStore(folder.toRealPath().resolve("runs"));
            if (!Files.exists(folder.resolve(Project.FILE)) && runs.ids().isEmpty()) {
                return TeamReport.broken(name, "it has no " + Project.FILE + " and no run");
            }
            Project project = ProjectFile.readOrBlank(folder.toRealPath());
            return read(name, project, runs);
        } catch (CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            // One team's folder must not cost the whole class.
            return TeamReport.broken(
                    name,
                    local(
                            e instanceof InputException ? String.valueOf(e.getMessage()) : "it cannot be read: " + e,
                            folder));
        }
    }

    private TeamReport read(String name, Project project, RunStore store) {
        var history = new GitHistory(new Git(project.folder()), project.branches());
        var work = new TeamWork(project, history, new Workbench(catalog, store), now, monitor);
        List<String> remarks = new ArrayList<>();
        List<Run> runs = new ArrayList<>();
        for (RunListing listed : store.list(remarks::add)) {
            if (listed.head().finished()
                    && (!listed.head().origin().equals(Tuning.ORIGIN)
                            || !listed.notes().name().isEmpty())) {
                try {
                    Run run = store.open(listed.id());
                    run.checkIntact();
                    runs.add(run);
                } catch (InputException e) {
                    remarks.add(String.valueOf(e.getMessage()));
                }
            }
        }
        if (history.state() != GitHistory.State.WHOLE) {
            remarks.add(
                    history.state() == GitHistory.State.SHALLOW
                            ? "the clone is shallow, so dates and commits are missing"
                            : "git gives no history of it");
        }
        remarks.addAll(history.doubts(project.undatedBranches()));
        List<TeamReport.Best> worlds = new ArrayList<>();
        Axes.split(runs, run -> Privacy.of(run.caption().problem()))
                .forEach((world, same) ->
                        Axes.split(same, Review::version).values().forEach(alike -> worlds.add(best(world, alike))));
        List<Long> delays = work.delays();
        return new TeamReport(
                name,
                project.title(),
                "",
                worlds,
                project.tasks().size(),
                work.done(),
                delays.size(),
                delays.stream().reduce(0L, Math::max),
                work.people().stream()
                        .map(person -> new TeamReport.Member(person, work.share(person), work.commits(person)))
                        .toList(),
                remarks.stream().map(remark -> local(remark, project.folder())).toList());
    }

    /** What a world's name does not tell: its files and the team's code, either of which may have changed between runs. */
    private static String version(Run run) {
        var hash = new Hash();
        run.record().experiment().keySet().stream()
                .filter(key -> key.startsWith("env."))
                .forEach(key -> run.input(key).ifPresent(hash::add));
        run.record().plugins().stream()
                .filter(stamp -> stamp.kind() == Kind.ENVIRONMENT && !stamp.isBuiltIn())
                .forEach(stamp -> hash.add(stamp.codeHash()));
        return hash.hex();
    }

    /** A cause without this machine's folders. */
    private static String local(String cause, Path folder) {
        return Privacy.of(cause.replace(folder.toAbsolutePath() + "/", ""));
    }

    /** One that reaches its goal; then the nearest to its optimum; else the highest greedy return; then the one of most seeds, and the latest. */
    private TeamReport.Best best(String world, List<Run> runs) {
        Run run = runs.stream()
                .max(Comparator.<Run, Boolean>comparing(
                                each -> Verdict.of(each.record().seeds())
                                        .filter(Verdict::isStranded)
                                        .isEmpty())
                        .thenComparingDouble(each -> -Verdict.of(each.record().seeds())
                                .flatMap(Verdict::medianGap)
                                .orElse(Double.POSITIVE_INFINITY))
                        .thenComparingDouble(each ->
                                requireNonNullElse(each.record().totals().greedyReturn(), Double.NEGATIVE_INFINITY))
                        .thenComparingInt(each -> each.record().seeds().size())
                        .thenComparing(Run::id))
                .orElseThrow();
        Optional<Verdict> verdict = Verdict.of(run.record().seeds());
        Totals totals = run.record().totals();
        return new TeamReport.Best(
                world,
                version(run),
                run.id(),
                learner(run),
                totals.seeds(),
                totals.steps(),
                totals.greedyReturn(),
                totals.policyValue(),
                totals.optimalValue(),
                verdict.filter(own -> own.isRelative() && !own.isStranded())
                        .flatMap(Verdict::medianGap)
                        .filter(Double::isFinite)
                        .orElse(null),
                verdict.orElse(null),
                reproducer.apply(run));
    }

    /** Values that were imported, or started from, were not learned by that learner. */
    private static String learner(Run run) {
        String id = run.caption().value(Slot.LEARNER.key());
        String from = RunSettings.FROM.name();
        if (run.input(from).isEmpty()) {
            return id;
        }
        String file = Privacy.of(run.caption().value(from).replaceFirst("\\.json$", ""));
        return run.record().totals().steps() == 0 ? "import " + file : id + " " + from + "=" + file;
    }

    /** One file of HTML that needs nothing else. */
    public String page(List<TeamReport> teams, String language) {
        var phrases = new Phrases(language);
        return new ReviewPage(language)
                .html(teams.stream().map(team -> row(team, phrases)).toList(), now.toLocalDate());
    }

    private static ReviewPage.Row row(TeamReport team, Phrases phrases) {
        return new ReviewPage.Row(
                team.folder(),
                team.title().equals(Folders.name(Path.of(team.folder()))) ? "" : team.title(),
                team.problem(),
                team.worlds().stream()
                        .map(best -> new ReviewPage.World(
                                best.world(),
                                best.learner(),
                                best.run(),
                                phrases.count(best.seeds(), "seeds") + " · " + phrases.count(best.steps(), "steps"),
                                phrases.number(requireNonNullElse(best.greedyReturn(), Double.NaN)),
                                best.verdict() == null ? phrases.say("ungraded") : phrases.verdict(best.verdict()),
                                best.reproduces().toString(),
                                phrases.say("reproduces-" + best.reproduces())))
                        .toList(),
                team.tasks() == 0 ? "–" : team.done() + " / " + team.tasks(),
                team.late() == 0
                        ? ""
                        : phrases.say("review-late", team.late(), phrases.count(team.delay(), "half-days")),
                team.members().stream()
                        .map(member -> new ReviewPage.Person(
                                member.name(),
                                team.tasks() == 0 ? "" : phrases.percent(member.share()),
                                phrases.count(member.commits(), "commits")))
                        .toList(),
                team.remarks());
    }
}
