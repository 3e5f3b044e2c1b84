package renfort.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.files.Folders;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.RunStore;

/** Builds the site of a project in this process. */
abstract class WithSite {
    private static final Catalog CATALOG = Catalog.builtIn();

    @TempDir
    Path parent;

    Path folder;

    @BeforeEach
    void makeProject() throws IOException {
        folder = parent.resolve("project");
        write("site.json", "{}");
    }

    Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    Site.Result build(String out) {
        return new Site(folder, folder.resolve(out), List.of(parent.resolve("runtime")))
                .build(
                        new Workbench(CATALOG, new RunStore(folder.resolve("results"))),
                        LocalDateTime.of(2022, 7, 1, 9, 0),
                        Monitor.silent());
    }

    /** Builds the site, and returns all that it holds. */
    String published() throws IOException {
        build("public");
        var all = new StringBuilder();
        for (Path file : Folders.files(folder.resolve("public"))) {
            all.append(new String(Files.readAllBytes(file), UTF_8));
        }
        return all.toString();
    }
}
