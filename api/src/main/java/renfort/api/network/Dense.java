package renfort.api.network;

import java.util.List;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;

/** out = in W + b. */
final class Dense extends Layer {
    private final Weights weights;
    private final Weights bias;
    private final float[][] transposed;
    private final float[] zeros;

    Dense(BatchLearnerProvider.Request request, Rows in, int width, double gain) {
        super(in, new Rows(request, width, true));
        request.reserve("a layer of " + in.width + " by " + width + " weights", 1.5 * Weights.bytes(in.width, width));
        weights = Weights.gaussian(in.width, width, gain / Math.sqrt(in.width), request.random());
        bias = new Weights(1, width);
        zeros = new float[Kernels.padded(in.width)];
        transposed = new float[in.needsGradient ? width : 0][zeros.length];
    }

    @Override
    void forward() {
        out.follow(in);
        KERNELS.multiply(in.values, weights.values, bias.values[0], out.values, 0, in.count, out.width);
    }

    @Override
    void backward() {
        KERNELS.multiplyTransposed(in.values, out.gradient, weights.gradient, 0, in.count, out.width);
        KERNELS.sum(out.gradient, in.count, bias.gradient[0], out.width);
        if (in.needsGradient) {
            weights.transposeInto(transposed);
            KERNELS.multiply(out.gradient, transposed, zeros, in.gradient, 0, in.count, in.width);
        }
    }

    @Override
    List<Weights> weights() {
        return List.of(weights, bias);
    }

    @Override
    void write(CProgram program) {
        program.stage(program.places(), out.width, """
                for (p = 0; p < $places; p++)
                    for (j = 0; j < $width; j++) {
                        float sum = %s[j];
                        for (k = 0; k < $depth; k++) sum = renfort_fma($in[p * $depth + k], %s[k * $width + j], sum);
                        $out[p * $width + j] = sum;
                    }
                """.formatted(
                        program.constant(List.of(bias)), program.constant(List.of(weights))));
    }
}
