package renfort.api.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;

/** Filters of 3×3 that keep the board's size, by taking zeros for what lies beyond it. Each row is one cell of one lane. */
final class Convolution {
    private static final Kernels KERNELS = Kernels.best();
    /** The patches of so many cells stay in the cache. Sums are taken a batch of these at a time, so it never changes. */
    private static final int CELLS_AT_ONCE = 128;

    final Rows in;
    final Rows out;
    /** By tap and input, then by filter. */
    final Weights weights;

    final Weights bias;

    // By cell and tap, how many rows away its neighbour is; and whether it has one.
    // The taps read backwards are their opposites.
    private final int[] offsets;
    private final boolean[][] onBoard;
    private final float[][] scratch;
    private float[][] patches = {};
    // By tap and filter, then by input: the weights as a gradient goes back through them.
    private final float[][] flipped;
    // By input, then by tap and filter.
    private final float[][] part;
    private final float[][] sums;
    private final float[] zeros;

    Convolution(BatchLearnerProvider.Request request, Rows in, int rows, int columns, int filters, double gain) {
        this.in = in;
        out = new Rows(request, filters, true);
        // Along a side of one cell, there is no neighbour to look at.
        int high = rows > 1 ? 3 : 1;
        int wide = columns > 1 ? 3 : 1;
        int taps = high * wide;
        offsets = new int[taps];
        onBoard = new boolean[rows * columns][taps];
        for (int tap = 0; tap < taps; tap++) {
            int down = tap / wide - high / 2;
            int across = tap % wide - wide / 2;
            offsets[tap] = down * columns + across;
            for (int cell = 0; cell < onBoard.length; cell++) {
                int row = cell / columns + down;
                int column = cell % columns + across;
                onBoard[cell][tap] = row >= 0 && row < rows && column >= 0 && column < columns;
            }
        }
        request.reserve(
                "a convolution of " + filters + " filters", 2.5 * Weights.bytes((double) taps * in.width, filters));
        weights = Weights.gaussian(taps * in.width, filters, gain / Math.sqrt(taps * in.width), request.random());
        bias = new Weights(1, filters);
        scratch = new float[CELLS_AT_ONCE][Kernels.padded(taps * Math.max(in.width, filters))];
        zeros = new float[Kernels.padded(Math.max(in.width, filters))];
        flipped = new float[in.needsGradient ? taps * filters : 0][Kernels.padded(in.width)];
        part = new float[in.width][Kernels.padded(taps * filters)];
        sums = new float[in.width][Kernels.padded(taps * filters)];
    }

    void forward() {
        out.follow(in);
        if (patches.length < in.count) {
            patches = IntStream.range(0, in.count)
                    .mapToObj(row -> scratch[row % CELLS_AT_ONCE])
                    .toArray(float[][]::new);
        }
        for (int from = 0; from < in.count; from += CELLS_AT_ONCE) {
            int to = Math.min(in.count, from + CELLS_AT_ONCE);
            cut(in.values, in.width, from, to);
            KERNELS.multiply(patches, weights.values, bias.values[0], out.values, from, to, out.width);
        }
    }

    /** Patches of the output's gradient give both the weights' gradient and the input's. */
    void backward() {
        KERNELS.sum(out.gradient, in.count, bias.gradient[0], out.width);
        flip();
        Stream.of(sums).forEach(row -> Arrays.fill(row, 0));
        int width = offsets.length * out.width;
        for (int from = 0; from < in.count; from += CELLS_AT_ONCE) {
            int to = Math.min(in.count, from + CELLS_AT_ONCE);
            cut(out.gradient, out.width, from, to);
            KERNELS.multiplyTransposed(in.values, patches, part, from, to, width);
            for (int k = 0; k < in.width; k++) {
                KERNELS.add(part[k], sums[k], width);
            }
            if (in.needsGradient) {
                KERNELS.multiply(patches, flipped, zeros, in.gradient, from, to, in.width);
            }
        }
        for (int row = 0; row < weights.rows(); row++) {
            System.arraycopy(
                    sums[row % in.width], opposite(row / in.width) * out.width, weights.gradient[row], 0, out.width);
        }
    }

    private int opposite(int tap) {
        return offsets.length - 1 - tap;
    }

    private void flip() {
        for (int row = 0; in.needsGradient && row < weights.rows(); row++) {
            int first = opposite(row / in.width) * out.width;
            int input = row % in.width;
            for (int j = 0; j < out.width; j++) {
                flipped[first + j][input] = weights.values[row][j];
            }
        }
    }

    private void cut(float[][] cells, int width, int from, int to) {
        for (int row = from; row < to; row++) {
            boolean[] present = onBoard[row % onBoard.length];
            float[] patch = patches[row];
            for (int tap = 0; tap < offsets.length; tap++) {
                System.arraycopy(present[tap] ? cells[row + offsets[tap]] : zeros, 0, patch, tap * width, width);
            }
        }
    }
}
