package renfort.site.project;

import static renfort.engine.fixtures.Mutations.survives;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFileTest {
    @TempDir
    Path folder;

    @Test
    void aMutatedFileIsReadOrRefusedByName() {
        survives(
                "{\"team\": [{\"name\": \"A\", \"git\": [\"a\"]}], \"repository\": \"https://h.example/r\", \"milestones\": [{\"title\": \"M\", \"date\": \"20 juin 2022\"}],\n"
                        + "\"tasks\": [{\"title\": \"T\", \"owners\": \"A\", \"planned\": {\"start\": \"20/06/2022 pm\", \"end\": \"2022-06-21T14:00\"}}]}",
                "site\\.json",
                text -> {
                    try {
                        Files.writeString(folder.resolve("site.json"), text);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    ProjectFile.read(folder);
                });
    }
}
