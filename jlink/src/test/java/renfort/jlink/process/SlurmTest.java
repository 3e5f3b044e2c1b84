package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;

class SlurmTest {
    /** A world that waits, part-way through an episode, until a file goes or its process is told to end. */
    private static final String GATED = """
            import java.nio.file.*;
            import java.util.List;
            import renfort.api.*;

            public final class Gated implements EnvironmentProvider {
                static volatile boolean ending;
                static {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                        java.util.concurrent.locks.LockSupport.parkNanos(300_000_000);
                        ending = true;
                    }));
                }
                public String id() { return "gated"; }
                public String summary() { return "Waits"; }
                public Environment create(Request request) {
                    return new Environment() {
                        int steps;
                        public Space space() { return Space.of(Factor.numbered("s", 4)); }
                        public List<String> actions() { return List.of("a", "b"); }
                        public int reset(Rng random) { return 0; }
                        public int step(int state, int action, Rng random, Feedback feedback) {
                            steps++;
                            while (steps == 505 && !ending && Files.exists(Path.of("%s"))) {
                                try {
                                    Files.writeString(Path.of("%<s-" + System.getenv("SLURM_ARRAY_TASK_ID")), "");
                                    Thread.sleep(20);
                                } catch (Exception e) { throw new IllegalStateException(e); }
                            }
                            feedback.reward(action * random.nextDouble());
                            return random.nextInt(4);
                        }
                    };
                }
            }
            """;

    static Map<String, String> digests(JsonObject sweep) {
        return sweep.getJsonArray("runs").stream()
                .map(JsonValue::asJsonObject)
                .collect(Collectors.toMap(run -> run.get("settings").toString(), run -> run.getString("digest")));
    }

    @Test
    void aSweepWhoseTaskWasCancelledIsFinishedByTheNextAndEqualsALocalOne(@TempDir Path slurm, @TempDir Path parent)
            throws Exception {
        assumeTrue(Cluster.isInstalled(), "Slurm and munge are not installed");
        Path folder = parent.resolve("l'équipe $1");
        Path gate = parent.resolve("gate");
        String sweep =
                "sweep env=gated max-steps=100 episodes=20 seeds=2 learner=[q-learning,sarsa] learner.alpha=[0.1,0.2,0.3] --plugins Gated.java --json";
        String launched = sweep
                + " launcher=slurm launcher.pack=1 launcher.partition=other launcher.time=1:30:00 launcher.account=course";
        try (var cluster = new Cluster(slurm)) {
            cluster.start(2);
            Renfort renfort = Renfort.image(folder)
                    .with("SLURM_CONF", cluster.configuration.toString())
                    .with("SQUEUE_STATES", "FAILED");
            renfort.write("Gated.java", GATED.formatted(gate));
            Map<String, String> local =
                    digests(renfort.run(sweep + " --runs local").object());
            assertThat(local).hasSize(6);

            Renfort.Result refused = renfort.run(launched + " launcher.partition=none");
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).containsIgnoringCase("invalid partition");

            Files.createFile(gate);
            assertThat(renfort.run(launched + " --detach").object().getInt("left"))
                    .isEqualTo(6);
            Renfort.until(
                    () -> Files.exists(parent.resolve("gate-0")) && Files.exists(parent.resolve("gate-1")),
                    () -> cluster.ask("scontrol", "show", "job"));
            assertThat(cluster.ask("squeue", "--noheader", "--array", "--sort=i", "--format=%K %P %l %a")
                            .lines())
                    .containsExactly("0 other 1:30:00 course", "1 other 1:30:00 course");
            String job = cluster.ask("squeue", "--noheader", "--format=%F")
                    .lines()
                    .findFirst()
                    .orElseThrow();

            Renfort.Running waiting = renfort.start(launched);
            Renfort.until(
                    () -> Files.readString(waiting.err()).contains("Found Slurm job " + job),
                    () -> Files.readString(waiting.err()));
            cluster.ask("scancel", job + "_1");
            Renfort.until(
                    () -> cluster.ask("squeue", "--noheader", "--array").lines().count() == 1,
                    () -> cluster.ask("squeue"));
            Files.delete(gate);
            Renfort.Result cancelled = waiting.await();
            assertThat(cancelled.status()).isEqualTo(1);
            assertThat(cancelled.err())
                    .contains("and 2 more failed", "sweep again")
                    .doesNotContain("Submitted");
            assertThat(renfort.run("runs stopped --json").json().asJsonArray()).hasSize(1);

            JsonObject again = renfort.run(launched).object();
            assertThat(List.of(again.getInt("trained"), again.getInt("skipped")))
                    .containsExactly(3, 3);
            assertThat(digests(again)).isEqualTo(local);
            assertThat(renfort.run("runs --json").json().asJsonArray()).hasSize(6);
            for (Path script : Folders.files(folder.resolve("runs/.jobs")).stream()
                    .filter(file -> file.endsWith("task.sh"))
                    .toList()) {
                assertThat(Files.readString(script)).doesNotContain("alpha", "sarsa");
            }

            new ShownCommands("docs/slurm.md")
                    .runIn(Renfort.image(parent.resolve("manual"))
                            .with("SLURM_CONF", cluster.configuration.toString()));

            String networks = "sweep env=taxi learner=[sarsa,pqn] copies=2 steps=200 max-steps=9 seeds=1 --json";
            assertThat(digests(renfort.run(networks + " launcher=slurm launcher.pack=2")
                            .object()))
                    .hasSize(2)
                    .isEqualTo(digests(renfort.run(networks + " --runs local").object()));

            assumeTrue(Renfort.has("cc") && Renfort.hasGymnasium(), "gcc or Gymnasium is not installed");
            renfort.write("game.c", ProgramsTest.GAME);
            String programs =
                    "sweep --plugins game.c env=[game,gymnasium] env.name=FrozenLake-v1 steps=200 seeds=2 --json";
            assertThat(digests(renfort.run(programs + " launcher=slurm launcher.pack=1")
                            .object()))
                    .hasSize(2)
                    .isEqualTo(digests(renfort.run(programs + " --runs local").object()));
        }
    }
}
