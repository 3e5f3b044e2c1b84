package renfort.engine.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import renfort.api.Rng;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;

class ReproducibilityTest extends WithEngine {
    private static final String LAKE = "env=gridworld env.map=lake4x4 ";

    private static String digest(Run run) {
        return run.record().digest();
    }

    @Test
    void onlyWhatShapesTheResultChangesTheDigest() {
        String settings = LAKE + "seeds=4 episodes=300 ";
        String digest = digest(train(settings + "threads=1"));
        for (String incidental :
                List.of("threads=2", "keep=none", "grade=false", "checkpoint=0.01", "renderer.ascii=true")) {
            assertThat(digest(train(settings + incidental))).as(incidental).isEqualTo(digest);
        }
        for (String shaping : List.of("seed=1", "gamma=0.9", "ties=first", "learner.initial=uniform(0, 1)")) {
            assertThat(digest(train(settings + shaping))).as(shaping).isNotEqualTo(digest);
        }
    }

    @Test
    void aSeedGivesTheSameResultAloneOrAmongOthers() {
        List<SeedResult> together =
                train("env=gridworld env.map=maze seeds=3 episodes=50").record().seeds();
        assertThat(first(train("env=gridworld env.map=maze seed=2 episodes=50")))
                .isEqualTo(together.get(2));
        assertThat(together).extracting(SeedResult::digest).doesNotHaveDuplicates();
    }

    static Stream<String> agents() {
        return Stream.of("q-learning", "sarsa", "backward-q")
                .flatMap(learner -> Stream.of(
                                "explorer.epsilon=linear(1, 0.1, over=9000, per=step)",
                                "explorer.epsilon=harmonic(1, power=0.3, per=visit)",
                                "explorer=boltzmann explorer.temperature=geometric(1, 0.9, every=20)",
                                "explorer=greedy learner.initial=uniform(0, 1)")
                        .map(explorer -> "learner=" + learner + " " + explorer));
    }

    @ParameterizedTest
    @MethodSource("agents")
    void fiveHundredAndFiveHundredMoreEqualAThousand(String agent) {
        String settings = LAKE + agent + " max-steps=12 seeds=2 keep=first gamma=linear(0.8, 0.99, over=700)";
        Run straight = train(settings + " episodes=1000");
        Run resumed = resume(train(settings + " episodes=500"), 500L, null);
        assertThat(resumed.record().seeds()).isEqualTo(straight.record().seeds());
        assertThat(resumed.record().experiment()).isEqualTo(straight.record().experiment());
    }

    @Test
    void aResumedRunKeepsItsResolvedSchedules() {
        Run resumed = resume(train(LAKE + "episodes=3000"), 2001L, null);
        assertThat(resumed.record().experiment())
                .containsEntry("explorer.epsilon", "linear(1, 0.1, over=1500, per=episode)");
        assertThat(digest(resumed))
                .isEqualTo(digest(train(LAKE + "episodes=5001 explorer.epsilon=linear(1, 0.1, over=1500)")));
    }

    @Test
    void aRunResumedFromMidEpisodeStillReproduces() {
        Run run = resume(
                resume(train("env=gridworld learner=backward-q seeds=3 steps=777 keep=first"), null, 333L), 4L, null);
        assertThat(first(run).training().breaks()).containsExactly(777L, 1110L);
        assertThat(reproduces(run)).isTrue();
    }

    /** The straight run is long enough for a loop of its own, and the two legs are not. */
    @Test
    void aSpecialisedLoopGivesTheSameResult() {
        install(Toy.line(1, 0, 2, 0));
        String settings = "env=toy learner=sarsa learner.alpha=harmonic(1, per=step) explorer.epsilon=0.1 ";
        Run legs = resume(train(settings + "steps=13e6"), null, 13_000_000L);
        assertThat(digest(train(settings + "steps=26e6"))).isEqualTo(digest(legs));
    }

    @Test
    void anInterruptedRunFinishesAsIfItHadNotBeen() {
        String settings = LAKE + "seeds=3 threads=1 steps=8e6 keep=none";
        var interruption = new Interruption();
        Run stopped = workbench().train(draft(settings), new Monitor() {
            @Override
            public Interruption interruption() {
                return interruption;
            }

            @Override
            public void progress(double share, long steps) {
                if (steps > 0) {
                    interruption.request();
                }
            }
        });
        assertThat(stopped.record().finished()).isFalse();
        assertThat(stopped.record().totals().steps()).isStrictlyBetween(0L, 24_000_000L);
        assertThat(reproduces(stopped)).isTrue();
        assertThat(digest(resume(stopped, null, null))).isEqualTo(digest(train(settings)));
    }

    @Test
    void finishingARunLeavesItsFinishedSeedsAlone() {
        var interruption = new Interruption();
        var resets = new AtomicInteger();
        install(new Toy(1, 1, (state, action, feedback) -> 0) {
            @Override
            public int reset(Rng random) {
                // A seed takes 10 episodes to train and 100 to evaluate, so this is in the second one's training.
                if (resets.incrementAndGet() == 115) {
                    interruption.request();
                }
                return 0;
            }
        });
        Run stopped = workbench()
                .train(draft("env=toy episodes=10 max-steps=50 seeds=3 threads=1 keep=none"), () -> interruption);
        assertThat(stopped.record().seeds()).extracting(SeedResult::finished).containsExactly(true, false, false);
        resets.set(1000);
        Run finished = resume(stopped, null, null);
        assertThat(resets.get() - 1000)
                .isEqualTo(10 - stopped.record().seeds().get(1).training().episodes() + 100 + 110);
        assertThat(finished.record().warnings())
                .containsExactly("Every reward was 0, so there was nothing to learn from.");
    }

    @Test
    void hiddenRandomnessDoesNotReproduce() {
        var calls = new AtomicInteger();
        install(new Toy(1, 1, (state, action, feedback) -> {
            feedback.reward(calls.incrementAndGet());
            return 0;
        }));
        assertThat(reproduces(train("env=toy steps=10 max-steps=2"))).isFalse();
    }

    @Test
    void evaluationHasItsOwnGeneratorsAndLeavesTheRunAlone() {
        Run run = train(LAKE + "episodes=2000");
        assertThat(evaluate(run, 100, "").evaluation().meanReturn())
                .isEqualTo(first(run).greedy().evalReturn());
        assertThat(reproduces(run)).isTrue();
    }
}
