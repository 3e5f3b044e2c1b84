package renfort.api.kit;

import java.util.Arrays;
import renfort.api.Rng;

/**
 * Solves one large component of a {@link LinearSystem} as the fixed point of Gauss-Seidel sweeps, found by BiCGSTAB (van
 * der Vorst, 1992), since plain sweeps take for ever on a chain that mixes slowly.
 */
final class Relaxation {
    private static final double SETTLED = 1e-14;
    private static final double MOST_WORK = 1e10;
    private static final int PLAIN_SWEEPS = 10;

    private final int size;
    private final int[] first;
    private final int[] target;
    private final double[] weight;
    private final Runnable checkpoint;
    private double work;

    /** Copies the terms within the component, under its own numbers. */
    Relaxation(int[] allFirst, int[] allTarget, double[] allWeight, int[] order, int[] local, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        size = order.length;
        first = new int[size + 1];
        target = new int
                [Arrays.stream(order)
                        .map(unknown -> allFirst[unknown + 1] - allFirst[unknown])
                        .sum()];
        weight = new double[target.length];
        for (int i = 0; i < size; i++) {
            first[i + 1] = first[i];
            for (int term = allFirst[order[i]]; term < allFirst[order[i] + 1]; term++) {
                if (local[allTarget[term]] >= 0) {
                    target[first[i + 1]] = local[allTarget[term]];
                    weight[first[i + 1]++] = allWeight[term];
                }
            }
        }
    }

    double[] solve(double[] constant) {
        double[] x = new double[size];
        double[] residual = new double[size];
        while (work < MOST_WORK) {
            for (int i = 0; i < PLAIN_SWEEPS; i++) {
                sweep(x, constant);
            }
            System.arraycopy(x, 0, residual, 0, size);
            sweep(residual, constant);
            addTimes(residual, -1, x);
            if (largest(residual) <= SETTLED * largest(x)) {
                return x;
            }
            double[] better = x.clone();
            accelerate(better, residual);
            x = Double.isFinite(largest(better)) ? better : x;
        }
        throw new ArithmeticException("the values settle too slowly for so many states");
    }

    /** Improves x until its residual vanishes or the method breaks down. */
    private void accelerate(double[] x, double[] residual) {
        double[] zero = new double[size];
        double[] shadow = new double[size];
        // Any fixed direction will do, but one that follows the residual's pattern breaks down on sparse rewards.
        Arrays.setAll(shadow, i -> 1 + (Rng.derive(0, i) >>> 11) * 0x1p-53);
        double[] direction = residual.clone();
        double[] v = new double[size];
        double[] t = new double[size];
        double rho = dot(shadow, residual);
        while (work < MOST_WORK && largest(residual) > SETTLED / 4 * largest(x)) {
            apply(direction, v, zero);
            double alpha = rho / dot(shadow, v);
            if (!Double.isFinite(alpha) || alpha == 0) {
                return;
            }
            addTimes(x, alpha, direction);
            addTimes(residual, -alpha, v);
            apply(residual, t, zero);
            double omega = dot(t, residual) / dot(t, t);
            if (!Double.isFinite(omega) || omega == 0) {
                return;
            }
            addTimes(x, omega, residual);
            addTimes(residual, -omega, t);
            double next = dot(shadow, residual);
            double beta = next / rho * alpha / omega;
            rho = next;
            for (int i = 0; i < size; i++) {
                direction[i] = residual[i] + beta * (direction[i] - omega * v[i]);
            }
        }
    }

    /** What a sweep without constants takes away from a vector. */
    private void apply(double[] vector, double[] into, double[] zero) {
        System.arraycopy(vector, 0, into, 0, size);
        sweep(into, zero);
        for (int i = 0; i < size; i++) {
            into[i] = vector[i] - into[i];
        }
    }

    /** Backwards, then forwards, so that values travel both ways. */
    private void sweep(double[] x, double[] constant) {
        checkpoint.run();
        for (int step = 1 - size; step < size; step++) {
            int i = Math.abs(step);
            double value = constant[i];
            for (int term = first[i]; term < first[i + 1]; term++) {
                value += weight[term] * x[target[term]];
            }
            x[i] = value;
        }
        work += 2.0 * (first[size] + size);
    }

    private static void addTimes(double[] to, double factor, double[] vector) {
        for (int i = 0; i < to.length; i++) {
            to[i] += factor * vector[i];
        }
    }

    private static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    private static double largest(double[] vector) {
        double largest = 0;
        for (double value : vector) {
            largest = Math.max(largest, Math.abs(value));
        }
        return largest;
    }
}
