package renfort.site.git;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import renfort.site.project.Privacy;

/**
 * A commit, fit to publish.
 *
 * @param time on its author's own clock
 * @param merged the branch that its subject says it merges; empty if none
 */
public record Commit(
        String hash, List<String> parents, String author, LocalDateTime time, String subject, String merged) {
    /** What {@code git log} is asked for. %aN is the name after {@code .mailmap}. */
    static final String FORMAT = "%H%n%P%n%aN%n%aI%n%s";

    private static final int LONGEST_SUBJECT = 300;

    /** What git, GitLab, GitHub and Bitbucket write, and what people do. */
    private static final Pattern MERGE = Pattern.compile(
            "(?i)(?:merge remote-tracking branch '[^/']+/([^']+)'|merge pull request .*?from [^/\\s]+/(\\S+)|(?:merge|fusion)[^']*'([^']+)'|(?:merged?(?: in| of| de)?|fusion(?: de)?)(?: branch| la branche)? (\\S+)).*");

    static Commit parse(String entry) {
        String[] fields = entry.split("\n", 5);
        List<String> parents = fields[1].isEmpty() ? List.of() : List.of(fields[1].split(" ", -1));
        // Cleaned before it is cut, since half an address would pass.
        String subject = Privacy.of(fields[4]);
        return new Commit(
                fields[0],
                parents,
                Privacy.name(fields[2]),
                time(fields[3]),
                subject.length() > LONGEST_SUBJECT ? subject.substring(0, LONGEST_SUBJECT) + "…" : subject,
                parents.size() > 1 ? merged(fields[4]) : "");
    }

    private static LocalDateTime time(String text) {
        try {
            return LocalDateTime.parse(text.substring(0, Math.min(text.length(), 19)));
        } catch (DateTimeParseException e) {
            // Git prints nothing for a date that it cannot read.
            return LocalDate.EPOCH.atStartOfDay();
        }
    }

    private static String merged(String subject) {
        Matcher found = MERGE.matcher(subject);
        // A pull merges a branch with its own copy, which finishes nothing.
        return !found.matches() || subject.matches("Merge branch '[^']+' of .*")
                ? ""
                : IntStream.rangeClosed(1, found.groupCount())
                        .mapToObj(found::group)
                        .filter(Objects::nonNull)
                        .filter(branch -> !subject.matches(".* into '?" + Pattern.quote(branch) + "'?"))
                        .findFirst()
                        .orElse("");
    }
}
