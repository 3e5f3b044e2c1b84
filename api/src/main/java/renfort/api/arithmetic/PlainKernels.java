package renfort.api.arithmetic;

import static renfort.api.arithmetic.Fused.fma;

import java.util.Arrays;

/** The kernels as plain loops, which run anywhere. They define the arithmetic. */
public final class PlainKernels implements Kernels {
    @Override
    public void multiply(float[][] a, float[][] b, float[] start, float[][] c, int from, int to, int width) {
        for (int i = from; i < to; i++) {
            float[] x = a[i];
            System.arraycopy(start, 0, c[i], 0, width);
            int k = 0;
            for (; k + 4 <= b.length; k += 4) {
                addFour(x[k], x[k + 1], x[k + 2], x[k + 3], b, k, c[i], width);
            }
            for (; k < b.length; k++) {
                addOne(x[k], b[k], c[i], width);
            }
        }
    }

    @Override
    public void multiplyTransposed(float[][] a, float[][] b, float[][] c, int from, int to, int width) {
        for (int k = 0; k < c.length; k++) {
            Arrays.fill(c[k], 0);
            int i = from;
            for (; i + 4 <= to; i += 4) {
                addFour(a[i][k], a[i + 1][k], a[i + 2][k], a[i + 3][k], b, i, c[k], width);
            }
            for (; i < to; i++) {
                addOne(a[i][k], b[i], c[k], width);
            }
        }
    }

    /** In a method of its own and four rows at a time, this is the shape that the compiler does best on. */
    private static void addFour(float x0, float x1, float x2, float x3, float[][] b, int first, float[] c, int width) {
        float[] b0 = b[first];
        float[] b1 = b[first + 1];
        float[] b2 = b[first + 2];
        float[] b3 = b[first + 3];
        for (int j = 0; j < width; j++) {
            c[j] = fma(x3, b3[j], fma(x2, b2[j], fma(x1, b1[j], fma(x0, b0[j], c[j]))));
        }
    }

    private static void addOne(float x, float[] b, float[] c, int width) {
        for (int j = 0; j < width; j++) {
            c[j] = fma(x, b[j], c[j]);
        }
    }

    @Override
    public void sum(float[][] rows, int count, float[] sums, int width) {
        Arrays.fill(sums, 0);
        for (int i = 0; i < count; i++) {
            add(rows[i], sums, width);
        }
    }

    @Override
    public void sum(float[] start, float[][] rows, int[] picked, int from, int to, float[] sums, int width) {
        System.arraycopy(start, 0, sums, 0, width);
        for (int i = from; i < to; i++) {
            add(rows[picked[i]], sums, width);
        }
    }

    @Override
    public void combine(float[][] rows, int[] picked, float[] factors, int from, int to, float[] sums, int width) {
        Arrays.fill(sums, 0);
        for (int i = from; i < to; i++) {
            addOne(factors[i], rows[picked[i]], sums, width);
        }
    }

    @Override
    public void add(float[] more, float[] sums, int width) {
        for (int j = 0; j < width; j++) {
            sums[j] += more[j];
        }
    }

    @Override
    public void addSquares(float[][] rows, float[] sums, int width) {
        for (float[] row : rows) {
            for (int j = 0; j < width; j++) {
                sums[j] = fma(row[j], row[j], sums[j]);
            }
        }
    }

    @Override
    public boolean pack(float[] board, int planes, int cells, float[] packed) {
        Arrays.fill(packed, 0);
        boolean binary = true;
        for (int plane = planes - 1; plane >= 0; plane--) {
            for (int cell = 0; cell < cells; cell++) {
                float x = board[plane * cells + cell];
                binary &= x * x - x == 0;
                packed[cell] = packed[cell] + packed[cell] + x;
            }
        }
        return binary;
    }

    @Override
    public void tanh(float[] x, float[] y, int width) {
        for (int j = 0; j < width; j++) {
            y[j] = Tanh.of(x[j]);
        }
    }

    @Override
    public void tanhGradient(float[] y, float[] dy, float[] dx, int width) {
        for (int j = 0; j < width; j++) {
            dx[j] = dy[j] * fma(-y[j], y[j], 1);
        }
    }

    @Override
    public void gate(float[] gate, float[] values, float[] into, int width) {
        for (int j = 0; j < width; j++) {
            into[j] = gate[j] <= 0 ? 0 : values[j];
        }
    }

    @Override
    public void adam(AdamStep step, float[] gradient, float[] mean, float[] square, float[] weights, int width) {
        float scale = step.scale;
        float size = step.size;
        float epsilon = step.epsilon;
        for (int j = 0; j < width; j++) {
            float g = gradient[j] * scale;
            mean[j] = fma(mean[j], AdamStep.MEAN_DECAY, fma(g, 1 - AdamStep.MEAN_DECAY, AdamStep.FLOOR));
            square[j] = fma(square[j], AdamStep.SQUARE_DECAY, fma(g * (1 - AdamStep.SQUARE_DECAY), g, AdamStep.FLOOR));
            weights[j] = fma(mean[j] / ((float) Math.sqrt(square[j]) + epsilon), -size, weights[j]);
        }
    }
}
