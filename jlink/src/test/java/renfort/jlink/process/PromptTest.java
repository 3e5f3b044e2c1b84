package renfort.jlink.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.catalog.Defaults;
import renfort.engine.runs.RunStore;
import renfort.shell.language.Words;

/** Types at the prompt through a pseudo-terminal, which util-linux's {@code script} provides. */
class PromptTest {
    private static final String CTRL_C = "\003";
    private static final String UP = "\033OA";

    @TempDir
    Path folder;

    private Renfort renfort;
    private Renfort.Running terminal;
    private int seen;

    @BeforeEach
    void open() throws Exception {
        open("xterm");
    }

    private void open(String term) throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux") && Files.isExecutable(Path.of("/usr/bin/script")));
        String command = "stty cols 120 rows 50; exec "
                + Words.quote(Renfort.IMAGE.resolve("bin/renfort").toString());
        // A test run in the background would pass on its deafness to Ctrl-C.
        renfort = new Renfort(
                List.of("env", "--default-signal=INT", "script", "-qfec", command, "/dev/null"),
                folder,
                Map.of("TERM", term));
        terminal = renfort.start("");
        seen = 0;
        expect("To begin", "renfort>");
    }

    @AfterEach
    void close() {
        if (terminal != null) {
            terminal.process().descendants().forEach(ProcessHandle::destroyForcibly);
            terminal.process().destroyForcibly();
        }
    }

    private void type(String keys, String... expected) throws Exception {
        terminal.process().getOutputStream().write(keys.getBytes(UTF_8));
        terminal.process().getOutputStream().flush();
        expect(expected);
    }

    private void expect(String... texts) throws Exception {
        for (String text : texts) {
            Renfort.until(
                    () -> screen().indexOf(text, seen) >= 0, () -> "no '" + text + "' in: " + screen().substring(seen));
            seen = screen().indexOf(text, seen) + text.length();
        }
    }

    private String screen() throws IOException {
        return new String(Files.readAllBytes(terminal.out()), UTF_8).replaceAll("\033\\[[0-9;?]*[a-zA-Z]", "");
    }

    @Test
    void theFirstStepsWork() throws Exception {
        for (String step : Defaults.firstSteps()) {
            type(step + "\r", "renfort>");
        }
        assertThat(screen())
                .contains("Return per episode", "Greedy policy", "Learned values")
                .doesNotContain("Error");
        type("\004");
        assertThat(terminal.await().status()).isZero();
    }

    @Test
    void tabCompletesCommandsIdsParametersValuesFilesAndRuns() throws Exception {
        renfort.write("my maps/first.txt", "S.G");
        type("en\tgri\tma\tmy\tf\t\r", "env.map=my maps/first.txt", "renfort>");
        type("lea\tbackward-q cut-off=sk\t\r", "learner=backward-q", "learner.cut-off=skip", "renfort>");
        type("tra\texplorer=bol\texplorer.tem\t0 epis\t5\r", "boltzmann temperature=0", "Saved as run", "renfort>");
        type("sho\t2\tpol\t\r", new RunStore(folder.resolve("runs")).ids().get(0), "Greedy policy", "renfort>");
    }

    @Test
    void badInputLosesNothingAndHistoryLasts() throws Exception {
        renfort.write("ragged.txt", "S.G\n.");
        type("env gridworld map=windy\r", "renfort>");
        type("set gamma=0.5 env.map=ragged.txt\r", "Error: ragged.txt, line 2", "renfort>");
        type("status\r", "windy", "gamma", "0.99", "renfort>");
        type("\004");
        terminal.await();
        open();
        type(UP + UP + UP + "\r", "env.map=windy");
    }

    @Test
    void ctrlCKeepsADumbTerminalsSession() throws Exception {
        close();
        open("dumb");
        type("env gridworld map=windy\r", "renfort>");
        type("train steps=1e12 checkpoint=0.1\r");
        Renfort.until(() -> !new RunStore(folder.resolve("runs")).ids().isEmpty(), this::screen);
        type(CTRL_C, "Stopped early", "renfort>");
        type("status\r", "windy", "renfort>");
    }

    @Test
    void ctrlCStopsATrainingKeepsItAndReturns() throws Exception {
        type("train env=gridworld env.map=lake8x8 steps=1e12\r", "left  (Ctrl-C stops)");
        type(CTRL_C, "Greedy policy", "Stopped early", "renfort>");
        type("reproduce\r", "Identical", "renfort>");
    }
}
