package renfort.classic;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.LegalActions;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.kit.ModelledWorld;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Sutton and Barto's example 6.7. From A, right ends for 0; left leads to B, whose many actions pay N(−0.1, 1). */
public final class MaximizationBias extends Described implements EnvironmentProvider {
    private static final Parameter<Integer> BETS = Parameter.integer("bets", 10, 1, 1000, "how many actions B has");
    private static final Ending DONE = Ending.neutral("done");
    private static final int A = 0;
    private static final int B = 1;
    private static final int LEFT = 0;

    public MaximizationBias() {
        super("maximization-bias", "A losing gamble that noise makes look good", BETS);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("gamma", "1", "episodes", "100000", "learner", "double-q", "curve", "left");
    }

    @Override
    public Environment create(Request request) {
        return new Fork(request.get(BETS));
    }

    private static final class Fork extends ModelledWorld implements LegalActions {
        private final int bets;

        Fork(int bets) {
            this.bets = bets;
        }

        @Override
        public Space space() {
            return Space.of(Factor.labelled("state", "A", "B"));
        }

        @Override
        public List<String> actions() {
            Stream<String> atB = IntStream.rangeClosed(1, bets).mapToObj(bet -> "bet-" + bet);
            return Stream.concat(Stream.of("left", "right"), atB).toList();
        }

        @Override
        public List<String> measures() {
            return List.of("left");
        }

        @Override
        public boolean isLegal(int state, int action) {
            return (state == A) == (action < 2);
        }

        @Override
        public int step(int state, int action, Rng random, Feedback feedback) {
            feedback.reward(state == B ? random.nextGaussian() : 0);
            feedback.measure(0, action == LEFT ? 1 : 0);
            return super.step(state, action, random, feedback);
        }

        @Override
        public void starts(Starts starts) {
            starts.add(1, A);
        }

        @Override
        public void outcomes(int state, int action, Outcomes outcomes) {
            outcomes.add(1, action == LEFT ? B : state, state == B ? -0.1 : 0, action == LEFT ? null : DONE);
        }
    }
}
