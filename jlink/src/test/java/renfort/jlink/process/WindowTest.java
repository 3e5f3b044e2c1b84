package renfort.jlink.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real key events, sent to a real window on a display of the test's own. */
class WindowTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", ":4999"})
    void withoutADisplayItNamesTheTerminal(String display) {
        Renfort.Result result =
                Renfort.image(folder).with("DISPLAY", display).run("play env=gridworld renderer=window");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("no display", "renderer=terminal");
    }

    @Test
    void arrowKeysPlayInTheWindow() throws Exception {
        assumeTrue(Stream.of("Xvfb", "xdotool").allMatch(tool -> Files.isExecutable(Path.of("/usr/bin", tool))));
        assumeTrue(Files.exists(Renfort.IMAGE.resolve("lib/libawt_xawt.so")));
        // Unless told not to, the server resets each time that xdotool leaves, and drops whoever is connecting.
        Process server = new ProcessBuilder(
                        "Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            String display = ":" + new BufferedReader(new InputStreamReader(server.getInputStream(), UTF_8)).readLine();
            Renfort renfort = Renfort.image(folder).with("DISPLAY", display);
            Renfort tool = new Renfort(List.of("xdotool"), folder, Map.of("DISPLAY", display));
            renfort.write("m.txt", "S.\n#G");
            Renfort.Running game = renfort.start("play env=gridworld env.map=m.txt renderer=window --json");
            Renfort.until(
                    () -> tool.run("search --onlyvisible --name ^Renfort$").status() == 0,
                    () -> Files.readString(game.err()));
            // The window may take a moment to accept keys, and this pair can only lead to the goal.
            Renfort.until(
                    () -> tool.run("mousemove 200 200 click 1 key Right Down").status() == 0
                            && !game.process().isAlive(),
                    () -> Files.readString(game.err()));
            assertThat(game.await().object().getValue("/player/endings").toString())
                    .isEqualTo("{\"goal\":1}");
        } finally {
            server.destroy();
        }
    }
}
