package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import renfort.api.arithmetic.AdamStep;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;

/** Adam (Kingma and Ba, 2015) with its usual decays of 0.9 and 0.999, after clipping the whole gradient's norm. */
public final class Adam implements Saved {
    private final Kernels kernels = Kernels.best();
    private final Weights[] weights;
    // Both moments, in matrices of the weights' shapes.
    private final float[][][] means;
    private final float[][][] squares;
    private final double epsilon;
    private final double longest;
    private final float[] sums;
    private final AdamStep step = new AdamStep();
    private long steps;
    // Each decay to the power of the steps.
    private double meanPower = 1;
    private double squarePower = 1;

    /** @param longest a gradient of a greater norm is scaled down to this one */
    public Adam(BatchLearnerProvider.Request request, double epsilon, double longest, Learnable... parts) {
        this.epsilon = epsilon;
        this.longest = longest;
        weights = Stream.of(parts).flatMap(part -> part.weights().stream()).toArray(Weights[]::new);
        request.reserve(
                "Adam's moments",
                Stream.of(weights)
                        .mapToDouble(each -> Weights.bytes(each.values.length, each.columns()))
                        .sum());
        means = zeros(weights);
        squares = zeros(weights);
        sums = new float
                [Stream.of(weights)
                        .mapToInt(each -> each.values[0].length)
                        .max()
                        .orElse(0)];
    }

    private static float[][][] zeros(Weights[] like) {
        return Stream.of(like)
                .map(each -> new float[each.values.length][each.values[0].length])
                .toArray(float[][][]::new);
    }

    /** How many steps it has taken. */
    public long steps() {
        return steps;
    }

    /**
     * Moves every weight down its gradient, by about {@code alpha} at most.
     *
     * @throws ArithmeticException if the gradient is not finite; nothing has moved then
     */
    public void step(double alpha) {
        double norm = norm();
        if (!Double.isFinite(norm)) {
            throw new ArithmeticException("its loss's gradient is " + norm);
        }
        steps++;
        meanPower *= AdamStep.MEAN_DECAY;
        squarePower *= AdamStep.SQUARE_DECAY;
        double unbiasing = Math.sqrt(1 - squarePower);
        step.scale = norm > longest ? (float) (longest / norm) : 1;
        step.size = (float) (alpha * unbiasing / (1 - meanPower));
        step.epsilon = (float) (epsilon * unbiasing);
        for (int i = 0; i < weights.length; i++) {
            Weights own = weights[i];
            for (int row = 0; row < own.values.length; row++) {
                kernels.adam(step, own.gradient[row], means[i][row], squares[i][row], own.values[row], own.columns());
            }
        }
    }

    private double norm() {
        double total = 0;
        for (Weights own : weights) {
            Arrays.fill(sums, 0, own.columns(), 0);
            kernels.addSquares(own.gradient, sums, own.columns());
            for (int j = 0; j < own.columns(); j++) {
                total += sums[j];
            }
        }
        return Math.sqrt(total);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(steps);
        out.writeDouble(meanPower);
        out.writeDouble(squarePower);
        for (int i = 0; i < weights.length; i++) {
            for (int row = 0; row < means[i].length; row++) {
                Bytes.write(out, means[i][row], weights[i].columns());
                Bytes.write(out, squares[i][row], weights[i].columns());
            }
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        steps = in.readLong();
        meanPower = in.readDouble();
        squarePower = in.readDouble();
        for (int i = 0; i < weights.length; i++) {
            for (int row = 0; row < means[i].length; row++) {
                Bytes.read(in, means[i][row], weights[i].columns());
                Bytes.read(in, squares[i][row], weights[i].columns());
            }
        }
    }
}
