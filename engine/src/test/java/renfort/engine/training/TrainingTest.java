package renfort.engine.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.DataInput;
import java.io.DataOutput;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Ability;
import renfort.api.Ending;
import renfort.api.InputException;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Model;
import renfort.api.Stop;
import renfort.api.StoppingRule;
import renfort.api.scene.Sheet;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Replay;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;

/** What the training loop promises to every plugin. */
class TrainingTest extends WithEngine {
    @Test
    void aLimitOfFiveAllowsFiveActionsAndAGoalOnTheFifthIsAnEnding() {
        install(Toy.line(1, 1, 1, 1, 1));
        SeedResult enough = first(train("env=toy max-steps=5 episodes=3"));
        assertThat(enough.training().steps()).isEqualTo(15);
        assertThat(enough.greedy().evalEndings()).containsExactly(entry("done", 100L));
        SeedResult tooFew = first(train("env=toy max-steps=4 episodes=3"));
        assertThat(tooFew.training().steps()).isEqualTo(12);
        assertThat(tooFew.greedy().evalEndings()).containsExactly(entry("time-limit", 100L));
    }

    @Test
    void theFirstBudgetReachedEndsTheRun() {
        install(Toy.line(1, 1, 1));
        assertThat(first(train("env=toy episodes=10 steps=7")))
                .extracting(
                        seed -> seed.training().episodes(),
                        seed -> seed.training().steps(),
                        seed -> seed.training().meanReturn())
                .containsExactly(2L, 7L, 3.0);
        assertThat(first(train("env=toy episodes=2 steps=70")).training().steps())
                .isEqualTo(6);
        assertThat(first(train("env=toy episodes=2000000")).training().steps()).isEqualTo(6_000_000);
    }

    @Test
    void withoutATimeLimitEvaluationStillStops() {
        install(new Toy(1, 1, (state, action, feedback) -> 0));
        Run run = train("env=toy max-steps=none steps=200000");
        assertThat(first(run).training().meanReturn()).isNull();
        assertThat(evaluate(run, 2, "").evaluation().steps()).isEqualTo(200_000);
    }

    @Test
    void tiesAreBrokenAlikeInTrainingEvaluationAndGrading() {
        // Nothing is learned, so all four moves tie: up is the goal, down a hole, and the others stay put.
        String settings = grid("G/S/H") + " learner.alpha=0 explorer=greedy gamma=1 episodes=10000 ";
        Run random = train(settings);
        assertThat(first(random).exact().policyValue()).isCloseTo(0.5, within(1e-12));
        assertThat(first(random).training().meanReturn()).isCloseTo(0.5, within(0.02));
        assertThat(evaluate(random, 10_000, "").evaluation().meanReturn()).isCloseTo(0.5, within(0.02));
        assertThat(first(train(settings + "ties=first")))
                .extracting(
                        seed -> seed.training().meanReturn(),
                        seed -> seed.greedy().evalReturn(),
                        seed -> seed.exact().policyValue())
                .containsOnly(1.0);
    }

    @Test
    void aPolicyThatNeverEndsHasAnUndiscountedValueOnlyWithinATimeLimit() {
        Run run = train("env=gridworld gamma=1 learner.alpha=0 ties=first episodes=1 max-steps=20");
        assertThat(first(run).exact().policyValue()).isEqualTo(-20);
        assertThat(first(run).exact().optimalValue()).isEqualTo(-13);
        assertThat(evaluate(run, 1, "max-steps=none").grade().exact().policyValue())
                .isNull();
    }

    @Test
    void gradingUsesTheLastDiscountReached() {
        Run run = train(grid("S.G") + " gamma=linear(0.1, 0.5, over=10) episodes=50");
        assertThat(first(run).exact().optimalValue()).isEqualTo(0.5);
        assertThat(first(train("env=gridworld episodes=1 grade=false")).exact().optimalValue())
                .isNull();
    }

    @Test
    void curvesMergeTheirBinsAndKeepTheirSums() {
        var episode = new AtomicInteger();
        install(
                new Toy(1, 1, (state, action, feedback) -> {
                    int number = episode.incrementAndGet();
                    feedback.reward(number);
                    feedback.measure(0, 2);
                    feedback.end(number % 4 == 0 ? Toy.DONE : Ending.failure("lost"));
                    return 0;
                }) {
                    @Override
                    public List<String> measures() {
                        return List.of("score");
                    }
                });
        Run run = train("env=toy episodes=4002");
        NumberTable curve = run.curve(first(run));
        assertThat(curve.columns())
                .containsExactly("episode", "step", "return", "length", "score", "ending:lost", "ending:done");
        assertThat(curve.rows()).hasSize(1001);
        assertThat(curve.rows().get(1)).containsExactly(8, 8, 6.5, 1, 2, 0.75, 0.25);
        assertThat(curve.rows().get(1000)).containsExactly(4002, 4002, 4001.5, 1, 2, 1, 0);
        assertThat(first(run).training().meanReturn()).isEqualTo(2001.5);
        assertThat(first(run).training().lateReturn()).isEqualTo(3952.5);
        assertThat(evaluate(run, 5, "").evaluation().measures()).containsExactly(entry("score", 2.0));
    }

    @Test
    void theErrorIsMeasuredAgainstTheExactValues() {
        Run run = train(grid("SG") + " learner.alpha=0.5 gamma=0 episodes=3 track-error=true");
        assertThat(run.curve(first(run)).column("error")).containsExactly(0.5, 0.25, 0.125);
    }

    @Test
    void anEnvironmentCanStopTheTraining() {
        var steps = new AtomicInteger();
        class Judged extends Toy implements StoppingRule {
            Judged() {
                super(1, 1, (state, action, feedback) -> steps.incrementAndGet() > 0 ? 0 : 1);
            }

            @Override
            public Optional<Stop> judge() {
                return Optional.of(new Stop("solved", "")).filter(reason -> steps.get() > 25);
            }

            @Override
            public void save(DataOutput out) {}

            @Override
            public void restore(DataInput in) {}
        }
        install(new Judged());
        assertThat(first(train("env=toy max-steps=10")))
                .extracting(
                        seed -> seed.training().stopReason(),
                        seed -> seed.training().episodes(),
                        SeedResult::finished)
                .containsExactly("solved", 3L, true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            NaN      | 0  | environment 'toy' failed in episode 3, step 2 (seed 0): it paid the reward NaN
            Infinity | 0  | environment 'toy' failed in episode 3, step 2 (seed 0): it paid the reward Infinity
            0        | 3  | environment 'toy' failed in episode 3, step 2 (seed 0): it returned the state 3, outside its space of 0 to 2
            0        | -1 | environment 'toy' failed in episode 3, step 2 (seed 0): it returned the state -1, outside its space of 0 to 2
            0        | 2  | environment 'toy' failed in episode 3, step 2 (seed 0): state 2 has no legal action, yet the episode goes on
            1.7e308  | 0  | learner 'q-learning' failed in episode 3, step 2 (seed 0): ArithmeticException: the value of 'a0' in state 0 is Infinity
            """)
    void aBrokenRuleStopsTheRunAndNamesThePlace(double reward, int next, String message) {
        var steps = new AtomicInteger();
        install(
                new Toy(3, 1, (state, action, feedback) -> {
                    boolean now = steps.incrementAndGet() == 12;
                    feedback.reward(now ? reward : 0);
                    return now ? next : 0;
                }) {
                    @Override
                    public boolean isLegal(int state, int action) {
                        return state != 2;
                    }
                });
        assertThatThrownBy(() -> train("env=toy max-steps=5 episodes=9 learner.initial=1e308"))
                .isInstanceOf(PluginFailure.class)
                .hasMessageStartingWith(message);
        assertThat(folder.resolve("runs").toFile().list()).containsExactlyInAnyOrder(".gitignore", ".made-here");
    }

    @Test
    void aCombinationThatCannotWorkIsRefusedWithThoseThatWould() {
        install(Toy.line(1), new LearnerProvider() {
            @Override
            public String id() {
                return "planner";
            }

            @Override
            public String summary() {
                return "Needs a model";
            }

            @Override
            public List<Class<? extends Ability>> needs() {
                return List.of(Model.class);
            }

            @Override
            public Learner create(Request request) {
                throw new AssertionError("it should have been refused");
            }
        });
        assertThatThrownBy(() -> train("env=toy learner=planner"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("learner 'planner' needs the ability Model", "gridworld", "q-learning");
        assertThatThrownBy(() -> solve("env=toy"))
                .hasMessageContainingAll("solve needs the ability Model", "gridworld");
        assertThat(folder.resolve("runs")).doesNotExist();
    }

    @Test
    void aFailureInEvaluationNamesThatEpisode() {
        var steps = new AtomicInteger();
        install(new Toy(1, 1, (state, action, feedback) -> steps.incrementAndGet() == 4 + 2 + 2 ? 7 : 0));
        assertThatThrownBy(() -> train("env=toy max-steps=2 episodes=2"))
                .hasMessageStartingWith(
                        "environment 'toy' failed in evaluation episode 2, step 2 (seed 0): it returned the state 7");
    }

    @Test
    void aReplaySaysWhenItShowsTheValuesOfOnlySomeActions() {
        install(new Toy(1, 10, (state, action, feedback) -> 0));
        Run run = train("env=toy max-steps=1 episodes=1");
        try (Replay replay = workbench().replay(run, first(run), List.of(), Monitor.silent())) {
            var values = (Sheet) replay.scenes(1, false, true).get(1);
            assertThat(values.title()).isEqualTo("The first 8 of 10");
            assertThat(values.rows().get(0)).startsWith("a0").endsWith("a7");
        }
    }
}
