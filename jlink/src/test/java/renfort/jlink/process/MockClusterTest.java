package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;

class MockClusterTest {
    /** Refuses locks as Lustre does when it is mounted without them. */
    private static final String NO_LOCKS = """
            #define _GNU_SOURCE
            #include <errno.h>
            #include <fcntl.h>
            #include <stdarg.h>
            #include <sys/syscall.h>
            #include <unistd.h>

            int fcntl(int file, int command, ...) {
                va_list rest;
                va_start(rest, command);
                long argument = va_arg(rest, long);
                va_end(rest);
                if (command == F_SETLK || command == F_SETLKW) {
                    errno = ENOSYS;
                    return -1;
                }
                return syscall(SYS_fcntl, file, command, argument);
            }
            int fcntl64(int file, int command, ...) __attribute__((alias("fcntl")));
            """;

    private static final String SBATCH = """
            for script; do :; done
            RENFORT_OPTS=-XX:+PrintCommandLineFlags SLURM_ARRAY_TASK_ID=0 sh "$script" > task.log 2>&1
            echo 77
            """;

    @Test
    void aSweepRunsWithoutLocksInTheMemoryThatItAskedForAndLeavesNoJobBehind(@TempDir Path folder) throws IOException {
        Renfort shell = new Renfort(List.of("sh", "-c"), folder, Map.of());
        assumeTrue(shell.run("'command -v cc'").status() == 0, "no C compiler is installed");
        shell.write("no-locks.c", NO_LOCKS);
        assertThat(shell.run("'cc -shared -fPIC -o no-locks.so no-locks.c'").status())
                .isZero();
        for (var mock : Map.of("sbatch", SBATCH, "squeue", "", "scontrol", "").entrySet()) {
            Files.setPosixFilePermissions(
                    shell.write("bin/" + mock.getKey(), "#!/bin/sh\n" + mock.getValue()),
                    PosixFilePermissions.fromString("rwx------"));
        }

        Renfort.Result sweep = Renfort.image(folder)
                .with("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"))
                .with("LD_PRELOAD", folder.resolve("no-locks.so").toString())
                .run("sweep env=gridworld episodes=[2,3] seeds=1 launcher=slurm launcher.memory=4G --json");
        assertThat(sweep.object().getInt("trained")).isEqualTo(2);
        assertThat(folder.resolve("task.log")).content().contains("-XX:MaxHeapSize=" + (3L << 30) + " ");
        assertThat(Folders.entries(folder.resolve("runs/.jobs"))).isEmpty();
    }
}
