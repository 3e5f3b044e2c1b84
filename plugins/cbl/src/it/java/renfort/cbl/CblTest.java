package renfort.cbl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import renfort.api.Ending;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.runs.Run;

class CblTest extends WithEngine {
    @Test
    void findsTheShortestPathOfEveryMaze() {
        Run run = train("env=gridworld env.map=maze learner=cbl episodes=60 seeds=40");
        assertThat(run.record().seeds())
                .allSatisfy(seed -> assertThat(seed.exact().policyValue())
                        .isCloseTo(seed.exact().optimalValue(), within(1e-9)));
    }

    @Test
    void takesTheShorterOfTwoSafeWaysPastHoles() {
        Run run = train(grid("S...H..../.#H...#H./.#.H#...G/.#######./.........")
                + " learner=cbl episodes=100 seeds=40 env.step-reward=-1 env.goal-reward=-1");
        assertThat(run.record().seeds()).allSatisfy(seed -> {
            assertThat(seed.greedy().evalEndings()).containsOnlyKeys("goal");
            assertThat(seed.greedy().evalReturn()).isEqualTo(-10);
        });
    }

    @Test
    void marksTheMouthOfACorridorThatOnlyLeadsToFailure() {
        // Entering the corridor, and each step in it but the last, is harmless in itself.
        install(new Toy(6, 2, (state, action, feedback) -> {
            if (state == 5) {
                feedback.end(Ending.failure("fall"));
            }
            return state == 0 ? action : Math.min(5, state + 1);
        }));
        Run run = train("env=toy learner=cbl episodes=60 max-steps=20");
        assertThat(column(run, 1)).containsExactly(-1, -1, -1, -1, -1, -1);
        assertThat(column(run, 0)).containsExactly(0, -1, -1, -1, -1, -1);
        assertThat(first(run).greedy().evalEndings()).containsOnlyKeys("time-limit");
        assertThat(run.learned(first(run)).orElseThrow().graphs().get(0).nodes())
                .extracting(node -> node.name() + " " + node.note())
                .startsWith("0 M=0", "1 M=-1")
                .endsWith("failure M=-1");
    }

    @Test
    void collapsesWhereNothingIsSafeButNotWhileSomeStartIs() {
        Run hopeless = train(grid("HHH/HSH/HHH") + " learner=cbl");
        assertThat(first(hopeless).training().stopReason()).isEqualTo("collapsed");
        assertThat(hopeless.record().warnings())
                .anyMatch(warning -> warning.contains("not Markov") && warning.contains("audit"));
        assertThat(train(grid("HHH../HSHSG/HHH..") + " learner=cbl episodes=200 seeds=50")
                        .record()
                        .seeds())
                .extracting(seed -> seed.training().stopReason())
                .containsOnly("");
    }
}
