package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartialFileTest {
    /** Above the highest number that Linux gives a process. */
    private static final String NO_PROCESS = "-99999999-1";

    @TempDir
    Path folder;

    private String entry(String name, int daysOld) throws IOException {
        Folders.create(folder.resolve(name).resolve("run.json"), new byte[1]);
        Files.setLastModifiedTime(
                folder.resolve(name), FileTime.from(Instant.now().minus(Duration.ofDays(daysOld))));
        return name;
    }

    @Test
    void onlyWhatNoLivingProcessCanOwnIsCleared() throws IOException {
        String mine = entry(Folders.name(PartialFile.in(folder).path()), 100);
        String elsewhere = entry(".partial-0123456789ab" + NO_PROCESS, 12);
        String ownerless = entry(".partial-20260101-120000-abcdef", 12);
        String users = entry(".partial-results", 100);
        entry(".partial-ba9876543210" + NO_PROCESS, 15);
        entry(".partial-20250101-120000-abcdef", 15);
        PartialFile.clear(folder);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(mine, elsewhere, ownerless, users);
    }
}
