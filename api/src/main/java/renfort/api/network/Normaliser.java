package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.setting.Range;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Box;

/**
 * Brings observations to a mean of 0 and a deviation of 1, by all those that it has studied. Until then it goes by their
 * bounds. A number whose range is 0 to 1, such as a flag, is left as it is.
 */
final class Normaliser extends Layer implements Saved {
    private static final float FARTHEST = 10;

    private final int[] adapted;
    // A first guess counts as one observation, so that a number that has not yet varied is not blown up.
    private long count = 1;
    private final double[] means;
    private final double[] squares;
    private final Weights centre;
    private final Weights scale;

    Normaliser(BatchLearnerProvider.Request request, Rows in) {
        super(in, new Rows(request, in.width, false));
        Box box = request.observations();
        adapted = adapted(box);
        means = new double[in.width];
        squares = new double[in.width];
        centre = new Weights(1, in.width);
        scale = new Weights(1, in.width);
        Arrays.fill(scale.values[0], 1);
        for (int j : adapted) {
            double reach = (box.range(j).max() - box.range(j).min()) / 2;
            // Some worlds give the largest float for no bound.
            boolean bounded = reach > 0 && reach < 1e9;
            means[j] = bounded ? box.range(j).min() + reach : 0;
            squares[j] = bounded ? reach * reach : 1;
        }
        settle();
    }

    static int[] adapted(Box box) {
        return IntStream.range(0, box.size())
                .filter(j -> !box.range(j).equals(Range.UNIT))
                .toArray();
    }

    /** Welford's running mean and sum of squares. */
    void study(float[][] observations) {
        for (float[] observation : observations) {
            double share = 1.0 / (double) ++count;
            for (int j : adapted) {
                double step = observation[j] - means[j];
                means[j] += step * share;
                squares[j] += step * (observation[j] - means[j]);
            }
        }
        settle();
    }

    private void settle() {
        for (int j : adapted) {
            centre.values[0][j] = (float) means[j];
            scale.values[0][j] = (float) Math.sqrt((double) count / squares[j]);
        }
    }

    void copy(Normaliser other) {
        count = other.count;
        System.arraycopy(other.means, 0, means, 0, means.length);
        System.arraycopy(other.squares, 0, squares, 0, squares.length);
        settle();
    }

    @Override
    void forward() {
        out.follow(in);
        float[] centres = centre.values[0];
        float[] scales = scale.values[0];
        for (int row = 0; row < in.count; row++) {
            float[] x = in.values[row];
            float[] y = out.values[row];
            for (int j = 0; j < in.width; j++) {
                float z = (x[j] - centres[j]) * scales[j];
                y[j] = z > FARTHEST ? FARTHEST : z < -FARTHEST ? -FARTHEST : z;
            }
        }
    }

    @Override
    void backward() {
        // Observations have no gradient.
    }

    @Override
    void write(CProgram program) {
        program.stage(
                1,
                out.width,
                "for (j = 0; j < $width; j++) $out[j] = renfort_clip(($in[j] - %s[j]) * %s[j], %s);"
                        .formatted(
                                program.constant(List.of(centre)),
                                program.constant(List.of(scale)),
                                CProgram.literal(FARTHEST)));
    }

    @Override
    public void save(DataOutput data) throws IOException {
        data.writeLong(count);
        for (int j : adapted) {
            data.writeDouble(means[j]);
            data.writeDouble(squares[j]);
        }
    }

    @Override
    public void restore(DataInput data) throws IOException {
        count = data.readLong();
        for (int j : adapted) {
            means[j] = data.readDouble();
            squares[j] = data.readDouble();
        }
        settle();
    }
}
