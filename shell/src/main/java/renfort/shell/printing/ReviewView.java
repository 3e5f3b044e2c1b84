package renfort.shell.printing;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.kit.PlainText;
import renfort.engine.views.CsvExport;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.site.TeamReport;

/** A class's teams, for the terminal and for a spreadsheet. */
public record ReviewView(List<TeamReport> teams) {
    private static final int TEXT_WIDTH = 44;
    private static final Map<TeamReport.Reproduces, String> UNTRIED = new TreeMap<>(Map.of(
            TeamReport.Reproduces.TOO_LONG, "it was not tried; patience=SECONDS allows longer trainings",
            TeamReport.Reproduces.TEAM_CODE, "it was not tried, since that runs the team's code; --run-code does",
            TeamReport.Reproduces.FAILED, "it could not be trained here; 'reproduce FOLDER/runs/RUN' says why"));

    public void print(Console console) {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("team", "tasks, shares, and each world's best run", "gap", "again")));
        for (TeamReport team : teams) {
            if (!team.problem().isEmpty()) {
                List<String> cause = PlainText.wrapped("Broken: " + team.problem(), TEXT_WIDTH);
                for (int i = 0; i < cause.size(); i++) {
                    rows.add(List.of(i == 0 ? team.folder() : "", cause.get(i)));
                }
                continue;
            }
            rows.add(List.of(
                    team.folder(),
                    team.tasks() == 0
                            ? "No task"
                            : team.done() + " of " + NumberText.count(team.tasks(), "task") + " done"
                                    + (team.late() == 0 ? "" : ", " + team.late() + " late")));
            if (!team.members().isEmpty()) {
                PlainText.wrapped(
                                team.members().stream()
                                        .map(member -> member.name() + " "
                                                + (team.tasks() == 0
                                                        ? "(" + member.commits() + ")"
                                                        : NumberText.percent(member.share())))
                                        .collect(Collectors.joining(", ")),
                                TEXT_WIDTH)
                        .forEach(line -> rows.add(List.of("", line)));
            }
            team.worlds()
                    .forEach(best -> rows.add(List.of(
                            "",
                            best.world() + ": " + best.learner(),
                            gap(best),
                            best.reproduces().toString())));
        }
        console.table(rows);
        console.paragraph(
                "'gap' is how far the median seed is below the optimum, or 'stuck' if it seldom reaches its goal. 'again' is whether the run reproduces. A share is of the tasks' half-days; without tasks, (N) counts commits.");
        UNTRIED.forEach((outcome, why) -> {
            if (teams.stream().flatMap(team -> team.worlds().stream()).anyMatch(best -> best.reproduces() == outcome)) {
                console.line("'" + outcome + "': " + why + ".");
            }
        });
        teams.forEach(team -> team.remarks().forEach(remark -> console.warn(team.folder() + ": " + remark)));
    }

    private static String gap(TeamReport.Best best) {
        return best.gap() != null
                ? NumberText.percent(best.gap())
                : best.verdict() != null && best.verdict().isStranded() ? "stuck" : "-";
    }

    /** A row for each team and world. */
    public CsvExport csv() {
        List<String> columns = List.of(
                "folder",
                "title",
                "problem",
                "world",
                "run",
                "learner",
                "seeds",
                "steps",
                "greedyReturn",
                "policyValue",
                "optimalValue",
                "gap",
                "verdict",
                "reproduces",
                "tasks",
                "done",
                "late",
                "delay",
                "shares",
                "commits",
                "remarks");
        return new CsvExport(
                columns,
                () -> teams.stream().flatMap(team -> {
                    Stream<List<Object>> worlds = team.worlds().isEmpty()
                            ? Stream.of(Collections.nCopies(11, ""))
                            : team.worlds().stream()
                                    .map(best -> List.of(
                                            best.world(),
                                            best.run(),
                                            best.learner(),
                                            best.seeds(),
                                            best.steps(),
                                            requireNonNullElse(best.greedyReturn(), ""),
                                            requireNonNullElse(best.policyValue(), ""),
                                            requireNonNullElse(best.optimalValue(), ""),
                                            requireNonNullElse(best.gap(), ""),
                                            requireNonNullElse(best.verdict(), ""),
                                            best.reproduces().toString()));
                    List<Object> work = !team.problem().isEmpty()
                            ? Collections.nCopies(7, "")
                            : List.of(
                                    team.tasks(),
                                    team.done(),
                                    team.late(),
                                    team.delay(),
                                    team.members().stream()
                                            .filter(member -> team.tasks() > 0)
                                            .map(member -> member.name() + " " + NumberText.percent(member.share()))
                                            .collect(Collectors.joining(" / ")),
                                    team.members().stream()
                                            .map(member -> member.name() + " " + member.commits())
                                            .collect(Collectors.joining(" / ")),
                                    String.join(" / ", team.remarks()));
                    return worlds.map(world -> Stream.of(
                                    List.<Object>of(team.folder(), team.title(), team.problem()), world, work)
                            .flatMap(List::stream)
                            .toList());
                }));
    }
}
