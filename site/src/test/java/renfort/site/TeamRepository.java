package renfort.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A student team's repository, with dated commits. */
public record TeamRepository(Path folder) {
    public void git(String... words) {
        as("Nobody", "2022-06-01T09:00", words);
    }

    public void commit(String author, String time, String message) {
        as(author, time, "commit", "--allow-empty", "-m", message);
    }

    public void as(String author, String time, String... words) {
        var builder = new ProcessBuilder(Stream.concat(
                                Stream.of("git", "-c", "user.name=" + author, "-c", "user.email=private@mail.example"),
                                Stream.of(words))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "LC_ALL",
                        "C.UTF-8",
                        "GIT_AUTHOR_DATE",
                        time + ":00+02:00",
                        "GIT_COMMITTER_DATE",
                        time + ":00+02:00"));
        try {
            Process git = builder.start();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            assertThat(git.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A branch merged and deleted, one still open, and one that no task names. */
    public void work() {
        git("init", "-b", "main");
        git("remote", "add", "origin", "https://login:s3cret@host.example/team/cliff.git");
        commit("First", "2022-06-20T09:00", "Start <script>alert(1)</script>");
        git("checkout", "-b", "map");
        commit("First", "2022-06-20T14:00", "Draw the map, with friend@mail.example");
        commit("second-login", "2022-06-21T10:00", "Add holes");
        git("checkout", "main");
        as("First", "2022-06-27T11:00", "merge", "--no-ff", "map", "-m", "Merge branch 'map' into 'main'");
        git("branch", "-d", "map");
        git("checkout", "-b", "secret");
        commit("First", "2022-06-28T09:00", "Unpublished work");
        git("checkout", "-b", "<i>tune</i>", "main");
        commit("Second & co", "2022-06-28T15:00", "Try alpha");
        git("checkout", "main");
    }

    /** The text of a built page, without its tags. */
    public String text(String page) throws IOException {
        return Files.readString(folder.resolve("public").resolve(page))
                .replaceAll("<[^>]*>", " ")
                .replaceAll("[\\s\\u00a0]+", " ");
    }
}
