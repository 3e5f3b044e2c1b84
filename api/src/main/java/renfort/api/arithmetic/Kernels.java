package renfort.api.arithmetic;

import java.util.Optional;

/** The loops that networks spend their time in. Rows are {@link #padded}, and a kernel may write in the padding. */
public interface Kernels {
    /** The widest vector of any processor, in floats. */
    int PADDING = 16;

    /** Offers faster kernels, if they can be loaded. */
    interface Source {
        Optional<Kernels> load();
    }

    /** The quickest that run here, found at the first call. */
    static Kernels best() {
        return Processor.KERNELS;
    }

    static int padded(int width) {
        return Math.floorDiv(width + PADDING - 1, PADDING) * PADDING;
    }

    /** c[i][j] = start[j] + Σₖ a[i][k] b[k][j], for i from {@code from} to {@code to}, and k over all of b's rows. */
    void multiply(float[][] a, float[][] b, float[] start, float[][] c, int from, int to, int width);

    /** c[k][j] = Σᵢ a[i][k] b[i][j], for i from {@code from} to {@code to}, and k over all of c's rows. */
    void multiplyTransposed(float[][] a, float[][] b, float[][] c, int from, int to, int width);

    /** sums[j] = Σᵢ rows[i][j], over the first {@code count} rows. */
    void sum(float[][] rows, int count, float[] sums, int width);

    /** sums[j] = start[j] + Σᵢ rows[picked[i]][j], for i from {@code from} to {@code to}. The start may be the sums. */
    void sum(float[] start, float[][] rows, int[] picked, int from, int to, float[] sums, int width);

    /** sums[j] = Σᵢ factors[i] rows[picked[i]][j]: one row of a product whose zeros are left out. */
    void combine(float[][] rows, int[] picked, float[] factors, int from, int to, float[] sums, int width);

    /** sums[j] += more[j]. */
    void add(float[] more, float[] sums, int width);

    /** sums[j] += Σᵢ rows[i][j]². */
    void addSquares(float[][] rows, float[] sums, int width);

    /**
     * Reads a board's planes as the binary digits of one number a cell, the first plane lowest. False if some number is
     * neither 0 nor 1. The board is not padded.
     */
    boolean pack(float[] board, int planes, int cells, float[] packed);

    void tanh(float[] x, float[] y, int width);

    /** dx = dy (1 - y²). */
    void tanhGradient(float[] y, float[] dy, float[] dx, int width);

    /** into = values where the gate is above 0 or NaN, and 0 elsewhere. */
    void gate(float[] gate, float[] values, float[] into, int width);

    /** One step of Adam on a row of weights, with its two moments. */
    void adam(AdamStep step, float[] gradient, float[] mean, float[] square, float[] weights, int width);
}
