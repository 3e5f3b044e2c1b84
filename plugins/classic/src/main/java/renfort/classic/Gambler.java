package renfort.classic;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.LearnerProvider;
import renfort.api.LegalActions;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.kit.ModelledWorld;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** The gambler's problem of Sutton and Barto (example 4.3). There is no stake of 0, and every capital is an equally likely start. */
public final class Gambler extends Described implements EnvironmentProvider {
    private static final Parameter<Integer> GOAL = Parameter.integer("goal", 100, 2, 2000, "the capital that wins");
    private static final Parameter<Double> P = Parameter.number("p", 0.4, Range.UNIT, "the chance of winning a stake");
    private static final Ending WON = Ending.success("won");
    private static final Ending RUINED = Ending.failure("ruined");

    public Gambler() {
        super("gambler", "Stake on a biased coin until rich or ruined", GOAL, P);
    }

    /** Thousands of stakes are nearly as good as each other, and a noisy max over them misleads Q-learning. */
    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of(
                "gamma", "1",
                "steps", "10000000",
                "learner", "sarsa",
                "learner.alpha", "harmonic(1, power=0.7, per=visit)",
                "explorer.epsilon", "linear(1, 0.2, over=50%)");
    }

    /** Tables need small steps here, and one that takes a max must not start by trusting a single lucky stake. */
    @Override
    public Map<String, String> suggestionsFor(LearnerProvider learner, Settings settings) {
        return switch (learner.id()) {
            case "q-learning", "backward-q", "backward-double-q", "q-lambda" ->
                Map.of("learner.alpha", "harmonic(0.1, power=0.5, per=visit)");
            case "expected-sarsa",
                    "n-step-sarsa",
                    "sarsa-lambda",
                    "backward-sarsa",
                    "double-q",
                    "backward-double-sarsa" -> Map.of("learner.alpha", "harmonic(1, per=visit)");
            default -> Map.of();
        };
    }

    @Override
    public Environment create(Request request) {
        return new Casino(request.get(GOAL), request.get(P));
    }

    private static final class Casino extends ModelledWorld implements LegalActions, Drawable {
        private final int goal;
        private final double p;

        Casino(int goal, double p) {
            this.goal = goal;
            this.p = p;
        }

        @Override
        public Space space() {
            return Space.of(Factor.numbered("capital", goal + 1));
        }

        @Override
        public Scene draw(int state, double progress) {
            return Sketches.capital(state, goal);
        }

        @Override
        public Tempo tempo() {
            return new Tempo(2, 1, OptionalInt.empty());
        }

        @Override
        public List<String> actions() {
            return IntStream.rangeClosed(1, goal / 2)
                    .mapToObj(Integer::toString)
                    .toList();
        }

        @Override
        public List<Ending> endings() {
            return List.of(WON, RUINED);
        }

        @Override
        public boolean isLegal(int capital, int action) {
            return action < Math.min(capital, goal - capital);
        }

        @Override
        public int reset(Rng random) {
            return 1 + random.nextInt(goal - 1);
        }

        @Override
        public void starts(Starts starts) {
            IntStream.range(1, goal).forEach(capital -> starts.add(1.0 / (goal - 1), capital));
        }

        @Override
        public void outcomes(int capital, int action, Outcomes outcomes) {
            int stake = action + 1;
            boolean enough = capital + stake == goal;
            outcomes.add(p, capital + stake, enough ? 1 : 0, enough ? WON : null);
            outcomes.add(1 - p, capital - stake, 0, capital == stake ? RUINED : null);
        }
    }
}
