package renfort.site;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import renfort.engine.play.Verdict;

/**
 * What a teacher wants to know of one team's folder. Its figures are those of the team's own page.
 *
 * @param problem why the folder could not be read, in which case it has nothing else; else empty
 * @param worlds the best run in each
 * @param late the tasks that ended late or are overdue
 * @param delay the longest of their delays, in working half-days
 * @param remarks what was left out, or had to be guessed
 */
public record TeamReport(
        String folder,
        String title,
        String problem,
        List<Best> worlds,
        int tasks,
        int done,
        int late,
        long delay,
        List<Member> members,
        List<String> remarks) {
    /** Whether training a run again gave the same. */
    public enum Reproduces {
        YES,
        NO,
        /** It was not tried, since it would take a while. */
        TOO_LONG,
        /** It was not tried, since that runs the team's code. */
        TEAM_CODE,
        /** It could not be trained here. */
        FAILED;

        /** As tables and phrases spell it. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * A world's best run.
     *
     * @param version a hash of the world's files and of the team's code for it
     * @param steps those of all its seeds
     * @param gap how far the median seed is below the optimum, as a share of it; null if the run was not graded, has no value or seldom reaches its goal, or if the optimum is 0
     */
    public record Best(
            String world,
            String version,
            String run,
            String learner,
            int seeds,
            long steps,
            @Nullable Double greedyReturn,
            @Nullable Double policyValue,
            @Nullable Double optimalValue,
            @Nullable Double gap,
            @Nullable Verdict verdict,
            Reproduces reproduces) {
        Best in(String other) {
            return new Best(
                    other,
                    version,
                    run,
                    learner,
                    seeds,
                    steps,
                    greedyReturn,
                    policyValue,
                    optimalValue,
                    gap,
                    verdict,
                    reproduces);
        }
    }

    /** A member, and their share of the half-days that the tasks took. */
    public record Member(String name, double share, long commits) {}

    /** The same teams, where a world that has several versions in the class is numbered, from the commonest. */
    public static List<TeamReport> numbered(List<TeamReport> teams) {
        // Once for each team that has it.
        Map<String, List<String>> versions = new HashMap<>();
        teams.stream()
                .flatMap(team -> team.worlds.stream())
                .forEach(best -> versions.computeIfAbsent(best.world, unused -> new ArrayList<>())
                        .add(best.version));

        return teams.stream().map(team -> team.numberedBy(versions)).toList();
    }

    private TeamReport numberedBy(Map<String, List<String>> versions) {
        List<Best> named = new ArrayList<>();
        List<String> said = new ArrayList<>(remarks);
        for (Best best : worlds) {
            List<String> all = requireNonNull(versions.get(best.world));
            List<String> ranked = all.stream()
                    .distinct()
                    .sorted(Comparator.comparingInt(version -> -Collections.frequency(all, version)))
                    .toList();
            named.add(ranked.size() == 1 ? best : best.in(best.world + " #" + (ranked.indexOf(best.version) + 1)));
            if (2 * Collections.frequency(all, best.version) <= all.size()) {
                said.add(
                        "run " + best.run
                                + " has other files or code for its world than half of the class or more, so their scores cannot be compared");
            }
        }
        return new TeamReport(folder, title, problem, named, tasks, done, late, delay, members, said);
    }

    static TeamReport broken(String folder, String problem) {
        return new TeamReport(folder, "", problem, List.of(), 0, 0, 0, 0, List.of(), List.of());
    }
}
