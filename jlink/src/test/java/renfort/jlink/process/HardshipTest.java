package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.experiment.Setting;

/** Odd locales and paths, closed pipes, too little memory or disk, and input past the limits. */
class HardshipTest {
    @TempDir
    Path folder;

    private Renfort inShell(String script) {
        return new Renfort(
                List.of("sh", "-c", script, Renfort.IMAGE.resolve("bin/renfort").toString()), folder, Map.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"C", "fr_FR.ISO-8859-1", "fr_FR.UTF-8"})
    void accentsAndSpacesInPathsWorkInAnyLocaleAndNumbersKeepTheirPoint(String locale) {
        Renfort renfort = Renfort.image(folder.resolve("l'été 2022"))
                .with("LC_ALL", locale)
                .with("RENFORT_OPTS", "-Duser.language=fr -Duser.country=FR");
        renfort.write("mes cartes/forêt.txt", "S.G");
        Renfort.Result trained =
                renfort.run("train env=gridworld 'env.map=mes cartes/forêt.txt' gamma=0.5 episodes=50");
        assertThat(trained.status()).as(trained.err()).isZero();
        assertThat(trained.out()).contains("forêt.txt", "gamma=0.5");
        assertThat(renfort.run("reproduce").out()).startsWith("Identical");
    }

    @Test
    void aReaderThatLeavesIsNoFault() {
        Renfort.Result piped = inShell(
                        "\"$0\" train env=taxi steps=1e5 >/dev/null 2>&1; { \"$0\" export q; echo $? >&2; } | head -n 1")
                .run("");
        assertThat(piped.out()).isEqualTo("state,action,value\n");
        assertThat(piped.err()).isEqualTo("0\n");
    }

    @Test
    void twoProcessesShareAFolderOfRuns() {
        Renfort renfort = Renfort.image(folder);
        String sweep = "sweep env=bandit episodes=20 --json seed="
                + IntStream.range(0, 40).boxed().toList();
        List<Renfort.Running> both = List.of(renfort.start(sweep), renfort.start(sweep));
        assertThat(both)
                .allSatisfy(each ->
                        assertThat(each.await().object().getJsonArray("runs")).hasSize(40));
        Renfort.Result listed = renfort.run("runs --json");
        assertThat(listed.err()).isEmpty();
        assertThat(listed.json().asJsonArray().stream()
                        .map(run -> run.asJsonObject().getString("digest"))
                        .distinct())
                .hasSize(40);
    }

    /** A limit on the size of files fails a write as a full disk does. */
    @Test
    void runningOutOfMemoryOrDiskSaysSoAndKeepsTheRuns() {
        Renfort renfort = Renfort.image(folder);
        renfort.run("train env=gridworld episodes=5");
        Renfort.Result starved = renfort.with("RENFORT_OPTS", "-Xmx48m")
                .run("train env=vast env.visited=1e8 --plugins "
                        + Setting.quote(
                                Renfort.ROOT.resolve("bench/plugins/Vast.java").toString()));
        assertThat(starved.status()).isEqualTo(1);
        assertThat(starved.err()).contains("out of memory", "RENFORT_OPTS").doesNotContain("\tat ");
        Renfort.Result full =
                inShell("ulimit -f 8; \"$0\" train env=taxi steps=1e5").run("");
        assertThat(full.status()).isEqualTo(1);
        assertThat(full.err()).contains("cannot write a run in 'runs'");
        assertThat(folder.resolve("runs").toFile().list()).hasSize(3).contains(".gitignore", ".made-here");
        assertThat(renfort.run("reproduce").out()).startsWith("Identical");
    }

    @Test
    void inputPastALimitIsRefusedInASmallHeap() throws IOException {
        Renfort renfort = Renfort.image(folder).with("RENFORT_OPTS", "-Xmx64m");
        try (var huge = new RandomAccessFile(folder.resolve("huge.txt").toFile(), "rw")) {
            huge.setLength(1L << 30);
        }
        renfort.write("deep.json", "[".repeat(1_000_000));
        renfort.write("wide.txt", ("S" + ".".repeat(2999) + "\n").repeat(2000));
        String axis = IntStream.range(1, 1000).boxed().toList().toString();
        Map.of(
                        "train env=gridworld env.map=huge.txt",
                        "at most 64 MB",
                        "train deep.json",
                        "at most 16 deep",
                        "train env=gridworld env.map=wide.txt",
                        "at most 4,000,000 cells",
                        "train env=taxi history=4",
                        "at most 2,147,483,647",
                        "train env=taxi seeds=1e9",
                        "from 1 to 100000",
                        "sweep env=taxi seed=" + axis + " steps=" + axis,
                        "998,001 combinations",
                        "sweep env=taxi seeds=100000 steps=" + axis,
                        "the most is 1,000,000")
                .forEach((command, limit) -> {
                    Renfort.Result refused = renfort.run(command);
                    assertThat(refused.err()).contains(limit);
                    assertThat(refused.status()).isEqualTo(2);
                });
    }
}
