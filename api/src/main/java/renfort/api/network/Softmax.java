package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.util.List;
import renfort.api.Rng;
import renfort.api.vector.Choices;

/** Chances in proportion to the exponentials of the legal actions' outputs. */
final class Softmax implements Distribution {
    // Both are 0 for an illegal action, which so adds nothing to a sum.
    private final double[] chances;
    private final double[] logs;
    private double entropy;

    Softmax(int actions) {
        chances = new double[actions];
        logs = new double[actions];
    }

    @Override
    public void read(float[] outputs, boolean[] legal) {
        double max = Double.NEGATIVE_INFINITY;
        for (int action = 0; action < chances.length; action++) {
            max = legal[action] ? Math.max(max, outputs[action]) : max;
        }
        if (!Double.isFinite(max)) {
            throw new ArithmeticException("the score of its best action is " + max);
        }
        double total = 0;
        for (int action = 0; action < chances.length; action++) {
            logs[action] = outputs[action] - max;
            chances[action] = !legal[action] ? 0 : logs[action] == 0 ? 1 : StrictMath.exp(logs[action]);
            total += chances[action];
        }
        double logTotal = StrictMath.log(total);
        entropy = 0;
        for (int action = 0; action < chances.length; action++) {
            chances[action] /= total;
            logs[action] = legal[action] ? logs[action] - logTotal : 0;
            entropy -= chances[action] * logs[action];
        }
    }

    @Override
    public void draw(Choices into, int lane, Rng random) {
        into.index()[lane] = random.pick(chances);
    }

    @Override
    public double logChance(Choices chosen, int lane) {
        return logs[chosen.index()[lane]];
    }

    @Override
    public double entropy() {
        return entropy;
    }

    @Override
    public void backward(Choices chosen, int lane, double byLogChance, double byEntropy, float[] byOutputs) {
        for (int action = 0; action < chances.length; action++) {
            double played = action == chosen.index()[lane] ? 1 : 0;
            byOutputs[action] = (float)
                    (byLogChance * (played - chances[action]) - byEntropy * chances[action] * (logs[action] + entropy));
        }
    }

    @Override
    public List<Weights> weights() {
        return List.of();
    }

    @Override
    public void save(DataOutput out) {}

    @Override
    public void restore(DataInput in) {}
}
