package renfort.learners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;

/** Updates worked by hand, and the book's curves. */
class LearnersTest extends WithEngine {
    @ParameterizedTest
    @CsvSource({
        "backward-q, 0.10125, 0.225, 0.5",
        "q-learning, 0, 0, 0.5",
        "sarsa, 0, 0, 0.5",
        "expected-sarsa, 0, 0, 0.5",
        "backward-sarsa, 0.10125, 0.225, 0.5",
        "monte-carlo, 0.405, 0.45, 0.5",
        "n-step-sarsa learner.n=2, 0, 0.45, 0.5",
        "sarsa-lambda learner.lambda=0.5, 0.10125, 0.225, 0.5",
        "q-lambda learner.lambda=1, 0.405, 0.45, 0.5",
        // The first episode teaches one table of the two, and the mean halves it.
        "double-q, 0, 0, 0.25",
        "backward-double-q, 0, 0, 0.25",
        "backward-double-sarsa, 0, 0, 0.25",
        "prioritized-sweeping, 0.81, 0.9, 1"
    })
    void oneEpisodeOfThreeSteps(String learner, double first, double second, double third) {
        install(Toy.line(0, 0, 1));
        Run run = train("env=toy learner.alpha=0.5 gamma=0.9 episodes=1 learner=" + learner);
        assertThat(column(run, 0)).containsExactly(new double[] {first, second, third}, within(1e-15));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "q-learning",
                "sarsa",
                "expected-sarsa",
                "backward-q",
                "backward-sarsa",
                "monte-carlo",
                "n-step-sarsa",
                "sarsa-lambda",
                "q-lambda",
                "dyna-q",
                "prioritized-sweeping"
            })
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
        assertThat(first(run).greedy().evalReturn()).isEqualTo(-1);
    }

    @ParameterizedTest
    @CsvSource({
        "sarsa-lambda learner.lambda=0, sarsa",
        "q-lambda learner.lambda=0, q-learning",
        "n-step-sarsa learner.n=1, sarsa",
        "dyna-q learner.planning=0, q-learning",
        "prioritized-sweeping learner.planning=0, q-learning"
    })
    void aGeneralRuleReducesToItsSpecialCase(String general, String special) {
        String settings = "env=gridworld env.map=four-by-three max-steps=15 steps=20000 learner=";
        assertThat(table(train(settings + general)).numbers().rows().toArray())
                .isEqualTo(table(train(settings + special)).numbers().rows().toArray());
    }

    /** One state that pays 1 at each of three steps, with α = 0.5 and γ = 1; the third step ends the episode. */
    @ParameterizedTest
    @CsvSource({
        "monte-carlo, 1.5",
        "monte-carlo learner.visits=every, 2.125",
        "q-lambda learner.lambda=1, 1",
        "q-lambda learner.lambda=1 learner.traces=accumulating, 0.75"
    })
    void repeatedVisits(String learner, double expected) {
        var steps = new AtomicInteger();
        install(new Toy(1, 1, (state, action, feedback) -> {
            feedback.reward(1);
            if (steps.incrementAndGet() % 3 == 0) {
                feedback.end(Toy.DONE);
            }
            return 0;
        }));
        assertThat(column(train("env=toy learner.alpha=0.5 gamma=1 episodes=1 learner=" + learner), 0))
                .containsExactly(expected);
    }

    @Test
    void backwardVValuesArrivalsAndLooksOneMoveAhead() {
        // First ties send it up, straight to the goal; right stays put.
        Run run = train(
                grid("G/./S")
                        + " learner=backward-v learner.rule=course learner.alpha=0.5 gamma=0.9 explorer=greedy ties=first episodes=1");
        assertThat(column(run, 0)).containsExactly(0.5, 0.225);
        assertThat(column(run, 1)).containsExactly(0.225, 0);
    }

    @Test
    void actorCriticMovesPreferencesAlongTheGradient() {
        install(new Toy(1, 2, (state, action, feedback) -> {
            feedback.reward(2);
            feedback.end(Toy.DONE);
            return 0;
        }));
        double[] row = table(
                        train(
                                "env=toy learner=actor-critic learner.alpha=0.5 explorer=boltzmann explorer.temperature=1 episodes=1"))
                .numbers()
                .rows()
                .get(0);
        assertThat(new double[] {row[1], row[2]}).containsExactlyInAnyOrder(0.5, -0.5);
    }

    @Test
    void rMaxStaysOptimisticUntilAPairIsKnown() {
        install(Toy.line(1, 2));
        assertThat(column(train("env=toy learner=r-max learner.optimism=100 learner.known=3 gamma=0.5 episodes=2"), 0))
                .containsExactly(100, 100);
        assertThat(column(train("env=toy learner=r-max learner.optimism=100 learner.known=3 gamma=0.5 episodes=3"), 0))
                .containsExactly(2, 2);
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
        assertThat(SeedResult.sample(seeds, seed -> seed.training().lateReturn())
                        .orElseThrow()
                        .mean())
                .isCloseTo(late, within(4 * 7 / Math.sqrt(200)));
        if (learner.equals("q-learning")) {
            assertThat(seeds).extracting(seed -> seed.greedy().evalReturn()).containsOnly(-13.0);
        }
    }
}
