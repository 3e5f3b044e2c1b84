package renfort.neural;

import java.util.List;
import renfort.api.Rng;
import renfort.api.network.Network;
import renfort.api.network.NetworkBuilder;
import renfort.api.network.Widths;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;

/** What several of these learners share: parameters that mean the same, each with defaults of its own, and the parts of Q-learning. */
final class Shared {
    static final Parameter<List<Integer>> FILTERS =
            Widths.parameter("filters", "16", "on a board, the filters of each 3 by 3 convolution that fits");

    private Shared() {}

    static Parameter<List<Integer>> layers(String byDefault) {
        return Widths.parameter("layers", byDefault, "the width of each hidden layer");
    }

    static Parameter<Schedule> alpha(String byDefault) {
        return Parameter.schedule("alpha", byDefault, Range.UNIT, "Adam's step size");
    }

    static Parameter<Schedule> epsilon(String byDefault) {
        return Parameter.schedule("epsilon", byDefault, Range.UNIT, "the chance of a random action");
    }

    static Parameter<Double> lambda(double byDefault) {
        return Parameter.number(
                "lambda", byDefault, Range.UNIT, "how far a target follows the rewards, against the next estimate");
    }

    static Parameter<Integer> rollout(int byDefault) {
        return Parameter.integer(
                "rollout", byDefault, 1, 1_000_000, "the steps of each copy between two rounds of learning");
    }

    static Parameter<Integer> epochs(int byDefault) {
        return Parameter.integer("epochs", byDefault, 1, 1000, "how many times a rollout is gone through");
    }

    static Parameter<Integer> minibatch(int byDefault) {
        return Parameter.integer("minibatch", byDefault, 1, 65_536, "the steps in each update");
    }

    static Parameter<Double> maxGradient(double byDefault) {
        return Parameter.number(
                "max-gradient", byDefault, new Range(1e-6, 1e30), "the norm that a gradient is clipped to");
    }

    /** A value for each action, with LayerNorm before each ReLU, which keeps bootstrapping stable (Gallici and others, 2024). */
    static Network actionValues(BatchLearnerProvider.Request request, List<Integer> layers) {
        NetworkBuilder network = Network.on(request).normalised();
        for (int filters : request.get(FILTERS)) {
            if (network.allowsConvolution()) {
                network.convolution(filters).layerNorm().relu();
            }
        }
        layers.forEach(width -> network.dense(width).layerNorm().relu());
        return network.outputs(request.actions().size(), 0.1);
    }

    /** Sets a network's gradient to that of the mean of ½ (Q(s, a) - y)², with a target y for each lane, and returns that loss. */
    static double squaredError(Network values, Observations seen, Choices chosen, float[] targets) {
        float[][] q = values.forward(seen);
        int lanes = seen.lanes();
        double loss = 0;
        for (int lane = 0; lane < lanes; lane++) {
            int action = chosen.index()[lane];
            float error = q[lane][action] - targets[lane];
            values.gradient()[lane][action] = error / lanes;
            loss += error * error / 2;
        }
        values.backward();
        return loss / lanes;
    }

    /** With chance ε, puts any legal action in the place of a lane's choice. */
    static void stray(Observations seen, Choices chosen, double epsilon, Rng random) {
        for (int lane = 0; lane < seen.lanes(); lane++) {
            if (random.chance(epsilon)) {
                chosen.index()[lane] = seen.anyAction(lane, random);
            }
        }
    }
}
