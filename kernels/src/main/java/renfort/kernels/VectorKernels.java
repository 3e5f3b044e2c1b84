package renfort.kernels;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static renfort.kernels.Tiles.LANES;
import static renfort.kernels.Tiles.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import renfort.api.arithmetic.AdamStep;
import renfort.api.arithmetic.Kernels;
import renfort.api.arithmetic.PlainKernels;
import renfort.api.arithmetic.Tanh;

/** No vector is ever passed to a method or kept in a field: it would be allocated, and no longer be a register. */
final class VectorKernels implements Kernels {
    private static final int ROWS_IN_CACHE = 64;
    private static final Kernels PLAIN = new PlainKernels();

    @Override
    public void multiply(float[][] a, float[][] b, float[] start, float[][] c, int from, int to, int width) {
        int i = from;
        for (; to - i > 1; i += Tiles.ROWS) {
            for (int j = 0; j < width; j += 2 * LANES) {
                Tiles.product(a, b, start, c, i, to - 1, j, Math.min(j + LANES, lastVector(width)));
            }
        }
        if (i < to) {
            for (int j = 0; j < width; j += 4 * LANES) {
                Tiles.rowProduct(a[i], b, start, c[i], j, lastVector(width));
            }
        }
    }

    @Override
    public void multiplyTransposed(float[][] a, float[][] b, float[][] c, int from, int to, int width) {
        int tiled = c.length - c.length % Tiles.ROWS;
        for (int k = tiled; k < c.length; k++) {
            Arrays.fill(c[k], 0);
        }
        for (int first = from; first < to; first += ROWS_IN_CACHE) {
            int end = Math.min(to, first + ROWS_IN_CACHE);
            for (int j = 0; j < width; j += 2 * LANES) {
                for (int k = 0; k < tiled; k += Tiles.ROWS) {
                    Tiles.transposedProduct(
                            a, b, c, first == from, first, end, k, j, Math.min(j + LANES, lastVector(width)));
                }
            }
            for (int k = tiled; k < c.length; k++) {
                for (int j = 0; j < width; j += 4 * LANES) {
                    Tiles.transposedRowProduct(a, b, c[k], first, end, k, j, lastVector(width));
                }
            }
        }
    }

    private static int lastVector(int width) {
        return (width - 1) & -LANES;
    }

    @Override
    public void sum(float[][] rows, int count, float[] sums, int width) {
        for (int j = 0; j < width; j += 2 * LANES) {
            int right = Math.min(j + LANES, lastVector(width));
            FloatVector ofLeft = FloatVector.zero(SPECIES);
            FloatVector ofRight = ofLeft;
            for (int i = 0; i < count; i++) {
                ofLeft = ofLeft.add(fromArray(SPECIES, rows[i], j));
                ofRight = ofRight.add(fromArray(SPECIES, rows[i], right));
            }
            ofLeft.intoArray(sums, j);
            ofRight.intoArray(sums, right);
        }
    }

    @Override
    public void sum(float[] start, float[][] rows, int[] picked, int from, int to, float[] sums, int width) {
        int j = 0;
        for (; j + 7 * LANES < width; j += 8 * LANES) {
            Tiles.sum(start, rows, picked, from, to, sums, j);
        }
        for (; j < width; j += LANES) {
            FloatVector sum = fromArray(SPECIES, start, j);
            for (int i = from; i < to; i++) {
                sum = sum.add(fromArray(SPECIES, rows[picked[i]], j));
            }
            sum.intoArray(sums, j);
        }
    }

    @Override
    public void combine(float[][] rows, int[] picked, float[] factors, int from, int to, float[] sums, int width) {
        int j = 0;
        for (; j + 7 * LANES < width; j += 8 * LANES) {
            Tiles.combine(rows, picked, factors, from, to, sums, j);
        }
        for (; j < width; j += LANES) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int i = from; i < to; i++) {
                sum = broadcast(SPECIES, factors[i]).fma(fromArray(SPECIES, rows[picked[i]], j), sum);
            }
            sum.intoArray(sums, j);
        }
    }

    @Override
    public void add(float[] more, float[] sums, int width) {
        for (int j = 0; j < width; j += LANES) {
            fromArray(SPECIES, sums, j).add(fromArray(SPECIES, more, j)).intoArray(sums, j);
        }
    }

    @Override
    public void addSquares(float[][] rows, float[] sums, int width) {
        for (float[] row : rows) {
            for (int j = 0; j < width; j += LANES) {
                FloatVector x = fromArray(SPECIES, row, j);
                x.fma(x, fromArray(SPECIES, sums, j)).intoArray(sums, j);
            }
        }
    }

    @Override
    public boolean pack(float[] board, int planes, int cells, float[] packed) {
        if (cells < LANES || board.length < planes * cells) {
            return PLAIN.pack(board, planes, cells, packed);
        }
        boolean binary = true;
        for (int cell = 0; cell < cells; cell += LANES) {
            binary &= packVector(board, planes, cells, packed, Math.min(cell, cells - LANES));
        }
        return binary;
    }

    private static boolean packVector(float[] board, int planes, int cells, float[] packed, int cell) {
        FloatVector strays = FloatVector.zero(SPECIES);
        FloatVector sum = strays;
        for (int plane = planes - 1; plane >= 0; plane--) {
            FloatVector x = fromArray(SPECIES, board, plane * cells + cell);
            strays = strays.add(x.mul(x).sub(x).abs());
            sum = sum.add(sum).add(x);
        }
        sum.intoArray(packed, cell);
        return strays.eq(FloatVector.zero(SPECIES)).allTrue();
    }

    @Override
    public void tanh(float[] any, float[] y, int width) {
        for (int j = 0; j < width; j += LANES) {
            FloatVector x = fromArray(SPECIES, any, j);
            FloatVector most = broadcast(SPECIES, Tanh.LIMIT);
            FloatVector least = broadcast(SPECIES, -Tanh.LIMIT);
            x = x.blend(most, most.lt(x)).blend(least, x.lt(least));
            FloatVector s = x.mul(x);
            FloatVector p = s.fma(broadcast(SPECIES, Tanh.P4), broadcast(SPECIES, Tanh.P3))
                    .fma(s, broadcast(SPECIES, Tanh.P2))
                    .fma(s, broadcast(SPECIES, Tanh.P1))
                    .fma(s, broadcast(SPECIES, 1f));
            FloatVector q = s.fma(broadcast(SPECIES, Tanh.Q4), broadcast(SPECIES, Tanh.Q3))
                    .fma(s, broadcast(SPECIES, Tanh.Q2))
                    .fma(s, broadcast(SPECIES, Tanh.Q1))
                    .fma(s, broadcast(SPECIES, 1f));
            x.mul(p).div(q).intoArray(y, j);
        }
    }

    @Override
    public void tanhGradient(float[] y, float[] dy, float[] dx, int width) {
        for (int j = 0; j < width; j += LANES) {
            FloatVector out = fromArray(SPECIES, y, j);
            fromArray(SPECIES, dy, j)
                    .mul(out.neg().fma(out, broadcast(SPECIES, 1f)))
                    .intoArray(dx, j);
        }
    }

    @Override
    public void gate(float[] gate, float[] values, float[] into, int width) {
        for (int j = 0; j < width; j += LANES) {
            FloatVector zero = FloatVector.zero(SPECIES);
            fromArray(SPECIES, values, j)
                    .blend(zero, fromArray(SPECIES, gate, j).compare(VectorOperators.LE, zero))
                    .intoArray(into, j);
        }
    }

    @Override
    public void adam(AdamStep step, float[] gradient, float[] mean, float[] square, float[] weights, int width) {
        float scale = step.scale;
        float size = -step.size;
        float epsilon = step.epsilon;
        for (int j = 0; j < width; j += LANES) {
            FloatVector floor = broadcast(SPECIES, AdamStep.FLOOR);
            FloatVector g = fromArray(SPECIES, gradient, j).mul(broadcast(SPECIES, scale));
            FloatVector m = fromArray(SPECIES, mean, j)
                    .fma(
                            broadcast(SPECIES, AdamStep.MEAN_DECAY),
                            g.fma(broadcast(SPECIES, 1 - AdamStep.MEAN_DECAY), floor));
            FloatVector v = fromArray(SPECIES, square, j)
                    .fma(
                            broadcast(SPECIES, AdamStep.SQUARE_DECAY),
                            g.mul(broadcast(SPECIES, 1 - AdamStep.SQUARE_DECAY)).fma(g, floor));
            m.intoArray(mean, j);
            v.intoArray(square, j);
            m.div(v.sqrt().add(broadcast(SPECIES, epsilon)))
                    .fma(broadcast(SPECIES, size), fromArray(SPECIES, weights, j))
                    .intoArray(weights, j);
        }
    }
}
