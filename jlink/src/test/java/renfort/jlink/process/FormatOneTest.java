package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users stored in format 1 opens whole. */
class FormatOneTest {
    private static final int RUNS = 56;

    @TempDir
    Path folder;

    private Renfort renfort;

    @BeforeEach
    void copyTheProject() throws IOException {
        Path stored = Path.of("src/test/resources/format-1");
        try (Stream<Path> all = Files.walk(stored)) {
            for (Path entry : all.skip(1).toList()) {
                Files.copy(entry, folder.resolve(stored.relativize(entry)));
            }
        }
        renfort = Renfort.image(folder);
    }

    /** Some lines for each run, in which RUN stands for its id. */
    private String forEachRun(String lines) throws IOException {
        return Files.readAllLines(folder.resolve("resumed.txt")).stream()
                .map(line -> lines.replace("RUN", line.split(" ", -1)[1]) + "\n")
                .collect(Collectors.joining());
    }

    private List<JsonValue> answers(String script) {
        return renfort.pipe("--json", script).json().asJsonArray();
    }

    @Test
    void everyRunExportsTheSameBytes() throws IOException {
        Renfort.Result exported = renfort.pipe("", forEachRun("export RUN q\nexport RUN policy\nexport RUN curve"));
        assertThat(exported.out()).as(exported.err()).isEqualTo(Files.readString(folder.resolve("exports.csv")));
    }

    @Test
    void everyRunIsShownEvaluatedAndReproduced() throws IOException {
        Renfort.Result shown = renfort.pipe("", forEachRun("show RUN\nevaluate RUN episodes=1"));
        assertThat(shown.status()).as(shown.err()).isZero();
        assertThat(answers(forEachRun("reproduce RUN")))
                .hasSize(RUNS)
                .allMatch(answer -> answer.asJsonObject().getBoolean("identical"));
    }

    @Test
    void everyRunResumesToTheSameDigest() throws IOException {
        String script = Files.readString(folder.resolve("resumed.txt"));
        assertThat(answers(script))
                .hasSize(RUNS)
                .map(answer -> answer.asJsonObject().getString("digest"))
                .isEqualTo(script.lines().map(line -> line.split("# ", -1)[1]).toList());
    }

    @Test
    void theExperimentThatTuneSavedTrainsTheSame() {
        assertThat(renfort.run("train tuned.json --json").object().getString("digest"))
                .isEqualTo("b164746a7039184d682e5ad219922f1c");
    }

    @Test
    void opensShowsAndExports() throws IOException {
        assertThat(renfort.run("runs --json").json().asJsonArray()).hasSize(RUNS);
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
