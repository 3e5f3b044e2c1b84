package renfort.jlink.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.files.Folders;
import renfort.jlink.process.Renfort;
import renfort.shell.installation.PluginScaffold;
import renfort.shell.installation.PluginSources;

/** What a student does with the archive, on a machine without Java. */
class ArchiveTest {
    private static final List<String> KINDS = List.copyOf(PluginScaffold.TEMPLATES.keySet());
    private static final Path ARCHIVE =
            Path.of("target/renfort-" + Defaults.version() + ".tar.gz").toAbsolutePath();

    @TempDir
    Path folder;

    private Renfort.Result system(String... command) {
        Renfort.Result result =
                new Renfort(List.of(command), folder, Map.of("JAVA_HOME", System.getProperty("java.home"))).run("");
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result;
    }

    /** Unpacks into a path with spaces, and returns a launcher that is a relative link, with no Java on its PATH. */
    private Renfort unpack(Path archive, String name) throws IOException {
        Path place = Files.createDirectory(folder.resolve(name + " folder"));
        system("tar", "-xzf", archive.toString(), "-C", place.toString());
        Path tools = Files.createDirectory(folder.resolve(name + " tools"));
        for (String tool : List.of("dirname", "readlink")) {
            Files.createSymbolicLink(
                    tools.resolve(tool),
                    Path.of(system("sh", "-c", "command -v " + tool).out().strip()));
        }
        assertThat(Folders.entries(place)).hasSize(1);
        Path link = Files.createSymbolicLink(
                tools.resolve("renfort"),
                tools.relativize(Folders.entries(place).get(0).resolve("bin/renfort")));
        return new Renfort(
                List.of(link.toString()),
                Files.createDirectory(folder.resolve(name)),
                Map.of("PATH", tools.toString()));
    }

    @Test
    void aStudentWritesChecksAndTrainsAWorld() throws IOException {
        assertThat(Files.size(ARCHIVE)).isLessThanOrEqualTo(60_000_000);
        Renfort renfort = unpack(ARCHIVE, "student");
        Path install = Folders.entries(folder.resolve("student folder")).get(0);
        List<Path> shipped = Folders.files(install);
        assertThat(shipped)
                .map(file -> install.relativize(file).toString())
                .contains(
                        "api/javadoc/index.html",
                        "api/renfort-api-sources.jar",
                        "legal/THIRD-PARTY.md",
                        "legal/org.slf4j/LICENSE.txt",
                        "docs/plugins.md");

        for (Renfort student : List.of(renfort, renfort.with("HOME", ""))) {
            String id = student.equals(renfort) ? "at-home" : "homeless";
            String path = student.run("plugin new environment " + id + " --json")
                    .object()
                    .getString("path");
            assertThat(student.run("plugin check " + path + " --json").object().getBoolean("passed"))
                    .isTrue();
            JsonObject trained =
                    student.run("train env=" + id + " --plugins . --json").object();
            // Seven moves, of which one in ten fails.
            assertThat(trained.getJsonArray("seeds")
                            .getJsonObject(0)
                            .getJsonNumber("evalReturn")
                            .doubleValue())
                    .isCloseTo(-7 / 0.9, within(0.4));
        }
        assertThat(renfort.run("plugin new environment at-home").status()).isEqualTo(2);

        Path mine = renfort.write("cliff.json", "{}");
        assertThat(renfort.run("examples").err()).contains("Kept your own cliff.json");
        assertThat(mine).hasContent("{}");
        assertThat(Folders.files(install))
                .as("nothing is written in the runtime's folder")
                .isEqualTo(shipped);
    }

    @Test
    @Tag("long")
    void aBundleHoldsOnlyWhatTheTeacherNames() throws IOException {
        Renfort teacher = unpack(ARCHIVE, "teacher");
        Path install = Folders.entries(folder.resolve("teacher folder")).get(0);
        Files.writeString(install.resolve("plugins/Solution.java"), PluginSources.template(Kind.LEARNER, "solution"));
        Files.writeString(install.resolve("marks.txt"), "secret");
        teacher.write("Hall.java", PluginSources.template(Kind.ENVIRONMENT, "hall"));
        teacher.write("maps/a.txt", "S.G");
        teacher.write("one.json", "{\"env\": \"hall\", \"learner\": \"solution\"}");
        teacher.write(
                "week/two.json", "{\"env\": {\"id\": \"gridworld\", \"map\": \"../maps/a.txt\"}, \"episodes\": 5}");
        teacher.write("three.json", "{\"env\": {\"id\": \"gridworld\", \"map\": \"maps/a.txt\"}, \"episodes\": 5}");
        assertThat(teacher.run("bundle c.tar.gz Hall.java one.json").err())
                .contains("unknown learner 'solution'", "only the plugins that are named");

        Renfort.Result made = teacher.run("bundle course.tar.gz Hall.java week/two.json three.json");
        assertThat(made.out())
                .contains(
                        "plugins/Hall.java",
                        "examples/two.json",
                        "examples/maps/a.txt",
                        "It runs on " + System.getProperty("os.name"));
        Path bundle = teacher.folder().resolve("course.tar.gz");
        assertThat(system("tar", "-tzvf", bundle.toString()).out())
                .contains("course/bin/renfort")
                .doesNotContain("Solution", "marks.txt", "cliff.json");

        Renfort.Result used = unpack(bundle, "class")
                .pipe("", "examples\ntrain two.json\ntrain three.json\ntrain env=hall episodes=5");
        assertThat(used.status()).as(used.err()).isZero();
    }

    /** One reactor builds all the projects, since starting Maven takes longer than they do. */
    @Test
    @Tag("long")
    void mavenProjectsBuildPassTheirTestsAndLoad() throws IOException {
        Renfort renfort = Renfort.image(folder);
        var modules = new StringBuilder();
        for (String kind : KINDS) {
            assertThat(renfort.run("plugin new " + kind + " my-" + kind + " --maven --json")
                            .object()
                            .getString("path"))
                    .isEqualTo("my-" + kind);
            modules.append("<module>my-").append(kind).append("</module>");
        }
        renfort.write(
                "pom.xml",
                "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>t</artifactId><version>1</version>"
                        + "<packaging>pom</packaging><modules>" + modules + "</modules></project>");
        var maven = new ProcessBuilder("mvn", "--batch-mode", "package")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        String log = new String(maven.start().getInputStream().readAllBytes(), UTF_8);
        assertThat(log).contains("BUILD SUCCESS");
        assertThat(log.lines().filter(line -> line.endsWith("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0")))
                .hasSize(KINDS.size());

        String script = KINDS.stream()
                .map(kind -> "plugin check my-" + kind + "\nplugin add my-" + kind + "\n")
                .collect(Collectors.joining());
        Renfort.Result used = renfort.pipe(
                "",
                script
                        + "train env=my-environment learner=my-learner explorer=my-explorer renderer=my-renderer episodes=20\ndescribe my-learner");
        assertThat(used.status()).as(used.out() + used.err()).isZero();
        assertThat(used.out()).contains("ends at", "(learner, 1.0, ");
    }
}
