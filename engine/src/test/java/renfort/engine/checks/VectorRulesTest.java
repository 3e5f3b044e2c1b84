package renfort.engine.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import renfort.api.Provider;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.network.Adam;
import renfort.api.network.Distribution;
import renfort.api.network.Network;
import renfort.api.network.NetworkLearner;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;
import renfort.api.vector.BatchLearner;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Box;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.api.vector.Steps;
import renfort.engine.catalog.Catalog;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.fixtures.Counter;
import renfort.engine.monitor.Interruption;

class VectorRulesTest {
    /** Each classic mistake, and the rule that it must break. */
    enum Mistake {
        NONE(""),
        NO_DISCOUNT("discounts each step"),
        NO_BOOTSTRAP_AT_A_LIMIT("a time limit is not an ending"),
        BOOTSTRAP_AT_AN_ENDING("nothing follows an ending"),
        ILLEGAL_TARGET("no illegal action"),
        MAX_FROM_ZERO("values below 0"),
        OPTIMISER_NOT_SAVED("resumes identically");

        final String rule;

        Mistake(String rule) {
            this.rule = rule;
        }
    }

    /** One-step Q-learning on a small network. */
    private static final class Erring extends Described implements BatchLearnerProvider {
        private static final Parameter<Schedule> ALPHA =
                Parameter.schedule("alpha", "linear(0.02, 0, over=100%)", Range.UNIT, "");

        private final Mistake mistake;

        Erring(Mistake mistake) {
            super("erring", "", ALPHA);
            this.mistake = mistake;
        }

        @Override
        public Map<String, String> suggestions() {
            return Map.of("copies", "16", "steps", "300000");
        }

        private float future(Steps steps, int lane, float[] q) {
            float best = steps.after().max(lane, q);
            float discount = steps.discount()[lane];
            return switch (mistake) {
                case NO_DISCOUNT -> discount == 0 ? 0 : 0.9f * best;
                case NO_BOOTSTRAP_AT_A_LIMIT -> steps.last()[lane] ? 0 : discount * best;
                case BOOTSTRAP_AT_AN_ENDING -> (discount == 0 ? 0.9f : discount) * best;
                case ILLEGAL_TARGET -> discount * Math.max(best, q[0]);
                case MAX_FROM_ZERO -> discount * Math.max(0, best);
                default -> discount * best;
            };
        }

        @Override
        public BatchLearner create(Request request) {
            return new NetworkLearner(
                    request,
                    Network.on(request)
                            .normalised()
                            .dense(16)
                            .tanh()
                            .outputs(request.actions().size(), 0.1)) {
                final DoubleSupplier alpha = request.rate(ALPHA);
                final Adam made = new Adam(request, 1e-8, 10, policy);
                final Adam adam = mistake == Mistake.OPTIMISER_NOT_SAVED ? made : saved(made);

                @Override
                public void explore(Observations seen, Choices into, Rng random) {
                    Arrays.setAll(into.index(), lane -> seen.anyAction(lane, random));
                }

                @Override
                public void learn(Steps steps) {
                    float[][] after = policy.forward(steps.after());
                    double[] targets = IntStream.range(0, steps.lanes())
                            .mapToDouble(lane -> steps.reward()[lane] + future(steps, lane, after[lane]))
                            .toArray();
                    float[][] q = policy.forward(steps.before());
                    for (int lane = 0; lane < steps.lanes(); lane++) {
                        int action = steps.action().index()[lane];
                        policy.gradient()[lane][action] = (float) (q[lane][action] - targets[lane]);
                    }
                    policy.backward();
                    adam.step(alpha.getAsDouble());
                }
            };
        }
    }

    private static List<String> broken(Provider provider) {
        Catalog catalog = BuiltIns.CATALOG.with(provider);
        return PluginCheck.check(catalog.named(provider.id()).get(0), List.of(), catalog, new Interruption()).stream()
                .filter(finding -> !finding.passed())
                .map(Finding::rule)
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Mistake.class)
    void eachClassicMistakeOfALearnerIsNamed(Mistake mistake) {
        List<String> broken = broken(new Erring(mistake));
        if (mistake == Mistake.NONE) {
            assertThat(broken).isEmpty();
        } else {
            assertThat(broken).anyMatch(rule -> rule.contains(mistake.rule));
        }
    }

    @Test
    void eachClassicMistakeOfASimulatorIsNamed() {
        assertThat(broken(Counter.provider(Counter::new))).isEmpty();
        assertThat(broken(Counter.provider(() -> new Counter() {
                    @Override
                    public Box observations() {
                        return Box.of(2, Range.UNIT);
                    }
                })))
                .containsExactly("numbers said to run from 0 to 1 do");
        var only = new Counter();
        assertThat(broken(Counter.provider(() -> only))).containsExactly("instances share no state");
        assertThat(broken(Counter.provider(() -> new Counter() {
                    @Override
                    public void reset(Rng random) {}
                })))
                .containsExactly("nothing is kept between episodes");
        assertThat(broken(Counter.provider(() -> new Counter() {
                    @Override
                    public void reset(Rng random) {
                        drawn = (float) Math.random();
                    }
                })))
                .containsExactly("the same seed gives the same episodes");
        assertThat(broken(Counter.provider(() -> new Counter() {
                    @Override
                    public void observe(float[] into) {
                        into[0] = steps++;
                    }
                })))
                .containsExactly("observing and drawing change nothing");
        assertThat(broken(Counter.provider(() -> new Counter() {
                    @Override
                    public boolean isLegal(int action) {
                        return steps < 4;
                    }
                })))
                .singleElement()
                .asString()
                .contains("some action is always legal");
    }

    @Test
    void deviationsThatAreNotSavedAreFoundOnRealActions() {
        class Forgetful extends Described implements BatchLearnerProvider {
            Forgetful() {
                super("forgetful", "");
            }

            @Override
            public Map<String, String> suggestions() {
                return Map.of("steps", "5000");
            }

            @Override
            public boolean choosesRealActions() {
                return true;
            }

            @Override
            public BatchLearner create(Request request) {
                return new NetworkLearner(
                        request, Network.on(request).outputs(request.actions().size(), 0.1)) {
                    final Distribution chances = Distribution.over(request.actions());

                    @Override
                    public void explore(Observations seen, Choices into, Rng random) {
                        chances.read(policy.forward(seen)[0], seen.legal()[0]);
                        chances.draw(into, 0, random);
                    }

                    @Override
                    public void learn(Steps steps) {
                        chances.weights().forEach(own -> own.set(0, 0, own.get(0, 0) - 0.001f));
                    }
                };
            }
        }
        assertThat(broken(new Forgetful())).contains("what it saves resumes identically");
    }
}
