package renfort.explorers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.DataInput;
import java.io.DataOutput;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Policy;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;

class ExplorersTest extends WithEngine {
    /** A learner whose one row never changes, and which notes the explorer's probabilities and choices. */
    private static final class Probe implements LearnerProvider {
        final double[] values;
        final double[] chances;
        final int[] counts;

        Probe(double... values) {
            this.values = values;
            chances = new double[values.length];
            counts = new int[values.length];
        }

        @Override
        public String id() {
            return "probe";
        }

        @Override
        public String summary() {
            return "Learns nothing";
        }

        @Override
        public Learner create(Request request) {
            Row row = new Row(request.problem()).load(0, values);
            Policy policy = request.policy();
            return new Learner() {
                @Override
                public Row row(int state) {
                    return row;
                }

                @Override
                public void learn(Transition step) {
                    policy.probabilities(0, chances);
                    counts[step.action()]++;
                }

                @Override
                public void save(DataOutput out) {}

                @Override
                public void restore(DataInput in) {}
            };
        }
    }

    /** The last action is illegal and has the highest value. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explorer=greedy                               | 1 0 1       | 0.5 0 0.5
            explorer=random | 5 0 | 0.5 0.5
            explorer=greedy ties=first                    | 1 0 1       | 1 0 0
            explorer.epsilon=0.3                          | 1 0 1       | 0.45 0.1 0.45
            explorer.epsilon=0.3 ties=first               | 1 0 1       | 0.8 0.1 0.1
            explorer=boltzmann explorer.temperature=1     | 1000 1001   | 0.268941 0.731059
            explorer=boltzmann explorer.temperature=1e-300 | 1 2        | 0 1
            explorer=boltzmann explorer.temperature=0     | 1 0 1       | 0.5 0 0.5
            """)
    void choicesFollowTheStatedProbabilities(String settings, String values, String expected) {
        var probe = new Probe(numbers(values + " 9999"));
        install(probe, new Toy(1, probe.values.length, (state, action, feedback) -> 0) {
            @Override
            public boolean isLegal(int state, int action) {
                return action < probe.values.length - 1;
            }
        });
        train("env=toy learner=probe steps=40000 max-steps=10 " + settings);
        assertThat(probe.chances).containsExactly(numbers(expected + " 0"), within(1e-6));
        for (int action = 0; action < probe.chances.length; action++) {
            double chance = probe.chances[action];
            assertThat(probe.counts[action] / 40_000.0)
                    .isCloseTo(chance, within(4 * Math.sqrt(chance * (1 - chance) / 40_000)));
        }
    }

    @Test
    void askingForProbabilitiesCountsNoVisit() {
        var probe = new Probe(1, 0);
        install(probe, new Toy(1, 2, (state, action, feedback) -> 0));
        train("env=toy learner=probe steps=3 max-steps=10 explorer.epsilon=harmonic(1, per=visit)");
        assertThat(probe.chances).containsExactly(0.875, 0.125);
    }

    /** After one try each, the second action is worth its bound again once 1 + √(ln N / (N − 1)) < √(ln N), at N = 10. */
    @ParameterizedTest
    @CsvSource({"2, 1", "10, 1", "11, 2"})
    void ucbTriesEverythingThenFollowsItsBound(int steps, int seconds) {
        var probe = new Probe(1, 0);
        install(probe, new Toy(1, 2, (state, action, feedback) -> 0));
        train("env=toy learner=probe explorer=ucb explorer.c=1 max-steps=20 steps=" + steps);
        assertThat(probe.counts[1]).isEqualTo(seconds);
    }

    private static double[] numbers(String text) {
        return Stream.of(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    }
}
