package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import renfort.api.Rng;
import renfort.api.vector.Choices;

/** Independent normal numbers around the outputs. The logarithm of each deviation is learned, from 0. */
final class Gaussian implements Distribution {
    private static final double HALF_LOG_TWO_PI = StrictMath.log(2 * Math.PI) / 2;

    private final Weights logDeviations;
    private final float[] logs;
    private final double[] deviations;
    // What the deviations were worked out from, since they seldom change between two lanes.
    private final float[] logsRead;
    private float[] means = {};

    Gaussian(int size) {
        logDeviations = new Weights(1, size);
        logs = logDeviations.values[0];
        logsRead = new float[size];
        deviations = new double[size];
        Arrays.fill(deviations, 1);
    }

    @Override
    public void read(float[] outputs, boolean[] legal) {
        means = outputs;
        for (int i = 0; i < deviations.length; i++) {
            if (logsRead[i] != logs[i]) {
                logsRead[i] = logs[i];
                deviations[i] = StrictMath.exp(logs[i]);
            }
        }
    }

    @Override
    public void draw(Choices into, int lane, Rng random) {
        for (int i = 0; i < deviations.length; i++) {
            into.numbers()[lane][i] = (float) (means[i] + deviations[i] * random.nextGaussian());
        }
    }

    private double standardised(Choices chosen, int lane, int i) {
        return ((double) chosen.numbers()[lane][i] - means[i]) / deviations[i];
    }

    @Override
    public double logChance(Choices chosen, int lane) {
        double sum = 0;
        for (int i = 0; i < deviations.length; i++) {
            double z = standardised(chosen, lane, i);
            sum -= z * z / 2 + logs[i] + HALF_LOG_TWO_PI;
        }
        return sum;
    }

    @Override
    public double entropy() {
        double sum = 0;
        for (int i = 0; i < deviations.length; i++) {
            sum += 0.5 + HALF_LOG_TWO_PI + logs[i];
        }
        return sum;
    }

    @Override
    public void backward(Choices chosen, int lane, double byLogChance, double byEntropy, float[] byOutputs) {
        for (int i = 0; i < deviations.length; i++) {
            double z = standardised(chosen, lane, i);
            byOutputs[i] = (float) (byLogChance * z / deviations[i]);
            logDeviations.gradient[0][i] += (float) (byLogChance * (z * z - 1) + byEntropy);
        }
    }

    @Override
    public void clearGradient() {
        Arrays.fill(logDeviations.gradient[0], 0);
    }

    @Override
    public List<Weights> weights() {
        return List.of(logDeviations);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        logDeviations.save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        logDeviations.restore(in);
    }
}
