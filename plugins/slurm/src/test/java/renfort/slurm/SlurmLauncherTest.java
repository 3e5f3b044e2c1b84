package renfort.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Against mock commands, which choose a cluster as the manuals of sbatch, squeue and scontrol say. */
class SlurmLauncherTest {
    private static final String PROLOGUE = """
            #!/bin/sh
            cd "$(dirname "$0")"
            echo "$@" > "$0.asked"
            cluster=${SLURM_CLUSTERS-}
            for word; do case $word in --clusters=*) cluster=${word#*=} ;; esac; done
            """;

    @TempDir
    Path folder;

    private String memory = "";

    @BeforeEach
    void mockTwoClusters() throws IOException {
        mock("scontrol", "case $cluster in far) echo 'MaxArraySize = 4' ;; *) echo 'MaxArraySize = 1001' ;; esac");
        mock("sbatch", """
                cluster=${cluster:-${SBATCH_CLUSTERS-}}
                cluster=${cluster##*,}
                echo PENDING > "queue-$cluster"
                echo 'Your project has 12 hours left'
                echo "77${cluster:+;$cluster}"
                """);
        mock("squeue", """
                for each in $(echo "${cluster:-,}" | tr , ' '); do echo "CLUSTER: $each"; done
                cat "queue-${cluster##*,}" 2>/dev/null || true
                """);
    }

    private void mock(String command, String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(command), PROLOGUE + script),
                PosixFilePermissions.fromString("rwx------"));
    }

    private Launcher launcher(Map<String, String> variables) {
        var settings = new Settings() {
            @Override
            public <T> T get(Parameter<T> parameter) {
                return parameter.type().parse(parameter.equals(Slurm.MEMORY) ? memory : parameter.defaultText());
            }
        };
        return new SlurmLauncher(settings, new SlurmPrograms(folder + "/", variables));
    }

    private String submit(Map<String, String> variables, String... command) {
        return launcher(variables).submit(new Launcher.Job("job", 200, List.of(command), folder));
    }

    @ParameterizedTest
    @CsvSource({"SBATCH_CLUSTERS, far", "SLURM_CLUSTERS, far", "SBATCH_CLUSTERS, 'near,far'"})
    void aJobOnAnotherClusterIsFoundThereFromAnyShell(String variable, String clusters) throws IOException {
        assertThat(submit(Map.of(variable, clusters)))
                .isEqualTo("Slurm job 77 (4 tasks; 'scancel --clusters=far 77' stops it)");
        assertThat(launcher(Map.of(variable, clusters)).isAlive("job", folder)).isTrue();
        assertThat(launcher(Map.of()).isAlive("job", folder)).isTrue();
        Files.writeString(folder.resolve("queue-far"), "COMPLETED\n");
        assertThat(launcher(Map.of()).isAlive("job", folder)).isFalse();
    }

    @Test
    void aLocalJobIsFoundFromAShellThatLooksElsewhere() {
        assertThat(submit(Map.of())).isEqualTo("Slurm job 77 (20 tasks; 'scancel 77' stops it)");
        assertThat(launcher(Map.of("SLURM_CLUSTERS", "far")).isAlive("job", folder))
                .isTrue();
    }

    @Test
    void aPollAsksForTheJobsOfTheOneWhoSubmitted() throws IOException {
        submit(Map.of());
        launcher(Map.of()).isAlive("job", folder);
        assertThat(folder.resolve("squeue.asked")).content().contains("--user=" + System.getProperty("user.name"));
        Files.writeString(folder.resolve("queue.txt"), "teammate\n\n");
        launcher(Map.of()).isAlive("job", folder);
        assertThat(folder.resolve("squeue.asked")).content().contains("--user=teammate ");
    }

    @ParameterizedTest
    @CsvSource({
        "Socket timed out on send/recv operation, 1",
        "Unable to contact slurm controller (receive failure), 1",
        "Zero Bytes were transmitted or received, 1",
        "'', 130"
    })
    void aSubmissionThatGotNoAnswerIsNotARefusal(String error, int status) throws IOException {
        mock("sbatch", "echo PENDING > queue-far; echo '" + error + "' >&2; exit " + status);
        assertThatThrownBy(() -> submit(Map.of("SBATCH_CLUSTERS", "far"))).isInstanceOf(UncheckedIOException.class);
        assertThat(launcher(Map.of()).isAlive("job", folder)).isTrue();
    }

    @Test
    void aLimitOnSubmittedJobsSuggestsPacking() throws IOException {
        mock("sbatch", "echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2; exit 1");
        assertThatThrownBy(() -> submit(Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("AssocMaxSubmitJobLimit", "20 tasks", "launcher.pack=200");
        mock("sbatch", "echo 'sbatch: error: Invalid account' >&2; exit 1");
        assertThatThrownBy(() -> submit(Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessage("sbatch failed: sbatch: error: Invalid account");
    }

    @ParameterizedTest
    @CsvSource({
        "4G, SLURM_MEM_PER_NODE, 4096, 3072",
        "2000, SLURM_MEM_PER_NODE, 2000, 1500",
        "1048576k, SLURM_MEM_PER_NODE, 1024, 768",
        "'', SLURM_MEM_PER_NODE, 8000, 6000",
        "'', SLURM_MEM_PER_CPU, 1600, 1200",
        "4G, JAVA_TOOL_OPTIONS, -Xmx200m, 3072"
    })
    void aTasksHeapIsThreeQuartersOfItsMemory(String asked, String variable, String value, long megabytes)
            throws IOException {
        memory = asked;
        // The script's own words become the arguments of a shell, which ignores them.
        String java = Path.of(System.getProperty("java.home"), "bin/java").toString();
        submit(Map.of(), "sh", "-c", "\"$0\" -XX:+UseSerialGC -XX:+PrintCommandLineFlags -version", java);
        assertThat(new SlurmPrograms("", Map.of(variable, value))
                        .run("sh", List.of(folder.resolve("task.sh").toString()))
                        .output())
                .contains("-XX:MaxHeapSize=" + (megabytes << 20) + " ");
    }
}
