package renfort.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.setting.Settings;
import renfort.api.vector.Action;
import renfort.api.vector.Simulator;
import renfort.api.vector.SimulatorProvider;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Experiment;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.fixtures.Counter;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.Run;
import renfort.engine.vector.MemoryBudget;
import renfort.engine.vector.VectorTraining;
import renfort.engine.world.World;

class NeuralRunsTest extends WithEngine {
    /** Small enough to make several updates in a few hundred steps, with schedules that do not depend on the budget. */
    private static String small(String learner) {
        return " learner=" + learner
                + " copies=3 learner.layers=8 learner.filters=2 learner.minibatch=8 learner.alpha=0.01 "
                + (learner.equals("dqn")
                        ? "learner.warm-up=9 learner.buffer=40 learner.target-every=5 "
                        : "learner.rollout=7 ")
                + (learner.equals("ppo") ? "" : "learner.epsilon=0.3 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ppo", "dqn", "pqn"})
    void trainsInEveryWorldAndResumesIdentically(String learner) {
        for (Plugin world : BuiltIns.CATALOG.of(Kind.ENVIRONMENT)) {
            if (world.id().equals("changing-maze")) {
                assertThatThrownBy(() -> train("env=changing-maze" + small(learner)))
                        .hasMessageContaining("cannot follow");
            } else if (learner.equals("ppo") || !world.id().matches("pendulum|stand-up")) {
                String settings = "max-steps=11 grade=false env=" + world.id() + small(learner);
                assertThat(resume(train(settings + "steps=96"), null, 54L)
                                .record()
                                .digest())
                        .as(world.id())
                        .isEqualTo(train(settings + "steps=150").record().digest());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ppo", "dqn", "pqn"})
    void threadsChangeNothingAndWhatWasNotKeptIsTrainedAgain(String learner) {
        String settings = "env=taxi env.mask=true max-steps=20 seeds=3 steps=300" + small(learner);
        Run run = train(settings + "threads=2 keep=none");
        assertThat(run.record().digest())
                .isEqualTo(train(settings + "threads=1").record().digest());
        assertThat(reproduces(run)).isTrue();
        assertThat(evaluate(run, 100, "").evaluation().meanReturn())
                .isEqualTo(first(run).greedy().evalReturn());
    }

    /** Going round pays 1 and then 0, so the values are 1 / (1 - γ²) and γ times that, wherever episodes are cut. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ppo learner.rollout=16",
                "dqn learner.warm-up=100",
                "pqn learner.rollout=4 learner.alpha=linear(0.003, 0, over=100%)"
            })
    void valuesAreDiscountedAndBootstrappedThroughTimeLimits(String learner) {
        install(new Toy(2, 1, (state, action, feedback) -> {
            feedback.reward(1 - state);
            return 1 - state;
        }));
        Run run = train("env=toy gamma=0.8 max-steps=3 copies=8 steps=30000 learner.layers=16 learner=" + learner);
        assertThat(column(run, 0)).containsExactly(new double[] {1 / 0.36, 0.8 / 0.36}, within(0.03));
    }

    @Test
    void theGradeIsThatOfThePolicyThatIsPlayed() {
        Run run = train("env=gridworld env.map=cliff max-steps=30 steps=600" + small("ppo"));
        assertThat(first(run).exact().exactReturn())
                .isEqualTo(first(run).greedy().evalReturn());
        assertThat(table(run).layout().maps()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ppo", "dqn", "pqn"})
    void theLoopAllocatesNothing(String learner) {
        Experiment experiment = workbench().resolve(draft("env=breakout max-steps=50" + small(learner)));
        try (var training =
                new VectorTraining(experiment, World.build(experiment), 0, null, MemoryBudget.forTraining(1))) {
            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            // Vectors are objects until the compiler has been over every kernel, however busy it is.
            long least = Long.MAX_VALUE;
            while (least > 0 && training.steps() < 3_000_000) {
                long before = threads.getCurrentThreadAllocatedBytes();
                training.advance(training.steps() + 3000, Long.MAX_VALUE);
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        }
    }

    @Test
    void aWorldThatNoTableFitsGetsALearnerThatDoesAndOthersKeepTheirs() {
        Function<String, Map<String, String>> resolved =
                settings -> workbench().resolve(draft(settings)).entries().stream()
                        .collect(Collectors.toMap(Experiment.Entry::key, Experiment.Entry::text));
        assertThat(resolved.apply("env=pendulum"))
                .containsEntry("learner", "ppo")
                .containsKey("copies")
                .doesNotContainKey("explorer");
        assertThat(resolved.apply("env=taxi"))
                .containsEntry("learner", "q-learning")
                .doesNotContainKey("copies");
        assertThat(resolved.apply("env=mountain-car learner=dqn"))
                .containsEntry("episodes", "none")
                .containsEntry("steps", "300000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            env=pendulum learner=sarsa | needs numbered states, and environment 'pendulum' gives real numbers. wrap=discretise cuts a few numbers into bins; with many, 'train' a network, then 'watch' or 'evaluate' it. Learners that work here: ppo.
            env=pendulum learner=dqn | picks among named actions
            env=taxi copies=4 | learns from one stream
            env=taxi learner=dqn explorer=greedy | explores by itself
            env=taxi learner=dqn explorer.epsilon=0.1 | explores by itself
            env=taxi learner=ppo track-error=true | keeps no action values
            env=taxi learner=ppo curve=los | did you mean 'loss'
            env=taxi learner=pqn learner.alpha=harmonic(0.1,per=visit) | counts no visits
            env=khepera learner=ppo env.task=goal | steers trained units
            env=breakout learner=dqn learner.buffer=100000000 | a replay buffer of 100,000,000 steps takes 169 GB
            env=taxi learner=ppo learner.layers=100x1000000x1000000 | weights takes
            env=taxi learner=pqn copies=65536 learner.rollout=1000000 | a rollout of 65,536,000,000 steps takes
            """)
    void whatCannotWorkIsRefusedBeforeTraining(String settings, String message) {
        assertThatThrownBy(() -> train(settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThatThrownBy(() -> workbench().runs().find("last")).isInstanceOf(InputException.class);
    }

    @Test
    void aNetworkIsRefusedInAWorldThatItDoesNotFitAndPlaysInOneThatItDoes() {
        Run run = train("env=pendulum steps=30" + small("ppo"));
        assertThat(evaluate(run, 3, "env.gravity=1").evaluation().meanReturn())
                .isNotEqualTo(evaluate(run, 3, "").evaluation().meanReturn());
        assertThatThrownBy(() -> evaluate(run, 1, "env=cart-pole"))
                .hasMessageContainingAll("[3] -> [1]", "[4] -> [left, right]");
        assertThatThrownBy(() -> table(run)).hasMessageContaining("no values by state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ppo learner.normalise=false", "dqn", "pqn"})
    void aLossThatIsNoLongerFiniteEndsTheRunAndKeepsItsCheckpoint(String learner) {
        var huge = new AtomicBoolean();
        install(Counter.provider(() -> new Counter() {
            @Override
            public void step(Action action, Rng random, Feedback feedback) {
                feedback.reward(huge.get() ? 1e30 : 1);
            }
        }));
        var interruption = new Interruption();
        var monitor = new Monitor() {
            @Override
            public Interruption interruption() {
                return interruption;
            }

            @Override
            public void progress(double share, long steps) {
                huge.set(huge.get() || !workbench().runs().matching("2").isEmpty());
            }
        };
        assertThatThrownBy(() -> workbench()
                        .train(
                                draft(
                                        "env=counter max-steps=5 steps=1e9 checkpoint=0.05 copies=2 learner.layers=4 learner="
                                                + learner),
                                monitor))
                .hasMessageMatching(
                        "learner '...' failed at step \\d+ .*(NaN|Infinity). The likely cause is rewards as large as 1.*30.*");
        Run kept = workbench().runs().find("last");
        assertThat(kept.record().finished()).isFalse();
        huge.set(false);
        assertThat(first(resume(kept, null, 10L)).training().steps())
                .isEqualTo(first(kept).training().steps() + 10)
                .isGreaterThan(10);
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"env=pendulum steps=300000, -200", "env=cart-pole learner=ppo steps=200000, 475"})
    void aShortTrainingLearns(String settings, double enough) {
        assertThat(first(train(settings)).greedy().evalReturn()).isGreaterThan(enough);
    }

    @Test
    void aGridworldGivesItsRowAndColumnAsTheManualSays() {
        try (World world = World.build(workbench().resolve(draft("env=gridworld learner=dqn")))) {
            float[] seen = new float[2];
            world.observed().simulator().reset(new Rng(0));
            world.observed().simulator().observe(seen);
            assertThat(seen).containsExactly(3, 0);
        }
    }

    @Test
    void aHistoryStacksObservationsEvenWhereStatesWouldOverflow() {
        assertThat(train("env=taxi history=4 max-steps=9 steps=30" + small("dqn"))
                        .record()
                        .finished())
                .isTrue();
    }

    @Test
    void aTablesStepSizeIsPointedOut() {
        assertThat(first(train("env=taxi learner=dqn learner.alpha=0.5 steps=8 max-steps=2"))
                        .warnings())
                .anyMatch(warning -> warning.contains("would suit a table"));
    }

    @Test
    void whatASimulatorSuggestsForItsLearnerHolds() {
        install(new Suggesting());
        assertThat(workbench().resolve(draft("env=suggesting")).entries())
                .filteredOn(entry -> entry.source() == Experiment.Source.SUGGESTED)
                .map(entry -> entry.key() + "=" + entry.text())
                .contains("learner.layers=8", "steps=77");
    }

    private static final class Suggesting extends Described implements SimulatorProvider {
        Suggesting() {
            super("suggesting", "");
        }

        @Override
        public Map<String, String> suggestions(Settings settings) {
            return Map.of("learner.layers", "8", "steps", "77");
        }

        @Override
        public Simulator simulator(Request request) {
            return new Counter();
        }
    }
}
