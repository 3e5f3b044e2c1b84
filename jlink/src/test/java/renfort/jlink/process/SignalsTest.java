package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.api.Rng;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Setting;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;

class SignalsTest {
    private static final String LONG_RUN =
            "train env=gridworld env.map=lake8x8 seeds=3 steps=2e7 checkpoint=0.01 --json";

    @TempDir
    Path folder;

    private RunStore runs() {
        return new RunStore(folder.resolve("runs"));
    }

    @Test
    void terminationSavesARunThatResumes() throws Exception {
        Renfort renfort = Renfort.image(folder);
        Renfort.Running running = renfort.start(LONG_RUN);
        Renfort.until(() -> !runs().ids().isEmpty(), () -> "no checkpoint came");
        running.process().toHandle().destroy();
        assertThat(running.await().out()).contains("\"finished\": false");
        assertThat(renfort.run("resume last checkpoint=60 --json").object().get("digest"))
                .isEqualTo(renfort.run(LONG_RUN + " checkpoint=60").object().get("digest"));
    }

    /** With a checkpoint every hundredth of a second, most kills land in the middle of one. */
    @Test
    @Tag("long")
    void aKillAtAnyMomentDamagesNoRun() throws Exception {
        Renfort renfort = Renfort.image(folder);
        String expected =
                renfort.run(LONG_RUN + " steps=3e6 checkpoint=60").object().getString("digest");
        var random = new Rng(0);
        for (int round = 0; round < 5; round++) {
            List<Renfort.Running> pair =
                    List.of(renfort.start(LONG_RUN + " steps=3e6"), renfort.start(LONG_RUN + " steps=3e6"));
            int before = runs().ids().size();
            Renfort.until(() -> runs().ids().size() > before, () -> "no checkpoint came");
            for (Renfort.Running running : pair) {
                Thread.sleep(random.nextInt(200));
                running.process().destroyForcibly().waitFor();
            }
        }
        var workbench = new Workbench(Catalog.builtIn(), runs());
        List<String> problems = new ArrayList<>();
        List<Run> stopped = runs().list(problems::add).stream()
                .map(run -> runs().open(run.id()))
                .filter(run -> !run.record().finished())
                .toList();
        assertThat(problems).isEmpty();
        assertThat(stopped).isNotEmpty();
        for (Run run : stopped) {
            assertThat(workbench.reproduce(run, Monitor.silent()).identical()).isTrue();
            for (SeedResult seed : run.startedSeeds()) {
                double[] episodes = run.curve(seed).column("episode");
                assertThat(episodes[episodes.length - 1])
                        .isEqualTo((double) seed.training().episodes());
            }
            Run finished = workbench.resume(run, null, List.of(Setting.typed("checkpoint", "60")), Monitor.silent());
            assertThat(finished.record().digest()).isEqualTo(expected);
        }
    }
}
