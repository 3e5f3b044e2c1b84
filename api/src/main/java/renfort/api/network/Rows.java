package renfort.api.network;

import java.util.Arrays;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;

/** The numbers that pass between two layers, and the loss's gradient for each. */
final class Rows {
    final int width;

    /** False until some layer before these has weights. */
    final boolean needsGradient;

    float[][] values = {};
    float[][] gradient = {};
    int count;
    private final BatchLearnerProvider.Request request;

    Rows(BatchLearnerProvider.Request request, int width, boolean needsGradient) {
        this.request = request;
        this.width = width;
        this.needsGradient = needsGradient;
    }

    /** What a matrix of floats takes, with its rows' headers. */
    static double bytes(double rows, double width) {
        return rows * (20 + Float.BYTES * width);
    }

    /** Makes room for so many rows at least. */
    void allow(long most) {
        if (most > values.length) {
            int length = Kernels.padded(width);
            request.reserve(
                    "a network's work on a batch",
                    bytes((double) (most - values.length), length) * (needsGradient ? 2 : 1));
            values = new float[Math.toIntExact(most)][length];
            gradient = needsGradient ? new float[values.length][length] : gradient;
        }
    }

    /** Makes room for all that the rows before them could come to, so that nothing is allocated later. */
    void follow(Rows before) {
        allow(before.values.length);
        count = before.count;
    }

    void clearGradient() {
        for (int row = 0; row < count; row++) {
            Arrays.fill(gradient[row], 0);
        }
    }
}
