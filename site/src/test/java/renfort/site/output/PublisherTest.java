package renfort.site.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;

class PublisherTest {
    @TempDir
    Path parent;

    private Path out() {
        return parent.resolve("public");
    }

    /** Names and contents in turn. */
    private int publish(String... files) {
        SortedMap<String, byte[]> site = new TreeMap<>();
        IntStream.range(0, files.length / 2).forEach(i -> site.put(files[2 * i], files[2 * i + 1].getBytes(UTF_8)));
        return new Publisher(out(), "public").publish(site);
    }

    @Test
    void removesItsOwnObsoleteFilesAndNoOthers() throws IOException {
        publish("index.html", "1", "figures/a.svg", "1", "edited.html", "1");
        Files.writeString(out().resolve("figures/mine.svg"), "mine");
        Files.writeString(out().resolve("edited.html"), "mine");
        assertThat(publish("index.html", "2")).isEqualTo(1);
        assertThat(Folders.files(out()))
                .extracting(Folders::name)
                .containsExactly(".renfort-files", "edited.html", "mine.svg", "index.html");
    }

    @Test
    void aFileInTheWayStopsTheBuildBeforeAnythingChanges() throws IOException {
        publish("a.html", "1", "b.html", "1");
        Files.writeString(out().resolve("z.html"), "mine");
        assertThatThrownBy(() -> publish("a.html", "2", "z.html", "2"))
                .hasMessageContaining("public/z.html was not written by a build");
        Files.writeString(out().resolve("b.html"), "mine");
        assertThatThrownBy(() -> publish("a.html", "2", "b.html", "2"))
                .hasMessageContaining("public/b.html was changed");
        assertThat(out().resolve("a.html")).hasContent("1");
        assertThat(out().resolve("z.html")).hasContent("mine");
    }

    @Test
    void neitherItsListNorALinkLeadsOutOfItsFolder() throws IOException {
        Path outside = Files.writeString(
                Files.createDirectory(parent.resolve("elsewhere")).resolve("a.svg"), "1");
        publish("index.html", "1");
        String hash = Files.readString(out().resolve(".renfort-files")).substring(0, 32);
        Files.writeString(
                out().resolve(".renfort-files"),
                hash + " ../elsewhere/a.svg\n" + hash + " figures/a.svg\n",
                StandardOpenOption.APPEND);
        Files.createSymbolicLink(out().resolve("figures"), outside.getParent());
        assertThatThrownBy(() -> publish("figures/b.svg", "2")).hasMessageContaining("public/figures was not made");
        publish("index.html", "2");
        assertThat(Folders.files(outside.getParent())).containsExactly(outside);
    }
}
