package renfort.wrappers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;
import renfort.api.wrapping.WrappedEnvironment;
import renfort.api.wrapping.WrapperProvider;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Metric;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.ExperimentFile;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.Run;
import renfort.engine.sweep.Grid;
import renfort.engine.world.World;

class WrappersTest extends WithEngine {
    private static final Feedback DEAF = new Feedback() {
        @Override
        public void reward(double amount) {}

        @Override
        public void end(Ending ending) {}

        @Override
        public void measure(int index, double amount) {}
    };

    private World build(String settings) {
        return World.build(workbench().resolve(draft(settings)));
    }

    /** Choices alternate, so the last action played differs from the choice with the chance d = 1 - d p, and is played with d p. */
    @Test
    void stickyRepeatsTheLastActionPlayedAtItsChance() {
        install(new Toy(2, 2, (state, action, feedback) -> action));
        try (World world = build("env=toy wrap=sticky wrap.sticky.chance=0.25")) {
            var random = new Rng(0);
            world.environment().reset(random);
            long wrong = IntStream.range(0, 100_000)
                    .filter(step -> world.environment().step(0, step % 2, random, DEAF) != step % 2)
                    .count();
            assertThat((double) wrong / 100_000).isCloseTo(0.25 / 1.25, within(0.005));
        }
    }

    @Test
    void repeatAddsUpRewardsAndStopsAtAnEnding() {
        install(Toy.line(1, 2, 4, 8, 16));
        Run run = train("env=toy wrap=repeat wrap.repeat.times=3 gamma=0.5 learner.alpha=1 episodes=2");
        assertThat(column(run, 0)).containsExactly(7 + 0.5 * 24, 24);
        assertThat(run.curve(first(run)).column("length")).containsOnly(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wrap=sticky wrap.sticky.chance=1", "wrap=repeat", "wrap=repeat+sticky learner=dqn"})
    void noWrapperPlaysAnIllegalAction(String wrap) {
        install(
                new Toy(2, 2, (state, action, feedback) -> {
                    assertThat(action).isEqualTo(state);
                    return 1 - state;
                }) {
                    @Override
                    public boolean isLegal(int state, int action) {
                        return state == action;
                    }
                });
        assertThat(train("env=toy max-steps=9 steps=100 " + wrap).record().finished())
                .isTrue();
    }

    @Test
    void binsAreEqualWithinBoundsAndSqueezedWithout() {
        assertThat(Bins.of(new Range(-1, 3), 4).factor("x").labels()).containsExactly("..0", "0..1", "1..2", "2..");
        assertThat(Bins.of(Range.ANY, 4).edges()).containsExactly(-1.0, 0.0, 1.0);
        assertThat(Bins.of(new Range(5, Float.MAX_VALUE), 2).edges()).containsExactly(6.0);
        assertThat(Stream.of(-99.0, 0.0, 0.5, 2.0, 99.0).map(Bins.of(new Range(-1, 3), 4)::of))
                .containsExactly(0, 1, 1, 3, 3);
        assertThat(Bins.of(new Range(1000, 1000.01), 50).factor("x").labels()).hasSize(50);
    }

    /** Doing nothing earns about -1200. */
    @Test
    void aTableLearnsThePendulumThroughBins() {
        Run run = train("env=pendulum wrap=discretise steps=2e6");
        assertThat(run.record().experiment())
                .containsEntry("learner", "q-learning")
                .containsEntry("wrap.discretise.bins", "8");
        assertThat(table(run).layout().actions()).containsExactly("-2", "0", "2");
        assertThat(first(run).greedy().evalReturn()).isGreaterThan(-600);
    }

    @Test
    void aWrappedWorldIsAnotherProblemAndIsNotGraded() {
        String cliff = "env=gridworld env.map=cliff explorer.epsilon=0.1 seeds=2 ";
        Run plain = train(cliff + "episodes=40");
        Run sticky = train(cliff + "episodes=40 wrap=Sticky");
        assertThat(train(cliff + "episodes=40 wrap=none").record().fingerprint())
                .isEqualTo(plain.record().fingerprint());
        assertThat(plain.record().experiment()).doesNotContainKey("wrap");
        assertThat(first(sticky).exact().optimalValue()).isNull();
        Comparison both = Comparison.of(List.of(plain, sticky), Metric.DEFAULT);
        assertThat(both.differing()).containsExactly("wrap");
        assertThat(both.mixesProblems()).isTrue();
        assertThat(reproduces(sticky)).isTrue();
        assertThat(resume(train(cliff + "episodes=15 wrap=sticky"), 25L, null)
                        .record()
                        .digest())
                .isEqualTo(sticky.record().digest());
        assertThat(evaluate(sticky, 1, "wrap=none").grade().exact().optimalValue())
                .isNotNull();
    }

    @Test
    void shapingIsLearnedFromAndNeverScored() {
        class Bribe extends Described implements WrapperProvider {
            Bribe() {
                super("bribe", "Pays ten a step");
            }

            @Override
            public Environment wrap(Environment inner, Settings settings) {
                return new WrappedEnvironment(inner, Set.of()) {
                    @Override
                    public int step(int state, int action, Rng random, Feedback feedback) {
                        feedback.shape(10);
                        return world.step(state, action, random, feedback);
                    }
                };
            }
        }
        install(Toy.line(1), new Bribe());
        Run run = train("env=toy wrap=bribe learner.alpha=1 episodes=3");
        assertThat(column(run, 0)).containsExactly(11);
        assertThat(List.of(
                        first(run).training().meanReturn(), first(run).greedy().evalReturn()))
                .containsOnly(1.0);
        assertThatThrownBy(() -> train("env=pendulum wrap=bribe"))
                .hasMessageContaining("bribe is for worlds of numbered states");
    }

    @Test
    void wrappersAreSavedLoadedAndSwept() throws IOException {
        Experiment experiment =
                workbench().resolve(draft("env=pendulum wrap=discretise+sticky wrap.sticky.chance=0.5"));
        ExperimentFile.write(experiment, folder.resolve("saved.json"));
        Path nested = write(
                "nested.json",
                "{\"env\": \"pendulum\", \"wrap\": {\"id\": \"discretise + sticky\", \"sticky\": {\"chance\": 0.5}}}");
        assertThat(Stream.of(folder.resolve("saved.json"), nested)
                        .map(file ->
                                workbench().resolve(ExperimentFile.read(file)).fingerprint()))
                .containsOnly(experiment.fingerprint());
        assertThat(Grid.of(
                                draft("env=taxi wrap=[none,sticky] wrap.sticky.chance=[0.1,0.2]"),
                                Set.of(),
                                workbench(),
                                Monitor.silent())
                        .combinations())
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            env=taxi wrap=stiky                         | did you mean 'sticky'
            env=taxi wrap=sticky+sticky                 | twice
            env=taxi wrap=history                       | history=2
            env=taxi wrap.sticky.chance=0.1             | add wrap=sticky
            env=taxi wrap=sticky wrap.sticky.chanse=0.1 | did you mean 'wrap.sticky.chance'
            env=taxi wrap=discretise                    | needs real numbers
            env=breakout wrap=discretise                | 400 numbers in 8 bins
            env=pendulum wrap=discretise wrap.discretise.ranges=0..1,own | has 3 numbers
            env=pendulum wrap=discretise wrap.discretise.ranges=1..0     | from a lower number to a higher
            """)
    void whatCannotWorkIsRefusedWithItsCause(String settings, String message) {
        assertThatThrownBy(() -> train(settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFloatOnAnEdgeIsInTheBinAboveIt() {
        Bins tenths = Bins.of(Range.UNIT, 10);
        assertThat(IntStream.range(0, 10).map(tenth -> tenths.of(tenth / 10f)))
                .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    }
}
