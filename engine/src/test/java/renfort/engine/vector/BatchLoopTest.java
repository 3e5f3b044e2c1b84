package renfort.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.setting.Range;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.BatchLearner;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.api.vector.Simulator;
import renfort.api.vector.Steps;
import renfort.engine.fixtures.Counter;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.runs.Run;

class BatchLoopTest extends WithEngine {
    record Seen(List<Float> before, int action, float reward, List<Float> after, float discount, boolean last) {}

    /** Plays at random, and notes every step by lane. Its curve is the count of its calls. */
    private static class Spy extends Described implements BatchLearnerProvider {
        final Map<Integer, List<Seen>> lanes = new TreeMap<>();

        Spy() {
            super("spy", "");
        }

        void choose(Observations seen, Choices into, int lane, Rng random) {
            into.index()[lane] = seen.anyAction(lane, random);
        }

        @Override
        public boolean choosesRealActions() {
            return true;
        }

        @Override
        public BatchLearner create(Request request) {
            DoubleConsumer curve = request.curve("calls");
            return new BatchLearner() {
                int calls;

                @Override
                public void explore(Observations seen, Choices into, Rng random) {
                    IntStream.range(0, seen.lanes()).forEach(lane -> choose(seen, into, lane, random));
                }

                @Override
                public void exploit(Observations seen, Choices into, Rng ties) {
                    explore(seen, into, ties);
                }

                @Override
                public void learn(Steps steps) {
                    for (int lane = 0; lane < steps.lanes(); lane++) {
                        lanes.computeIfAbsent(lane, any -> new ArrayList<>())
                                .add(new Seen(
                                        list(steps.before().numbers()[lane]),
                                        steps.action().index()[lane],
                                        steps.reward()[lane],
                                        list(steps.after().numbers()[lane]),
                                        steps.discount()[lane],
                                        steps.last()[lane]));
                    }
                    if (++calls > 4) {
                        curve.accept(calls);
                    }
                }

                @Override
                public void save(DataOutput out) throws IOException {
                    out.writeInt(calls);
                }

                @Override
                public void restore(DataInput in) throws IOException {
                    calls = in.readInt();
                }
            };
        }
    }

    private Spy spy = new Spy();

    private static List<Float> list(float[] numbers) {
        return IntStream.range(0, numbers.length).mapToObj(i -> numbers[i]).toList();
    }

    private Run spied(Supplier<Simulator> worlds, String settings) {
        install(spy, Counter.provider(worlds));
        return train("env=counter learner=spy max-steps=3 gamma=0.5 " + settings);
    }

    @Test
    void afterIsNeverAResetAndOnlyAnEndingStopsTheBootstrap() {
        Run run = spied(Counter::new, "copies=3 steps=299");
        assertThat(first(run).training().steps()).isEqualTo(300);
        assertThat(spy.lanes.values())
                .hasSize(3)
                .map(lane -> lane.get(0).before)
                .doesNotHaveDuplicates();
        for (List<Seen> lane : spy.lanes.values()) {
            assertThat(lane).hasSize(100).anyMatch(step -> step.last && step.discount > 0);
            for (int time = 0; time < lane.size() - 1; time++) {
                Seen step = lane.get(time);
                assertThat(step.after).containsExactly(step.before.get(0) + 1, step.before.get(1));
                assertThat(step.reward).isEqualTo((float) step.action);
                assertThat(step.discount).isEqualTo(step.action == 2 ? 0 : 0.5f);
                assertThat(step.last).isEqualTo(step.action == 2 || step.after.get(0) == 3);
                assertThat(lane.get(time + 1).before.get(0)).isEqualTo(step.last ? 0 : step.after.get(0));
            }
        }
        assertThat(first(run).training().episodes())
                .isEqualTo(spy.lanes.values().stream()
                        .flatMap(List::stream)
                        .filter(Seen::last)
                        .count());
    }

    @Test
    void eachEpisodeGetsTheMeanOfTheLearnersFiguresSinceTheOneBefore() {
        Run run = spied(
                () -> new Counter() {
                    @Override
                    public boolean isLegal(int action) {
                        return action != 2;
                    }
                },
                "steps=12");
        assertThat(run.curve(first(run)).column("learner:calls")).containsExactly(5.5, 5.5, 8, 11);
        Run early = train("env=counter learner=spy max-steps=3 steps=3");
        assertThat(early.curve(first(early)).columns()).doesNotContain("learner:calls");
        assertThat(first(early).warnings()).anyMatch(warning -> warning.contains("before the learner's first update"));
    }

    @Test
    void aHistoryStacksObservationsFromThePresentBack() {
        spied(Counter::new, "history=3 steps=100");
        assertThat(spy.lanes.get(0))
                .map(step -> List.of(step.after.get(0), step.after.get(2), step.after.get(4)))
                .containsOnly(List.of(1f, 0f, 0f), List.of(2f, 1f, 0f), List.of(3f, 2f, 1f));
    }

    @Test
    void realActionsAreClippedAndScaledToTheirRanges() {
        spy = new Spy() {
            @Override
            void choose(Observations seen, Choices into, int lane, Rng random) {
                into.numbers()[lane][0] = new float[] {-7, 0.5f, 7}[(int) seen.numbers()[lane][0]];
            }
        };
        spied(
                () -> new Counter() {
                    @Override
                    public Actions actions() {
                        return Actions.real(new Range(10, 14));
                    }

                    @Override
                    public void step(Action action, Rng random, Feedback feedback) {
                        steps++;
                        feedback.reward(action.number(0));
                    }
                },
                "steps=3");
        assertThat(spy.lanes.get(0)).map(Seen::reward).containsExactly(10f, 13f, 14f);
    }

    @Test
    void anEnvironmentShowsItsSensesElseItsFeaturesElseItsFactors() {
        install(spy);
        Function<String, Seen> firstStep = world -> {
            spy.lanes.clear();
            train("learner=spy steps=1 max-steps=5 " + world);
            return spy.lanes.get(0).get(0);
        };
        // The pole's own numbers, and not the middle of their box: its position moves by its velocity.
        Seen pole = firstStep.apply("env=cart-pole");
        assertThat(pole.after.get(0))
                .isNotEqualTo(pole.before.get(0))
                .isCloseTo(pole.before.get(0) + 0.02f * pole.before.get(1), within(1e-7f));
        List<Float> court = firstStep.apply("env=breakout").before;
        assertThat(IntStream.range(0, 400).filter(i -> court.get(i) == 1))
                .hasSize(33)
                .contains(94, 310, 339);
        List<Float> town = firstStep.apply("env=taxi").before;
        assertThat(town).hasSize(19);
        assertThat(List.of(town.subList(0, 5), town.subList(5, 10), town.subList(10, 15), town.subList(15, 19)))
                .allMatch(factor -> Collections.frequency(factor, 1f) == 1);
        assertThat(firstStep.apply("env=khepera").before).hasSize(9).anyMatch(reading -> reading > 0 && reading < 1);
    }

    @Test
    void aRunResumesInsideItsEpisodesAsIfItHadNeverStopped() {
        Run straight = spied(Counter::new, "copies=4 steps=400");
        Run resumed = resume(
                resume(train("env=counter learner=spy max-steps=3 gamma=0.5 copies=4 steps=4"), null, 196L),
                null,
                200L);
        assertThat(resumed.record().digest()).isEqualTo(straight.record().digest());
        assertThat(reproduces(resumed)).isTrue();
    }

    @Test
    void aWorldThatIgnoresItsGeneratorCannotBeResumedInSilence() {
        var resets = new AtomicInteger();
        Run run = spied(
                () -> new Counter() {
                    @Override
                    public void reset(Rng random) {
                        super.reset(random);
                        drawn = resets.incrementAndGet();
                    }
                },
                "copies=2 steps=10");
        assertThatThrownBy(() -> resume(run, null, 10L)).hasMessageContaining("not reproducible");
    }

    @Test
    void copiesThatShareTheirFieldsAreRefused() {
        var only = new Counter();
        assertThatThrownBy(() -> spied(() -> only, "copies=2 steps=10"))
                .hasMessageContaining("playing one copy changes another");
        assertThat(train("env=counter learner=spy steps=10").record().finished())
                .isTrue();
    }

    @Test
    void aBadObservationNamesTheWorldAndTheStepAndEveryCopyIsClosed() {
        var open = new AtomicInteger();
        class Leaky extends Counter implements AutoCloseable {
            int looks;

            Leaky() {
                open.incrementAndGet();
            }

            @Override
            public void observe(float[] into) {
                into[1] = ++looks > 1000 ? Float.NaN : 0;
            }

            @Override
            public void close() {
                open.decrementAndGet();
            }
        }
        assertThatThrownBy(() -> spied(Leaky::new, "copies=3 steps=30000"))
                .hasMessageMatching(
                        "environment 'counter' failed at step \\d+ of training, in episode \\d+, step \\d+ of copy . .*index 1 of its observation is NaN");
        assertThat(open).hasValue(0);
    }

    @Test
    void anIllegalChoiceIsTheLearnersFault() {
        spy = new Spy() {
            @Override
            void choose(Observations seen, Choices into, int lane, Rng random) {
                into.index()[lane] = 1;
            }
        };
        assertThatThrownBy(() -> spied(
                        () -> new Counter() {
                            @Override
                            public boolean isLegal(int action) {
                                return action == 0 || steps < 2;
                            }
                        },
                        "steps=10"))
                .hasMessageContainingAll("learner 'spy' failed at step 2", "not legal");
    }
}
