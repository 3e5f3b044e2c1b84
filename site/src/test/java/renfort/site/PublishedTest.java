package renfort.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** What a site takes from git and from Markdown, and what it leaves. */
class PublishedTest extends WithSite {
    private void commit(TeamRepository team, String author, String file, String message) throws IOException {
        write(file, message);
        team.git("add", folder.resolve(file).normalize().toString());
        team.commit(author, "2022-06-20T09:00", message);
    }

    @Test
    void aProjectInALargerRepositoryPublishesOnlyItsOwnCommits() throws IOException {
        var team = new TeamRepository(parent);
        team.git("init", "-b", "main");
        commit(team, "Secret author", "../thesis.txt", "Secret start");
        team.git("branch", "secret-branch");
        commit(team, "Ann", "a.txt", "Draw the map\nSecret second line");
        team.git("checkout", "secret-branch");
        commit(team, "Secret author", "../other.txt", "Secret work");
        team.git("merge", "main", "-m", "Secret catching up");
        team.git("checkout", "-b", "holes", "main");
        commit(team, "Bob", "b.txt", "Add holes");
        commit(team, "Secret author", "../aside.txt", "Secret aside");
        team.git("checkout", "main");
        team.as("Ann", "2022-06-21T09:00", "merge", "--no-ff", "--no-edit", "holes");
        team.git("merge", "--no-ff", "--no-edit", "secret-branch");

        assertThat(published()).doesNotContainIgnoringCase("secret").contains("Draw the map", "Add holes");
        assertThat(new TeamRepository(folder).text("activity.html"))
                .contains("Day Ann Bob", "All days 2 1", "holes merged 1");

        Files.delete(folder.resolve("site.json"));
        SiteStarter.write(folder, "en");
        assertThat(folder.resolve("site.json"))
                .content()
                .contains("\"branch\": \"holes\"")
                .doesNotContainIgnoringCase("secret");

        team.git("clone", "--depth", "1", parent.toUri().toString(), "shallow");
        folder = parent.resolve("shallow/project");
        write("site.json", "{}");
        assertThat(published()).doesNotContainIgnoringCase("secret");
    }

    @Test
    void aRepositoryThatOnlySurroundsAProjectGivesItNothing() throws IOException {
        var team = new TeamRepository(parent);
        team.git("init", "-b", "secret-branch");
        team.git("remote", "add", "origin", "https://host.example/ann/secret-files");
        commit(team, "Secret author", "../profile", "Secret settings");
        Files.delete(folder.resolve("site.json"));
        SiteStarter.write(folder, "en");
        assertThat(published()).doesNotContainIgnoringCase("secret").contains("project");
    }

    @Test
    void commentsAreLeftOutWhereverTheyLie() throws IOException {
        write("slides/talk.md", """
                # One
                <!--
                secret
                ---
                ## secret slide ![](missing.png)
                ```
                -->
                ---
                Two <!-- secret

                ---
                secret --> goes on
                """);
        write("pages/notes.md", """
                <div>
                  <!-- secret -->
                    <!-- secret
                    -->
                  Inside <!-- secret --> the box
                </div>

                <!-- secret --> **Kept** `<!-- shown -->` <!-- secret -->

                | A <!-- secret --> | ![b<!-- secret -->](https://host.example/b.png) |
                |---|---|

                - item <!-->too
                > <!-- secret
                > secret -->

                ```html
                <!-- in code -->
                ```
                [More](../more.md), and type <!-- to start one.
                """);
        write("more.md", "Déjà <!-- secret -->vu");
        assertThat(published())
                .doesNotContain("secret", "&lt;!----&gt;")
                .contains(
                        "Inside the box",
                        "<p><strong>Kept</strong> <code>&lt;!-- shown --&gt;</code></p>",
                        "<li>item too</li>",
                        "&lt;!-- in code --&gt;",
                        "type &lt;!-- to start one.",
                        "Déjà vu");
        assertThat(Files.readString(folder.resolve("public/slides-talk.html")).split("<section", -1))
                .hasSize(3)
                .anyMatch(slide -> slide.contains("<p>Two goes on</p>"));
    }

    @Test
    void linesKeepTheirNumbersAndACommentThatNeverEndsIsTold() throws IOException {
        write("slides/talk.md", "a <!--\n\n--> b\n\n<!-- secret\n---\nsecret");
        assertThat(build("public").missing()).anyMatch(each -> each.startsWith("slides/talk.md, line 5: this comment"));
        assertThat(published()).doesNotContain("secret");
        write("slides/talk.md", "<!--\n\n-->\n---\n![](missing.png)");
        assertThatThrownBy(this::published).hasMessageStartingWith("slides/talk.md, line 5");
    }
}
