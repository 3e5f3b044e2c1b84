package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import renfort.engine.catalog.Defaults;
import renfort.engine.runs.RunStore;

class PromptTest extends InTerminal {
    private static final String UP = "\033OA";

    @BeforeEach
    void open() throws Exception {
        open("xterm");
    }

    private void open(String term) throws Exception {
        start("exec " + LAUNCHER, term);
        expect("To begin", "renfort>");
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
