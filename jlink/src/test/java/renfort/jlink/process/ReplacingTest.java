package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A prompt goes on after an error, so one process meets every case. */
class ReplacingTest extends InTerminal {
    private static final String BY_HAND = "{\"env\": \"taxi\"}";
    private static final String PLUGIN = """
            import renfort.api.*;
            public final class Stamp implements RendererProvider {
                public String id() { return "stamp"; }
                public String summary() { return "Writes other bytes each time"; }
                public java.util.List<String> extensions() { return java.util.List.of("bin"); }
                public Renderer create(Request request) {
                    return scene -> new java.io.PrintStream(request.file()).print(System.nanoTime());
                }
            }
            """;

    @Test
    void onlyWhatRenfortWroteIsReplacedShortOfForceAndAReadOnlyFileNever() throws Exception {
        Files.writeString(folder.resolve("Stamp.java"), PLUGIN);
        start("exec " + LAUNCHER + " --plugins Stamp.java", "dumb");
        expect("renfort>");
        type("env gridworld\rtrain episodes=5\r", "Saved as run", "renfort>");

        for (String command : List.of(
                "show last curve out=photo.png",
                "record last frames=1 film.gif",
                "sweep episodes=[1,2] out=ranks.svg",
                "save mine.json",
                "bundle backup.tar.gz")) {
            Path file = renfort.write(command.replaceAll(".*[ =]", ""), BY_HAND);
            type(command + "\r", "Error: " + file.getFileName(), "--force", "renfort>");
            assertThat(file).hasContent(BY_HAND);
        }
        type("show curve out=photo.png --force\r", "Wrote photo.png", "renfort>");
        assertThat(Files.readAllBytes(folder.resolve("photo.png"))).startsWith(0x89, 'P', 'N', 'G');

        Path drawn = folder.resolve("curve.bin");
        type("show curve out=curve.bin\r", "Wrote", "renfort>");
        String first = Files.readString(drawn);
        Files.createSymbolicLink(folder.resolve("link.bin"), drawn);
        type("show curve out=link.bin\r", "Wrote", "renfort>");
        assertThat(drawn).content().isNotEqualTo(first);
        edit(drawn);
        type("show curve out=curve.bin\r", "Error", "--force", "renfort>");

        type("save saved.json\rsave saved.json gamma=0.5\r", "Saved", "Replaced", "renfort>");
        type("load mine.json\rsave mine.json gamma=0.25\r", "Loaded", "Replaced", "renfort>");
        assertThat(folder.resolve("mine.json")).content().contains("taxi", "0.25");
        Files.setPosixFilePermissions(folder.resolve("saved.json"), PosixFilePermissions.fromString("r--r--r--"));
        type("save saved.json --force\r", "Error", "read-only", "renfort>");
        assertThat(folder.resolve("saved.json")).content().contains("gridworld", "0.5");
    }

    /** Keeps the size. */
    private static void edit(Path file) throws IOException {
        Files.writeString(file, "x" + Files.readString(file).substring(1));
    }
}
