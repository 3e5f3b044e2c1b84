package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;

/** What users stored in format 1 opens whole. */
class FormatOneTest {
    @TempDir
    Path folder;

    private Renfort renfort;

    @BeforeEach
    void copyTheProject() throws IOException {
        Path stored = Path.of("src/test/resources/format-1");
        for (Path file : Folders.files(stored)) {
            Folders.create(folder.resolve(stored.relativize(file)), Files.readAllBytes(file));
        }
        renfort = Renfort.image(folder);
    }

    @Test
    void opensShowsAndExports() throws IOException {
        assertThat(renfort.run("runs --json").json().asJsonArray()).hasSize(4);
        assertThat(renfort.run("show garden").out())
                .contains("sarsa", "Two seeds", "2 seeds, 120 episodes", "Greedy policy");
        assertThat(renfort.run("show robot graph").out()).contains("T1: Markings", "failure");
        assertThat(renfort.run("export garden q").out()).isEqualTo(Files.readString(folder.resolve("garden-q.csv")));
        assertThat(renfort.run("site build").status()).isZero();
        assertThat(Files.readString(folder.resolve("public/experiments.html")))
                .contains("garden", "robot", "Sweep over learner.alpha");
    }

    @Test
    void resumesAsIfItHadNeverStopped() {
        assertThat(renfort.run("resume garden episodes=40 --json").object().getString("digest"))
                .isEqualTo(renfort.run("train longer.json --json").object().getString("digest"));
        assertThat(renfort.run("resume robot episodes=2 --json").object().getString("digest"))
                .isEqualTo(renfort.run("train env=khepera episodes=10 max-steps=300 --json")
                        .object()
                        .getString("digest"));
    }
}
