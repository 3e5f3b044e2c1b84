package renfort.site;

import java.util.List;
import java.util.Locale;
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
@Override public String toString() { return name().toLowerCase(Locale.ROOT).replace('_', '-'); }
    }

    /**
     * A world's best run.
     *
     * @param gap how far the median seed is below the optimum, as a share of it; null if the run was not graded, has no value or seldom reaches its goal, or if the optimum is 0
     */
    public record Best(
            String world,
            String run,
            String learner,
            int seeds,
            @Nullable Double greedyReturn,
            @Nullable Double gap,
            @Nullable Verdict verdict,
            Reproduces reproduces) {}

    /** A member, and their share of the half-days that the tasks took. */
    public record Member(String name, double share, long commits) {}

    static TeamReport broken(String folder, String problem) {
        return new TeamReport(folder, "", problem, List.of(), 0, 0, 0, 0, List.of(), List.of());
    }
}
