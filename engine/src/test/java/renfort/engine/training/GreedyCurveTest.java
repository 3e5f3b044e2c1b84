package renfort.engine.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.InputException;
import renfort.engine.comparison.Metric;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunCurves;
import renfort.engine.runs.RunRecord;
import renfort.engine.views.CurveChart;
import renfort.engine.views.RunCharts;

class GreedyCurveTest extends WithEngine {
    private static double[][] evaluations(Run run) {
        return run.evaluations(first(run)).orElseThrow().rows().toArray(double[][]::new);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "env=taxi",
                "env=access-control max-steps=7",
                "env=breakout max-steps=90",
                "env=cart-pole",
                "env=traffic-light env.sees=colour",
                "env=khepera max-steps=50",
                "env=dodge learner=backward-v max-steps=50",
                "env=changing-maze max-steps=99",
                "env=taxi history=2 grade=false",
                "env=tic-tac-toe env.opponent=self grade=false",
                "env=markov-walker prey.learner=sarsa max-steps=20 grade=false",
                "env=pendulum copies=3 learner.layers=4 learner.rollout=20 max-steps=30",
                "env=gridworld learner=dqn learner.layers=4 max-steps=30",
                "env=go learner.filters=2 learner.blocks=1 learner.simulations=2 learner.thinking=2 max-steps=4"
            })
    void evaluatingChangesNothingThatIsLearnedAndReproduces(String world) {
        Run run = train(world + " steps=2000 evaluate-every=200 eval-episodes=2");
        assertThat(run.record().digest())
                .isEqualTo(train(world + " steps=2000").record().digest());
        assertThat(evaluations(run).length).isBetween(5, 10);
        assertThat(reproduces(run)).isTrue();
    }

    @Test
    void anExactScoreIsThatOfATrainingWhichStopsThere() {
        String lake = "env=gridworld env.map=lake4x4 explorer.epsilon=0.3 ";
        double[][] scores = evaluations(train(lake + "steps=9000 evaluate-every=3000"));
        assertThat(scores).hasNumberOfRows(3);
        for (double[] row : scores) {
            SeedResult stopped = first(train(lake + "steps=" + (long) row[1]));
            assertThat(row[0]).isEqualTo((double) stopped.training().episodes());
            assertThat(row[2]).isCloseTo(stopped.exact().exactReturn(), within(1e-12));
            assertThat(row[3]).isCloseTo(stopped.exact().policyValue(), withinPercentage(0.1));
        }
    }

    @Test
    void withoutAModelEachScoreHasItsOwnEpisodes() {
        Run run = train("env=traffic-light env.sees=colour learner.alpha=0 steps=1000 evaluate-every=100");
        assertThat(Stream.of(evaluations(run)).map(row -> row[2]).distinct().count())
                .isGreaterThan(8);
        assertThat(new RunCurves(run, first(run)).of("greedy-value")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"env=taxi", "env=cart-pole", "env=traffic-light env.sees=colour keep=none"})
    void aResumedRunHasTheEvaluationsOfAStraightOne(String world) {
        String settings = world + " explorer.epsilon=0.2 evaluate-every=150 episodes=";
        double[][] resumed = evaluations(resume(train(settings + 30), 30L, null));
        assertThat(resumed).isNotEmpty();
        assertThat(Arrays.deepToString(resumed)).isEqualTo(Arrays.deepToString(evaluations(train(settings + 60))));
    }

    @Test
    void regretAndTheOtherFiguresOfACurveAreWorkedByHand() {
        // Of two moves that end at once, a learner that never learns takes the first, which pays 1 where 4 could be
        // had.
        Run run = train("env=mdp learner.alpha=0 explorer=greedy ties=first steps=5000 evaluate-every=1000 env.file="
                + write("two.csv", "state,action,next,probability,reward\ns,low,end,1,1\ns,high,end,1,4\n"));
        var curves = new RunCurves(run, first(run));
        assertThat(curves.last("cumulative")).isEqualTo(5000);
        assertThat(curves.last("regret")).isEqualTo(15_000);
        assertThat(new Metric("regret", true).of(run)[0])
                .as("in a budget of steps, idling would win")
                .isNaN();
        assertThat(curves.area("greedy")).isEqualTo(1);
        assertThat(curves.stepsTo(1)).isEqualTo(1000);
        assertThat(curves.stepsTo(2)).isEqualTo(5000);
        for (CurveChart.Along x : List.of(CurveChart.Along.STEP, CurveChart.Along.EPISODE)) {
            assertThat(RunCharts.of(run, run.startedSeeds(), Optional.of("regret"), x)
                            .orElseThrow()
                            .series()
                            .get(0)
                            .points())
                    .hasSize(140)
                    .allSatisfy(point -> assertThat(point.y()).isEqualTo(3 * point.x()));
        }
    }

    @Test
    void regretIsAgainstTheBestReturnWithinTheTimeLimit() {
        assertThat(first(train("env=gridworld env.map=lake4x4 steps=1"))
                        .exact()
                        .undiscounted()
                        .bestReturn())
                .isCloseTo(0.744190, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({
        "eval-episodes=9, is for the evaluations of",
        "evaluate-every=2000, nothing would be evaluated",
        "steps=1e9 evaluate-every=1, the most is",
        "curve=greedy, needs evaluate-every",
        "target=random evaluate-every=10, the policy never changes"
    })
    void whatWouldDoNothingIsRefused(String settings, String cause) {
        assertThatThrownBy(() -> train("env=taxi steps=1000 " + settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void settingsThatAreOffLeaveNoTrace() {
        RunRecord plain = train("env=taxi steps=10").record();
        assertThat(plain.experiment()).doesNotContainKeys("evaluate-every", "eval-episodes", "target", "criterion");
        assertThat(train("env=taxi steps=10 evaluate-every=none target=none criterion=discounted")
                        .record()
                        .fingerprint())
                .isEqualTo(plain.fingerprint());
    }

    @Test
    void aBudgetOfEpisodesStopsEvaluatingAtTheLimitAndSaysSo() {
        Run run = train("env=bandit env.arms=2 episodes=100005 evaluate-every=1");
        assertThat(run.evaluations(first(run)).orElseThrow().rows()).hasSize(100_000);
        assertThat(run.record().warnings()).anyMatch(warning -> warning.startsWith("Evaluations stopped"));
    }
}
