package renfort.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import renfort.api.Rng;
import renfort.api.arithmetic.AdamStep;
import renfort.api.arithmetic.Kernels;
import renfort.api.arithmetic.PlainKernels;

class VectorKernelsTest {
    private final Kernels vector = new VectorSource().load().orElseThrow();

    /** One call of a kernel, on matrices that it takes from a generator. It returns those that it wrote. */
    private interface Call {
        List<float[][]> of(Kernels kernels, Rng random, int rows, int depth, int width);
    }

    private static float[][] matrix(Rng random, int rows, int width) {
        float[][] matrix = new float[rows][Kernels.padded(width)];
        for (float[] row : matrix) {
            for (int j = 0; j < width; j++) {
                row[j] = random.chance(0.1)
                        ? (random.chance(0.5) ? 0f : -0f)
                        : (float) Math.scalb(random.nextGaussian(), random.nextInt(12) - 7);
            }
        }
        return matrix;
    }

    /** On shapes that fill the tiles, and that overhang them in every way. */
    private void assertSameBits(Call call) {
        var shapes = new Rng(0);
        for (int trial = 0; trial < 150; trial++) {
            int rows = 1 + shapes.nextInt(trial % 10 == 0 ? 150 : 9);
            int depth = 1 + shapes.nextInt(11);
            int width = 1 + shapes.nextInt(150);
            assertThat(bits(call.of(vector, new Rng(trial), rows, depth, width), width))
                    .as("%d by %d by %d", rows, depth, width)
                    .isEqualTo(bits(call.of(new PlainKernels(), new Rng(trial), rows, depth, width), width));
        }
    }

    private static int[] bits(List<float[][]> matrices, int width) {
        return matrices.stream()
                .flatMap(Stream::of)
                .flatMapToInt(row -> IntStream.range(0, width).map(j -> Float.floatToIntBits(row[j])))
                .toArray();
    }

    @Test
    void products() {
        assertSameBits((kernels, random, rows, depth, width) -> {
            float[][] c = matrix(random, rows + 1, width);
            kernels.multiply(
                    matrix(random, rows, depth),
                    matrix(random, depth, width),
                    matrix(random, 1, width)[0],
                    c,
                    rows / 3,
                    rows,
                    width);
            float[][] transposed = matrix(random, depth, width);
            kernels.multiplyTransposed(matrix(random, rows, depth), c, transposed, rows / 3, rows, width);
            return List.of(c, transposed);
        });
    }

    @Test
    void sums() {
        assertSameBits((kernels, random, rows, depth, width) -> {
            float[][] x = matrix(random, rows, width);
            float[][] sums = matrix(random, 3, width);
            kernels.sum(x, rows, sums[0], width);
            kernels.addSquares(x, sums[1], width);
            kernels.add(x[0], sums[1], width);
            int[] picked =
                    IntStream.generate(() -> random.nextInt(rows)).limit(depth).toArray();
            kernels.combine(x, picked, matrix(random, 1, depth)[0], depth / 3, depth, sums[2], width);
            kernels.sum(sums[0], x, picked, depth / 3, depth, sums[0], width);
            return List.<float[][]>of(sums);
        });
    }

    @Test
    void activations() {
        assertSameBits((kernels, random, rows, depth, width) -> {
            float[][] x = matrix(random, 6, width);
            x[0][random.nextInt(width)] = Float.NaN;
            kernels.tanh(x[0], x[2], width);
            kernels.tanhGradient(x[2], x[1], x[3], width);
            kernels.gate(x[0], x[1], x[4], width);
            kernels.gate(x[0], x[0], x[5], width);
            return List.<float[][]>of(x);
        });
    }

    @Test
    void adam() {
        var step = new AdamStep();
        step.scale = 0.7f;
        step.size = 0.01f;
        step.epsilon = 1e-8f;
        assertSameBits((kernels, random, rows, depth, width) -> {
            float[][] state = {
                new float[Kernels.padded(width)], new float[Kernels.padded(width)], matrix(random, 1, width)[0]
            };
            for (float[] gradient : matrix(random, depth, width)) {
                kernels.adam(step, gradient, state[0], state[1], state[2], width);
            }
            return List.<float[][]>of(state);
        });
    }

    @Test
    void packing() {
        assertSameBits((kernels, random, rows, depth, width) -> {
            float[] board = new float[depth * width];
            IntStream.range(0, board.length).forEach(i -> board[i] = random.nextInt(2));
            float[][] packed = {new float[width]};
            assertThat(kernels.pack(board, depth, width, packed[0])).isTrue();
            board[random.nextInt(board.length)] = new float[] {0.5f, -1, 2, 1e-30f, Float.NaN}[rows % 5];
            assertThat(kernels.pack(board, depth, width, new float[width])).isFalse();
            return List.<float[][]>of(packed);
        });
    }
}
