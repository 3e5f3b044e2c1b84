package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people try first, and what they are then told. */
class NewcomerTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "train env=taxi total_timesteps=9 | use steps",
                "train env=pendulum learner.learning_rate=0.1 | use learner.alpha",
                "train env=pendulum learner.gamma=0.9 | use gamma",
                "train env=cart-pole learner.layers=8 | dqn, ppo, pqn",
                "train env=taxi learner.epsilon=0.1 | use explorer.epsilon",
                "train env=taxi learner=n-step-sarsa learner.steps=4 | learner.n",
                "help figure | did you mean 'figures'"
            })
    void aWrongWordLeadsToTheRightOne(String command, String advice) {
        assertThat(Renfort.image(folder).run(command).err()).contains(advice);
    }

    /** With these rewards, the second visit of the start finds 0.5 next to the goal. */
    @Test
    void stepShowsTheSumBehindAnUpdate() {
        Renfort renfort = Renfort.image(folder);
        renfort.write("w.txt", "S.G");
        String world =
                "step 60 env=gridworld env.map=w.txt env.step_reward=0 env.goal_reward=1 gamma=0.9 learner.alpha=0.5";
        assertThat(renfort.run(world).out()).contains("1 = 1 - 0\n", "0.45 = 0 + 0.9 * 0.5 - 0\n", "(exploring)");
        // Its rows are the means of two tables, which one step's numbers fit only by chance.
        assertThat(renfort.run("step 55 env=gridworld gamma=1 learner=double-q learner.alpha=0.5 explorer.epsilon=0.5")
                        .out())
                .doesNotContain(" = ");
    }

    @Test
    void aSweepIsReproducedWholeAndEachOfItsWorldsHasAVerdict() {
        Renfort renfort = Renfort.image(folder);
        renfort.run(
                "sweep env=gridworld env.map=[cliff,windy] learner=[q-learning,sarsa] episodes=60 seeds=3 metric=meanReturn");
        assertThat(renfort.run("reproduce sweep").out().lines())
                .hasSize(4)
                .allMatch(line -> line.startsWith("Identical"));
        assertThat(renfort.run("compare sweep").out())
                .containsSubsequence("cliff", ", seed by seed: ", "windy", ", seed by seed: ", "Across the 2 worlds");
    }

    @Test
    void anExecutableThatWasNotBuiltAgainIsPointedOut() throws Exception {
        assumeTrue(Renfort.has("cc"), "gcc is not installed");
        Renfort renfort = Renfort.image(folder);
        renfort.run("plugin new environment catch --c");
        assertThat(new ProcessBuilder("cc", "catch.c", "-o", "catch", "-lm")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(renfort.run("plugin add ./catch").out()).contains("build it again after each edit");
        assertThat(renfort.run("train env=catch steps=100").err()).doesNotContain("newer");
        Files.setLastModifiedTime(
                folder.resolve("catch.c"),
                FileTime.from(Files.getLastModifiedTime(folder.resolve("catch"))
                        .toInstant()
                        .plusSeconds(1)));
        assertThat(renfort.run("train env=catch steps=100").err()).contains("catch.c is newer than catch");

        renfort.write("clone/catch", "another build");
        var inClone = new Renfort(
                List.of(
                        "sh",
                        "-c",
                        "cd clone; \"$0\" plugins",
                        renfort.launcher().get(0)),
                folder,
                renfort.environment());
        assertThat(inClone.run("").err()).contains("and not the catch of this folder");
    }
}
