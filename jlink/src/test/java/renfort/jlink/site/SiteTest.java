package renfort.jlink.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;
import renfort.jlink.process.Renfort;
import renfort.site.TeamRepository;

class SiteTest {
    private static final String PLAN = """
            {"title": "<u>Cliff</u>", "team": ["First", {"name": "Second", "git": "Second & co"}], "tasks": [
              {"title": "Map", "owners": ["first", "Second"], "branch": "map", "planned": {"start": "20/06/2022", "end": "2022-06-24 am"}},
              {"title": "Tune", "owners": "Second", "branch": "<i>tune</i>", "planned": "2022-06-28"},
              {"title": "Talk", "owners": "First", "planned": "2022-06-29 pm"}]}
            """;

    @TempDir
    Path parent;

    private Path folder;
    private Renfort renfort;
    private TeamRepository team;

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createDirectory(parent.resolve("project"));
        renfort = Renfort.image(folder).with("GIT_CEILING_DIRECTORIES", parent.toString());
        team = new TeamRepository(folder);
    }

    private String everything() throws IOException {
        var all = new StringBuilder();
        for (Path file : Folders.files(folder.resolve("public"))) {
            all.append(file.getFileName()).append(new String(Files.readAllBytes(file), UTF_8));
        }
        return all.toString();
    }

    @Test
    void tasksTakeTheirDatesFromGitAndNothingPrivateIsPublished() throws IOException {
        team.work();
        renfort.write(".mailmap", "Second <private@mail.example> second-login <private@mail.example>\n");
        assertThat(renfort.run("site init").status()).isZero();
        assertThat(Files.readString(folder.resolve("site.json")))
                .contains("\"https://host.example/team/cliff\"", "\"Second\"", "\"branch\": \"map\"")
                .doesNotContain("@");
        assertThat(renfort.run("site init").err()).contains("left alone");

        renfort.write("site.json", PLAN);
        Renfort.Result built = renfort.run("site build");
        assertThat(built.err())
                .contains("site.json, line 4: the task 'Talk' has no actual start", "'Tune' is past its planned end")
                .doesNotContain("'Map'");
        // From Friday morning to Monday morning is two working half-days.
        assertThat(team.text("tasks.html"))
                .contains(
                        "20 Jun am to 24 Jun am 20 Jun pm to 27 Jun am done 2 half-days late",
                        "28 Jun pm to … under way",
                        "First 5.5 (45.8%)");
        assertThat(team.text("activity.html"))
                .contains(
                        "Day First Second",
                        "Tue 28 Jun · 1",
                        "Mon 20 Jun 2 ·",
                        "All days 3 2",
                        "Start &lt;script&gt;",
                        "&lt;i&gt;tune");
        assertThat(everything())
                .doesNotContain(
                        "mail.example",
                        "s3cret",
                        "Unpublished",
                        "secret",
                        "second-login",
                        "<script>alert",
                        "<u>",
                        "<i>tune",
                        parent.toString());
    }

    @Test
    void aSquashEndsATaskAStackedBranchStartsAtItsOwnCommitAndWhatGitCannotTellIsNotCalledLate() throws IOException {
        team.git("init", "-b", "main");

        team.commit("A", "2022-06-20T09:00", "Start");
        team.git("checkout", "-b", "base");
        renfort.write("map.txt", "SG");
        team.git("add", "map.txt");
        team.commit("A", "2022-06-21T09:00", "Draw");
        team.git("checkout", "-b", "stacked");
        renfort.write("map.txt", "S.G");
        team.as("A", "2022-06-23T15:00", "commit", "-am", "Widen");
        team.git("checkout", "main");
        team.git("merge", "--squash", "base");
        team.commit("A", "2022-06-22T15:00", "The map");
        team.git("branch", "forwarded");
        renfort.write(
                "site.json",
                Stream.of("base", "stacked", "forwarded", "typo")
                        .map("{\"title\": \"T\", \"branch\": \"%s\", \"planned\": \"2022-06-22\"}"::formatted)
                        .collect(Collectors.joining(",", "{\"tasks\": [", "]}")));
        assertThat(renfort.run("site build").err())
                .contains("cannot tell it from the branch 'forwarded'", "knows no branch 'typo'");
        assertThat(team.text("tasks.html"))
                .contains("21 Jun am to 22 Jun pm done on time", "23 Jun pm to … under way", "no start known T typo");
    }

    @Test
    void buildsWithoutGitWithoutRunsAndFromAShallowCloneAndSaysSo() throws IOException {
        renfort.run("site init language=fr");
        assertThat(renfort.run("site build").err()).contains("no activity to show", "no experiments to show");
        assertThat(team.text("activity.html")).contains("Aucun historique git");
        Path tools = Files.createDirectory(parent.resolve("tools"));
        Files.createSymbolicLink(tools.resolve("dirname"), Path.of("/usr/bin/dirname"));
        team.work();
        assertThat(renfort.with("PATH", tools.toString()).run("site build").err())
                .contains("git is not installed");

        team.git("clone", "--depth", "1", folder.toUri().toString(), "../shallow");
        Renfort shallow = Renfort.image(parent.resolve("shallow"));
        shallow.write("site.json", PLAN);
        Renfort.Result built = shallow.run("site build");
        assertThat(built.status()).isZero();
        assertThat(built.err()).contains("shallow clone", "'Map' has no actual start");
    }

    @Test
    void aPageCannotReachOutsideTheProjectAndAFailedBuildLeavesTheLastSite() throws IOException {
        renfort.write("site.json", "{}");
        renfort.write(
                "pages/Notes d'été.md",
                "# Notes <!-- aside -->\n\n<img src=x onerror=alert(1)>\n\n![far](https://host.example/a.png) ![](<a b.svg>) [home](../index.html)");
        renfort.write("pages/a b.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
        assertThat(renfort.run("site build").err()).contains("line 5: an image from another site");
        assertThat(Files.readString(folder.resolve("public/page-notes-d-ete.html")))
                .contains(
                        "&lt;img src=x", "<a rel=\"nofollow\" href=\"https://host.example/a.png\">far", "src=\"files/")
                .doesNotContain("aside");
        String good = everything();
        Files.createSymbolicLink(
                folder.resolve("pages/link.png"), Files.writeString(parent.resolve("private.png"), "private"));
        renfort.write(".env", "private");
        Map.of(
                        "![](../../private.png)",
                        "outside the project",
                        "![](link.png)",
                        "outside the project",
                        "[a](%2e%2e/%2e%2e/private.png)",
                        "outside the project",
                        "[a](../.env)",
                        "hidden",
                        "[a](gone.md)",
                        "no such file",
                        "[a](javascript:alert(1))",
                        "starts with https://",
                        "![](renfort:curv)",
                        "did you mean 'curve'")
                .forEach((markdown, cause) -> {
                    renfort.write("pages/bad.md", "Text\n\n" + markdown);
                    Renfort.Result refused = renfort.run("site build");
                    assertThat(refused.status()).isEqualTo(2);
                    assertThat(refused.err()).contains("pages/bad.md, line 3", cause);
                });
        assertThat(everything()).isEqualTo(good);
    }

    @Test
    void theTeamChoosesItsRunsAndAReplayNeedsAWorldThatPlaysAsItDid() throws IOException {
        renfort.pipe(
                "",
                "plugin new environment mine\ntrain env=mine episodes=20 --plugins Mine.java\nruns name last first\ntrain env=gridworld episodes=20\n");
        renfort.write("site.json", "{\"experiments\": [\"first\", \"absent\"]}");
        Files.writeString(
                folder.resolve("Mine.java"),
                Files.readString(folder.resolve("Mine.java"))
                        .replaceFirst("(String summary\\(\\) \\{ return \")", "$1Now "));
        assertThat(renfort.run("site build --plugins Mine.java").err()).doesNotContain("replay");
        renfort.write(
                "Mine.java",
                Files.readString(folder.resolve("Mine.java")).replace("feedback.reward(", "feedback.reward(1 + "));
        assertThat(renfort.run("site build --plugins Mine.java").err())
                .contains("the plugin 'mine' plays otherwise", "matches 'absent'");
        assertThat(team.text("experiments.html")).contains("first").doesNotContain("gridworld");
        assertThat(everything()).contains("The replay is left out", "renfort train env&#x3D;mine episodes&#x3D;20");
    }

    @Test
    void thePreviewListensOnLoopbackAndBuildsAgainAtAChange() throws Exception {
        renfort.write("site.json", "{\"title\": \"Before\"}");
        Renfort.Running serving = renfort.start("site serve port=0");
        try {
            Renfort.until(
                    () -> Files.readString(serving.err()).contains("Serving"), () -> Files.readString(serving.err()));
            URI address = URI.create(Files.readString(serving.err()).replaceFirst("(?s).*Serving (\\S+).*", "$1"));
            Callable<String> home =
                    () -> new String(address.toURL().openStream().readAllBytes(), UTF_8);
            assertThat(home.call()).contains("Before");
            // The kernel lists each socket's own address: 127.0.0.1, in hexadecimal and backwards.
            assertThat(Files.readString(Path.of("/proc/net/tcp"))
                            + (Files.exists(Path.of("/proc/net/tcp6"))
                                    ? Files.readString(Path.of("/proc/net/tcp6"))
                                    : ""))
                    .containsPattern("0100007F:%04X 0+:0000 0A".formatted(address.getPort()));
            assertThatThrownBy(
                            () -> address.resolve("/%2e%2e/site.json").toURL().openStream())
                    .isInstanceOf(FileNotFoundException.class);
            renfort.write("site.json", "{\"title\": ");
            Renfort.until(
                    () -> Files.readString(serving.err()).contains("last good site"),
                    () -> Files.readString(serving.err()));
            assertThat(home.call()).contains("Before", "The latest build failed");
            renfort.write("pages/index.md", "![](../art/late.svg)");
            renfort.write("site.json", "{\"title\": \"And after\"}");
            Renfort.until(() -> home.call().contains("late.svg"), () -> Files.readString(serving.err()));
            renfort.write("art/late.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
            Renfort.until(() -> home.call().contains("And after"), () -> Files.readString(serving.err()));
        } finally {
            serving.process().destroy();
        }
    }

    @Test
    void aRepositoryThatHasNoWebPageGivesNoLinkAndStopsNothing() throws IOException {
        Renfort renfort = Renfort.image(folder);
        renfort.write("site.json", "{\"repository\": \"me@lab.example:/home/me/p.git\"}");
        assertThat(renfort.run("site build --json")
                        .object()
                        .getJsonArray("missing")
                        .toString())
                .contains("no link");
        assertThat(Files.readString(folder.resolve("public/index.html"))).doesNotContain("lab.example");
    }

    /** A limit on the size of files fails a write as a full disk does. */
    @Test
    void aFullDiskLeavesNoHalfOfASite() throws IOException {
        String script = """
                (ulimit -f 0; "$0" site init 2>&1) | cat
                echo left: *
                echo {} > site.json
                (ulimit -f 1; "$0" site build out=www/site 2>&1) | cat
                echo left: *
                """;
        assertThat(new Renfort(List.of("sh", "-c", script, Renfort.IMAGE + "/bin/renfort"), folder, Map.of())
                        .run("")
                        .out())
                .containsSubsequence("cannot write in this folder", "left: *\n", "cannot write in www/site")
                .endsWith("left: site.json\n");
    }
}
