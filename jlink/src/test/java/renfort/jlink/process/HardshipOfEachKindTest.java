package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.files.Folders;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;

/** Networks, self-play and programs meet what tables do in {@link SignalsTest} and {@link HardshipTest}. */
@Tag("long")
class HardshipOfEachKindTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "env=pendulum steps=60000",
                "env=go steps=2500 learner.thinking=2 learner.filters=8 learner.blocks=1",
                "env=tic-tac-toe env.opponent=self steps=4e6",
                "env=catch learner=ppo steps=80000"
            })
    void twoKillsAFullDiskAndATruncatedFileLoseNothing(String settings) throws Exception {
        Renfort renfort = Renfort.image(folder);
        if (settings.contains("catch")) {
            assumeTrue(Renfort.has("cc"), "gcc is not installed");
            renfort.pipe("", "plugin new environment catch --c\nplugin add catch.c");
        }
        String digest =
                renfort.run("train --json --runs straight " + settings).object().getString("digest");
        var runs = new RunStore(folder.resolve("runs"));
        String saving = "train checkpoint=0.02 " + settings;
        List<Renfort.Running> both = List.of(renfort.start(saving), renfort.start(saving));
        Renfort.until(
                () -> !runs.ids().isEmpty(), () -> Files.readString(both.get(0).err()));
        for (Renfort.Running running : both) {
            running.process().destroyForcibly().waitFor();
        }
        String stopped = runs.ids().get(0);

        // A limit on the size of files fails a write as a full disk does.
        Renfort.Result full = new Renfort(
                        List.of(
                                "sh",
                                "-c",
                                "ulimit -f 2; \"$0\" resume $1",
                                Renfort.IMAGE.resolve("bin/renfort").toString(),
                                stopped),
                        folder,
                        renfort.environment())
                .run("");
        assertThat(full.err()).contains("cannot write a run");
        assertThat(renfort.run("resume --json " + stopped).object().getString("digest"))
                .isEqualTo(digest);
        assertThat(renfort.run("runs").err()).isEmpty();
        assertThat(runs.folder().toFile().list()).noneMatch(name -> name.startsWith(".partial"));

        Run last = runs.find(RunStore.LAST);
        Path archive = Folders.files(last.folder()).stream()
                .filter(file -> Folders.name(file).startsWith("seed-"))
                .findFirst()
                .orElseThrow();
        Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), (int) Files.size(archive) / 2));
        Renfort.Result damaged = renfort.run("evaluate");
        assertThat(damaged.status()).isEqualTo(2);
        assertThat(damaged.err()).contains(archive.getFileName() + " cannot be read");
    }
}
