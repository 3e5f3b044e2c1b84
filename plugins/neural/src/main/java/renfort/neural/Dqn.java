package renfort.neural;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.network.Adam;
import renfort.api.network.Network;
import renfort.api.network.NetworkLearner;
import renfort.api.network.ReplayBuffer;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.vector.BatchLearner;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.api.vector.Steps;

/**
 * Deep Q-networks (Mnih and others, 2015), with the double target of van Hasselt, Guez and Silver (2016) over n steps.
 * The error is squared, since Huber's loss would learn something else than the mean of a rare, large reward.
 */
public final class Dqn extends Described implements BatchLearnerProvider {
    private static final Parameter<List<Integer>> LAYERS = Shared.layers("64x64");
    private static final Parameter<Schedule> ALPHA = Shared.alpha("linear(0.001, 0.00002, over=100%)");
    private static final Parameter<Schedule> EPSILON = Shared.epsilon("linear(1, 0.05, over=30%)");
    private static final Parameter<Integer> N =
            Parameter.integer("n", 3, 1, 1000, "the most steps whose rewards a target adds up");
    private static final Parameter<Integer> BUFFER =
            Parameter.integer("buffer", 50_000, 1, 1_000_000_000, "the steps kept to be replayed");
    private static final Parameter<Integer> MINIBATCH = Shared.minibatch(64);
    private static final Parameter<Integer> WARM_UP =
            Parameter.integer("warm-up", 1000, 0, 1_000_000_000, "the steps before the first update");
    private static final Parameter<Integer> UPDATE_EVERY =
            Parameter.integer("update-every", 4, 1, 1_000_000, "the steps for each update");
    private static final Parameter<Integer> TARGET_EVERY = Parameter.integer(
            "target-every", 100, 1, 1_000_000, "the updates between two copies to the target network");
    private static final Parameter<Double> MAX_GRADIENT = Shared.maxGradient(10);

    public Dqn() {
        super(
                "dqn",
                "Q-learning with a network, from replayed steps; needs the fewest steps",
                LAYERS,
                Shared.FILTERS,
                ALPHA,
                EPSILON,
                N,
                BUFFER,
                MINIBATCH,
                WARM_UP,
                UPDATE_EVERY,
                TARGET_EVERY,
                MAX_GRADIENT);
    }

    @Override
    public Map<String, String> suggestions() {
        return Map.of("copies", "4", "steps", "300000");
    }

    @Override
    public BatchLearner create(Request request) {
        return new Rule(request);
    }

    private static final class Rule extends NetworkLearner {
        private final Network target;
        private final Adam adam;
        private final ReplayBuffer buffer;
        private final DoubleSupplier alpha;
        private final DoubleSupplier epsilon;
        private final int n;
        private final int warmUp;
        private final int updateEvery;
        private final int targetEvery;
        private final Rng ties;
        private final boolean[] exploring;
        private final float[] targets;
        private final DoubleConsumer lossCurve;

        Rule(Request request) {
            super(request, Shared.actionValues(request, request.get(LAYERS)));
            target = saved(Shared.actionValues(request, request.get(LAYERS)));
            adam = saved(new Adam(request, 1e-8, request.get(MAX_GRADIENT), policy));
            buffer = saved(new ReplayBuffer(request, request.get(BUFFER), request.get(MINIBATCH)));
            alpha = request.rate(ALPHA);
            epsilon = request.rate(EPSILON);
            n = request.get(N);
            warmUp = request.get(WARM_UP);
            updateEvery = request.get(UPDATE_EVERY);
            targetEvery = request.get(TARGET_EVERY);
            ties = request.random();
            exploring = new boolean[request.copies()];
            targets = new float[request.get(MINIBATCH)];
            lossCurve = request.curve("loss");
        }

        @Override
        public void explore(Observations seen, Choices into, Rng random) {
            exploit(seen, into, random);
            for (int lane = 0; lane < seen.lanes(); lane++) {
                int best = into.index()[lane];
                if (random.chance(epsilon.getAsDouble())) {
                    into.index()[lane] = seen.anyAction(lane, random);
                }
                exploring[lane] = into.index()[lane] != best;
            }
        }

        @Override
        public void spar(Observations seen, Choices into, Rng random) {
            exploit(seen, into, random);
            Shared.stray(seen, into, epsilon.getAsDouble(), random);
        }

        @Override
        public void learn(Steps steps) {
            buffer.add(steps, exploring);
            policy.study(steps.before());
            while (adam.steps() < (buffer.added() - warmUp) / updateEvery) {
                if (adam.steps() % targetEvery == 0) {
                    target.copy(policy);
                }
                Steps batch = buffer.sample(n);
                aim(batch);
                lossCurve.accept(Shared.squaredError(policy, batch.before(), batch.action(), targets));
                adam.step(alpha.getAsDouble());
            }
        }

        /** y = r + γⁿ Q⁻(s′, argmax Q(s′, ·)): one network picks the action, and the other says what it is worth. */
        private void aim(Steps batch) {
            float[][] picking = policy.forward(batch.after());
            float[][] judging = target.forward(batch.after());
            for (int lane = 0; lane < batch.lanes(); lane++) {
                int best = batch.after().bestAction(lane, picking[lane], ties);
                targets[lane] = batch.reward()[lane] + batch.discount()[lane] * judging[lane][best];
            }
        }
    }
}
