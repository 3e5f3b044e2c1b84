package renfort.classic;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.kit.ModelledWorld;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** The testbed of Sutton and Barto (2.3): each arm pays a normal reward around a mean drawn from N(0, 1). */
public final class Bandit extends Described implements EnvironmentProvider {
    private static final Parameter<Integer> ARMS = Parameter.integer("arms", 10, 2, 10_000, "how many arms");
    private static final Parameter<Double> NOISE =
            Parameter.number("noise", 1, Range.NOT_NEGATIVE, "the standard deviation of a reward");
    private static final Ending PULLED = Ending.neutral("pulled");

    public Bandit() {
        super("bandit", "Find the best of several noisy arms; each pull is an episode", ARMS, NOISE);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("episodes", "200000", "learner.alpha", "harmonic(1, per=visit)", "curve", "best-arm");
    }

    @Override
    public Environment create(Request request) {
        double[] means = DoubleStream.generate(request.random()::nextGaussian)
                .limit(request.get(ARMS))
                .toArray();
        double best = Arrays.stream(means).max().orElseThrow();
        double noise = request.get(NOISE);
        class Arms extends ModelledWorld implements Drawable {
            // For drawing alone.
            private int pulled = -1;

            @Override
            public Scene draw(int state, double progress) {
                return Sketches.arms(means, pulled);
            }

            @Override
            public int reset(Rng random) {
                pulled = -1;
                return super.reset(random);
            }

            @Override
            public Space space() {
                return Space.of(Factor.labelled("place", "casino"));
            }

            @Override
            public List<String> actions() {
                return IntStream.rangeClosed(1, means.length)
                        .mapToObj(arm -> "arm-" + arm)
                        .toList();
            }

            @Override
            public List<String> measures() {
                return List.of("best-arm");
            }

            @Override
            public int step(int state, int action, Rng random, Feedback feedback) {
                pulled = action;
                feedback.reward(noise * random.nextGaussian());
                feedback.measure(0, means[action] == best ? 1 : 0);
                return super.step(state, action, random, feedback);
            }

            @Override
            public void starts(Starts starts) {
                starts.add(1, 0);
            }

            @Override
            public void outcomes(int state, int action, Outcomes outcomes) {
                outcomes.add(1, 0, means[action], PULLED);
            }
        }
        return new Arms();
    }
}
