package renfort.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.InputException;
import renfort.engine.files.Folders;
import renfort.engine.files.PartialFile;

/** Where a site may go, and what a failure leaves. */
class SiteFolderTest extends WithSite {
    @ParameterizedTest
    @CsvSource({
        "runs, which Renfort uses",
        "results/site, which Renfort uses",
        "link/site, which Renfort uses",
        "absent/../link, which Renfort uses",
        "../runtime/docs, which Renfort uses",
        "../old, holds runs",
        "pages/site, project's own pages",
        "slides, project's own slides",
        ".., project's own site.json",
        ".git/site, git's own",
        "src, 'other files, such as World.java'",
        "src/World.java, is a file"
    })
    void aFolderThatServesForSomethingElseIsRefused(String out, String why) throws IOException {
        write("src/World.java", "");
        write("../old/20220620-090000-abcdef/run.json", "");
        Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("results")));
        List<Path> before = Folders.files(parent);
        assertThatThrownBy(() -> build(out)).isInstanceOf(InputException.class).hasMessageContaining(why);
        assertThat(Folders.files(parent)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"public/robots.txt", "www/CNAME", "www/.nojekyll", "../public_html/cv.html"})
    void aFolderThatServesTheWebKeepsWhatItHolds(String file) throws IOException {
        Path own = write(file, "mine");
        build(own.getParent().toString());
        Path later = Files.writeString(own.resolveSibling("later.pdf"), "mine");
        build(own.getParent().toString());
        assertThat(List.of(own, later)).allSatisfy(each -> assertThat(each).hasContent("mine"));
        assertThat(own.resolveSibling("index.html")).exists();
    }

    @Test
    void whatAKilledBuildLeftIsClearedByTheNext() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        String staging = Folders.name(PartialFile.in(folder).path())
                .replace("-" + ProcessHandle.current().pid() + "-", "-" + dead.pid() + "-");
        write("public/" + staging + "/index.html", "half");
        build("public");
        assertThat(folder.resolve("public").resolve(staging)).doesNotExist();
    }

    @Test
    void anInitThatFailsPartWayLeavesNothingAndCanBeTriedAgain() throws IOException {
        Files.delete(folder.resolve("site.json"));
        Path inTheWay = write("slides", "");
        assertThatThrownBy(() -> SiteStarter.write(folder, "en")).isInstanceOf(IOException.class);
        assertThat(folder.toFile().list()).containsExactly("slides");
        Files.delete(inTheWay);
        assertThat(SiteStarter.write(folder, "en")).hasSize(3);
    }
}
