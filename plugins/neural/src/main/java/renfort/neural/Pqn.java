package renfort.neural;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.network.Adam;
import renfort.api.network.NetworkLearner;
import renfort.api.network.Rollout;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.vector.BatchLearner;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.api.vector.Steps;

/** Parallelised Q-networks (Gallici and others, 2024): Q(λ) on many copies, with no replay buffer and no target network. */
public final class Pqn extends Described implements BatchLearnerProvider {
    private static final Parameter<List<Integer>> LAYERS = Shared.layers("128");
    private static final Parameter<Schedule> ALPHA = Shared.alpha("linear(0.001, 0.00005, over=100%)");
    private static final Parameter<Schedule> EPSILON = Shared.epsilon("linear(1, 0.01, over=10%)");
    private static final Parameter<Double> LAMBDA = Shared.lambda(0.65);
    private static final Parameter<Integer> ROLLOUT = Shared.rollout(32);
    private static final Parameter<Integer> EPOCHS = Shared.epochs(2);
    private static final Parameter<Integer> MINIBATCH = Shared.minibatch(256);
    private static final Parameter<Double> MAX_GRADIENT = Shared.maxGradient(10);

    public Pqn() {
        super(
                "pqn",
                "Q-learning with a network on many copies at once; the quickest on boards",
                LAYERS,
                Shared.FILTERS,
                ALPHA,
                EPSILON,
                LAMBDA,
                ROLLOUT,
                EPOCHS,
                MINIBATCH,
                MAX_GRADIENT);
    }

    @Override
    public Map<String, String> suggestions() {
        return Map.of("copies", "128", "steps", "2000000");
    }

    @Override
    public BatchLearner create(Request request) {
        return new Rule(request);
    }

    private static final class Rule extends NetworkLearner {
        private final Adam adam;
        private final Rollout rollout;
        private final Rollout.Critic bestValue = this::bestValues;
        private final DoubleSupplier alpha;
        private final DoubleSupplier epsilon;
        private final double lambda;
        private final int epochs;
        // By copy, max Q(s, ·) where it last chose.
        private final float[] values;
        private final float[] targets;
        private final DoubleConsumer lossCurve;

        Rule(Request request) {
            super(request, Shared.actionValues(request, request.get(LAYERS)));
            adam = saved(new Adam(request, 1e-8, request.get(MAX_GRADIENT), policy));
            rollout = saved(new Rollout(request, request.get(ROLLOUT), request.get(MINIBATCH)));
            alpha = request.rate(ALPHA);
            epsilon = request.rate(EPSILON);
            lambda = request.get(LAMBDA);
            epochs = request.get(EPOCHS);
            values = new float[request.copies()];
            targets = new float[request.get(MINIBATCH)];
            lossCurve = request.curve("loss");
        }

        @Override
        public void explore(Observations seen, Choices into, Rng random) {
            float[][] q = policy.forward(seen);
            for (int lane = 0; lane < seen.lanes(); lane++) {
                values[lane] = seen.max(lane, q[lane]);
                into.index()[lane] = random.chance(epsilon.getAsDouble())
                        ? seen.anyAction(lane, random)
                        : seen.bestAction(lane, q[lane], random);
            }
        }

        @Override
        public void spar(Observations seen, Choices into, Rng random) {
            exploit(seen, into, random);
            Shared.stray(seen, into, epsilon.getAsDouble(), random);
        }

        @Override
        public void learn(Steps steps) {
            if (rollout.add(steps, values)) {
                float[] returns = rollout.returns(bestValue, lambda, 1);
                for (int epoch = 0; epoch < epochs; epoch++) {
                    rollout.shuffle();
                    for (int index = 0; index < rollout.minibatches(); index++) {
                        descend(rollout.minibatch(index), returns);
                    }
                }
                policy.study(rollout.seen());
            }
        }

        private void bestValues(Observations seen, float[] byLane) {
            float[][] q = policy.forward(seen);
            for (int lane = 0; lane < seen.lanes(); lane++) {
                byLane[lane] = seen.max(lane, q[lane]);
            }
        }

        private void descend(Rollout.Minibatch batch, float[] returns) {
            for (int lane = 0; lane < batch.steps().length; lane++) {
                targets[lane] = returns[batch.steps()[lane]];
            }
            lossCurve.accept(Shared.squaredError(policy, batch.seen(), batch.action(), targets));
            adam.step(alpha.getAsDouble());
        }
    }
}
