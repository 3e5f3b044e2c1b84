package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Draft;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.RunStore;

/** What a full disk or a kill leaves behind. */
class LeftoversTest {
    @TempDir
    Path folder;

    /** A limit on the size of files fails a write as a full disk does. Pipes are spared. */
    @Test
    void aFullDiskLeavesNothingThatBlocksASecondTry() {
        String script = """
                (ulimit -f 0; "$0" examples; "$0" plugin new learner one) 2>&1 | cat
                (ulimit -f 16; "$0" plugin new learner two --maven) 2>&1 | cat
                """;
        Renfort.Result full = new Renfort(
                        List.of(
                                "sh",
                                "-c",
                                script,
                                Renfort.IMAGE.resolve("bin/renfort").toString()),
                        folder,
                        Map.of())
                .run("");
        assertThat(full.out().lines()).hasSize(3).allMatch(line -> line.contains("cannot write in this folder"));
        assertThat(folder.toFile().list()).containsExactly(".home");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theNextTrainingClearsWhatAKilledOneLeftButNotWhatALivingOneHas() throws Exception {
        var workbench = new Workbench(Catalog.builtIn(), new RunStore(folder));
        Draft brief = Draft.parse("env=bandit", "episodes=1");
        Process other = Renfort.image(folder)
                .start("train env=gridworld steps=1e12 --runs .")
                .process();
        try {
            Renfort.until(() -> partialFolders() == 1, () -> "it never began");
            workbench.train(brief, Monitor.silent());
            assertThat(partialFolders()).isEqualTo(1);
        } finally {
            other.destroyForcibly().waitFor();
        }
        workbench.train(brief, Monitor.silent());
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith(".partial-"));
    }

    private long partialFolders() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> entry.getFileName().toString().startsWith(".partial-"))
                    .filter(Files::isDirectory)
                    .count();
        }
    }

    /** Like Maven, the stand-in trusts a jar that is there. It dies the first time, with the jar still empty. */
    @Test
    void aBuildThatWasKilledIsNotTrusted() throws IOException {
        Files.copy(Renfort.ROOT.resolve("renfort"), folder.resolve("renfort"));
        Renfort checkout = new Renfort(List.of("sh", "renfort"), folder, Map.of())
                .with("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
        Path maven = checkout.write("tools/mvn", """
                #!/bin/sh
                mkdir -p api/target jlink/target/image/bin
                if [ ! -e tried ]; then touch tried api/target/api.jar; kill -9 $$; fi
                [ -e api/target/api.jar ] || echo 'echo whole' >api/target/api.jar
                install api/target/api.jar jlink/target/image/bin/renfort
                """);
        assertThat(maven.toFile().setExecutable(true)).isTrue();
        assertThat(checkout.run("").status()).isNotZero();
        assertThat(checkout.run("").out()).isEqualTo("whole\n");
        assertThat(checkout.run("").err()).doesNotContain("Building");
    }
}
