package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugins of the released manual still pass their check, and train to the digests that the release gave. */
class ReleasedPluginsTest {
    private static final Path MANUAL = Path.of("src/test/resources/released-manual");

    @TempDir
    Path folder;

    @Test
    void workAsSources() throws IOException {
        for (String name : List.of("Battery", "MyEnvironment", "MyLearner", "MyExplorer", "MyRenderer")) {
            Files.copy(
                    MANUAL.resolve("sources/" + name + ".java.txt"), plugins().resolve(name + ".java"));
        }
        assertTheyWork();
    }

    @Test
    void workAsAJarCompiledAgainstTheRelease() throws IOException {
        Files.copy(MANUAL.resolve("plugins.jar"), plugins().resolve("plugins.jar"));
        assertTheyWork();
    }

    private Path plugins() throws IOException {
        return Files.createDirectories(folder.resolve("plugins"));
    }

    private void assertTheyWork() {
        JsonArray answers = Renfort.image(folder)
                .pipe("--json --plugins plugins", """
                        train env=battery env.drain=0.5 gamma=0.9 max-steps=100 steps=20000
                        train env=my-environment learner=my-learner explorer=my-explorer steps=20000
                        plugin check battery
                        plugin check my-environment
                        plugin check my-learner
                        plugin check my-explorer
                        plugin check my-renderer
                        """)
                .json()
                .asJsonArray();
        assertThat(answers.subList(0, 2))
                .map(run -> run.asJsonObject().getString("digest"))
                .containsExactly("273adb49f0bf6efb5369d3ff17121f8f", "736eefae37fd8ff9fde154e17ff26c5f");
        assertThat(answers.subList(2, 7)).allMatch(check -> check.asJsonObject().getBoolean("passed"));
    }
}
