package renfort.jlink.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.experiment.Setting;

/** Types into a pseudo-terminal, which util-linux's {@code script} provides. */
abstract class InTerminal {
    static final String CTRL_C = "\003";
    static final String LAUNCHER =
            Setting.quote(Renfort.IMAGE.resolve("bin/renfort").toString());

    @TempDir
    Path folder;

    Renfort renfort;
    Renfort.Running terminal;
    private int seen;

    /** Runs a line of the system shell. */
    void start(String command, String term) {
        assumeTrue(System.getProperty("os.name").equals("Linux") && Files.isExecutable(Path.of("/usr/bin/script")));
        // A test run in the background would pass on its deafness to Ctrl-C.
        renfort = new Renfort(
                List.of(
                        "env",
                        "--default-signal=INT",
                        "script",
                        "-qfec",
                        "stty cols 120 rows 50; " + command,
                        "/dev/null"),
                folder,
                Map.of("TERM", term));
        terminal = renfort.start("");
        seen = 0;
    }

    @AfterEach
    void close() {
        if (terminal != null) {
            terminal.process().descendants().forEach(ProcessHandle::destroyForcibly);
            terminal.process().destroyForcibly();
        }
    }

    void type(String keys, String... expected) throws Exception {
        terminal.process().getOutputStream().write(keys.getBytes(UTF_8));
        terminal.process().getOutputStream().flush();
        expect(expected);
    }

    void expect(String... texts) throws Exception {
        for (String text : texts) {
            Renfort.until(
                    () -> screen().indexOf(text, seen) >= 0,
                    () -> "no '" + text + "' in: " + screen().substring(Math.max(seen, screen().length() - 3000)));
            seen = screen().indexOf(text, seen) + text.length();
        }
    }

    String raw() throws IOException {
        return new String(Files.readAllBytes(terminal.out()), UTF_8);
    }

    /** All that was written, without the controls. */
    String screen() throws IOException {
        return raw().replaceAll("\033\\[[0-9;?]*[a-zA-Z]", "");
    }
}
