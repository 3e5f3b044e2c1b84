package renfort.api.network;

import static renfort.api.arithmetic.Fused.fma;

import java.util.Arrays;
import java.util.List;
import renfort.api.vector.BatchLearnerProvider;

/** Gives each row a mean of 0 and a variance of 1, then a learned gain and shift (Ba, Kiros and Hinton, 2016). */
final class LayerNorm extends Layer {
    private static final float EPSILON = 1e-6f;

    private final Weights gain;
    private final Weights shift;
    private final float[] ones;
    // Each row before its gain and shift, and after it 1 over its deviation.
    private final Rows standard;

    LayerNorm(BatchLearnerProvider.Request request, Rows in) {
        super(in, new Rows(request, in.width, true));
        gain = new Weights(1, in.width);
        shift = new Weights(1, in.width);
        Arrays.fill(gain.values[0], 0, in.width, 1);
        ones = gain.values[0].clone();
        standard = new Rows(request, in.width + 1, false);
    }

    @Override
    void forward() {
        out.follow(in);
        standard.follow(in);
        for (int row = 0; row < in.count; row++) {
            forward(in.values[row], standard.values[row], out.values[row]);
        }
    }

    private void forward(float[] x, float[] z, float[] y) {
        int width = in.width;
        float[] gains = gain.values[0];
        float[] shifts = shift.values[0];
        float mean = meanProduct(x, ones);
        for (int j = 0; j < width; j++) {
            z[j] = x[j] - mean;
        }
        float scale = 1 / (float) Math.sqrt(meanProduct(z, z) + EPSILON);
        for (int j = 0; j < width; j++) {
            z[j] *= scale;
            y[j] = fma(z[j], gains[j], shifts[j]);
        }
        z[width] = scale;
    }

    /** In four partial sums, since one would wait for each addition in turn. */
    private float meanProduct(float[] a, float[] b) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        int j = 0;
        for (; j < (in.width & -4); j += 4) {
            s0 = fma(a[j], b[j], s0);
            s1 = fma(a[j + 1], b[j + 1], s1);
            s2 = fma(a[j + 2], b[j + 2], s2);
            s3 = fma(a[j + 3], b[j + 3], s3);
        }
        for (; j < in.width; j++) {
            s0 = fma(a[j], b[j], s0);
        }
        return ((s0 + s1) + (s2 + s3)) / in.width;
    }

    @Override
    void backward() {
        KERNELS.sum(out.gradient, in.count, shift.gradient[0], in.width);
        Arrays.fill(gain.gradient[0], 0);
        for (int row = 0; row < in.count; row++) {
            backward(standard.values[row], out.gradient[row], in.gradient[row]);
        }
    }

    private void backward(float[] z, float[] dy, float[] dx) {
        int width = in.width;
        float[] gains = gain.values[0];
        float[] ofGains = gain.gradient[0];
        for (int j = 0; j < width; j++) {
            ofGains[j] = fma(dy[j], z[j], ofGains[j]);
            dx[j] = dy[j] * gains[j];
        }
        float mean = meanProduct(dx, ones);
        float along = -meanProduct(dx, z);
        float scale = z[width];
        for (int j = 0; j < width; j++) {
            dx[j] = fma(z[j], along, dx[j] - mean) * scale;
        }
    }

    @Override
    List<Weights> weights() {
        return List.of(gain, shift);
    }

    @Override
    void write(CProgram program) {
        program.stage(program.places(), out.width, """
                for (p = 0; p < $places; p++) {
                    float *z = $out + p * $width, sums[4] = {0}, squares[4] = {0}, mean, scale;
                    for (j = 0; j < $width; j++) sums[j < $width / 4 * 4 ? j %% 4 : 0] += $in[p * $width + j];
                    mean = ((sums[0] + sums[1]) + (sums[2] + sums[3])) / $width;
                    for (j = 0; j < $width; j++) {
                        k = j < $width / 4 * 4 ? j %% 4 : 0;
                        z[j] = $in[p * $width + j] - mean;
                        squares[k] = renfort_fma(z[j], z[j], squares[k]);
                    }
                    scale = 1 / renfort_sqrt(((squares[0] + squares[1]) + (squares[2] + squares[3])) / $width + %s);
                    for (j = 0; j < $width; j++) z[j] = renfort_fma(z[j] * scale, %s[j], %s[j]);
                }
                """.formatted(
                        CProgram.literal(EPSILON), program.constant(List.of(gain)), program.constant(List.of(shift))));
    }
}
