package renfort.jlink.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;

/** Updates worked by hand, and the book's curves. */
class LearnersTest extends WithEngine {
    @ParameterizedTest
    @CsvSource({"backward-q, 0.10125, 0.225, 0.5", "q-learning, 0, 0, 0.5", "sarsa, 0, 0, 0.5"})
    void oneEpisodeOfThreeSteps(String learner, double first, double second, double third) {
        install(Toy.line(0, 0, 1));
        Run run = train("env=toy learner.alpha=0.5 gamma=0.9 episodes=1 learner=" + learner);
        assertThat(column(run, 0)).containsExactly(new double[] {first, second, third}, within(1e-15));
    }

    @ParameterizedTest
    @ValueSource(strings = {"q-learning", "sarsa", "backward-q"})
    void aTimeLimitBootstrapsAndAnEndingDoesNot(String learner) {
        install(Toy.line(1, 1));
        String settings = "env=toy learner.alpha=1 learner.initial=10 gamma=0.9 learner=" + learner;
        assertThat(column(train(settings + " episodes=1 max-steps=1"), 0)).containsExactly(10);
        assertThat(column(train(settings + " steps=1 learner.initial=20"), 0)).containsExactly(19);
        assertThat(column(train(settings + " episodes=1 max-steps=2"), 0)[1]).isEqualTo(1);
    }

    @Test
    void backwardLearnersCanSkipOrSoftenACutEpisode() {
        install(Toy.line(4, 1));
        String settings = "env=toy learner=backward-q learner.alpha=0.5 episodes=1 max-steps=1 ";
        assertThat(column(train(settings), 0)).containsExactly(2);
        assertThat(column(train(settings + "learner.cut-off=skip"), 0)).containsExactly(0);
        assertThat(column(train(settings + "learner.cut-off-scale=0.25"), 0)).containsExactly(0.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"q-learning", "sarsa", "backward-q"})
    void theTargetIgnoresIllegalActions(String learner) {
        // In state 1 the illegal action keeps its initial 5, and the legal one is worth -1.
        install(
                new Toy(2, 2, (state, action, feedback) -> {
                    if (state == 1) {
                        feedback.reward(-1);
                        feedback.end(Toy.DONE);
                    }
                    return 1;
                }) {
                    @Override
                    public boolean isLegal(int state, int action) {
                        return action == 1;
                    }
                });
        Run run = train("env=toy learner.alpha=1 learner.initial=5 gamma=0.9 episodes=20 explorer.epsilon=1 learner="
                + learner);
        assertThat(column(run, 1)).containsExactly(-0.9, -1);
        assertThat(first(run).evalReturn()).isEqualTo(-1);
    }

    @Test
    void aStepSizePerVisitGivesTheSampleMean() {
        var paid = new AtomicInteger();
        install(new Toy(1, 1, (state, action, feedback) -> {
            feedback.reward(paid.incrementAndGet());
            feedback.end(Toy.DONE);
            return 0;
        }));
        assertThat(column(train("env=toy learner.alpha=harmonic(1, per=visit) episodes=9"), 0))
                .containsExactly(new double[] {5}, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"step, 0.5, 0.25", "episode, 1, 1"})
    void schedulesCountFromZero(String per, double second, double third) {
        install(Toy.line(1, 1, 1));
        Run run = train("env=toy gamma=0 episodes=1 learner.alpha=geometric(1, 0.5, per=" + per + ")");
        assertThat(column(run, 0)).containsExactly(1, second, third);
    }

    /** The figures come from an independent implementation; seeds vary by about 7, so the margin is 4 standard errors. */
    @ParameterizedTest
    @CsvSource({"q-learning, -50.4", "sarsa, -26.7"})
    void theCliffCurvesOfSuttonAndBarto(String learner, double late) {
        Run run = train(
                "env=gridworld learner.alpha=0.5 explorer.epsilon=0.1 gamma=1 episodes=500 seeds=200 max-steps=none keep=none learner="
                        + learner);
        List<SeedResult> seeds = run.record().seeds();
        assertThat(SeedResult.sample(seeds, SeedResult::lateReturn)
                        .orElseThrow()
                        .mean())
                .isCloseTo(late, within(4 * 7 / Math.sqrt(200)));
        if (learner.equals("q-learning")) {
            assertThat(seeds).extracting(SeedResult::evalReturn).containsOnly(-13.0);
        }
    }
}
