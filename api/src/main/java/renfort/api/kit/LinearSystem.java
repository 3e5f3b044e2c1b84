package renfort.api.kit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The sparse equations x = b + W x, with W not negative, that give the values of a Markov chain. They are solved one
 * strongly connected component at a time: by elimination where that is affordable, else by {@link Relaxation}. Unknown i
 * has the terms from {@code first[i]} to {@code first[i + 1]}.
 */
public final class LinearSystem {
    private static final double MOST_ELIMINATION_WORK = 1e9;
    private static final double MOST_ELIMINATION_CELLS = 3e6;

    private final int[] first;
    private final int[] target;
    private final double[] weight;
    private final Runnable checkpoint;
    // An unknown's position in the component being solved, or -1.
    private final int[] local;

    /** {@code checkpoint} is run now and then, and may throw to give up. */
    public LinearSystem(int[] first, int[] target, double[] weight, Runnable checkpoint) {
        this.first = first;
        this.target = target;
        this.weight = weight;
        this.checkpoint = checkpoint;
        local = new int[first.length - 1];
        Arrays.fill(local, -1);
    }

    /**
     * Solves the equations. An unknown is NaN where its sum has no end.
     *
     * @param leaks 1 less the sum of each row of W, known without subtracting, so that rare endings lose no precision.
     *     Null if rows may sum above 1; the system must then have a solution
     * @throws ArithmeticException if a large system settles too slowly
     */
    public double[] solve(double[] constants, double @Nullable [] leaks) {
        double[] values = new double[constants.length];
        StrongComponents.visit(first, target, members -> solve(members, constants, leaks, values));
        return values;
    }

    private void solve(int[] members, double[] constants, double @Nullable [] leaks, double[] values) {
        int[] order = outwards(members);
        int size = order.length;
        // Terms outside the component are known by now, and join the constant.
        double[] constant = new double[size];
        double[] leak = new double[size];
        boolean leaking = leaks == null;
        boolean paying = false;
        boolean diverging = false;
        int band = 0;
        double lookBack = 0;
        for (int i = 0; i < size; i++) {
            constant[i] = constants[order[i]];
            leak[i] = leaks == null ? 0 : leaks[order[i]];
            int lowest = i;
            for (int term = first[order[i]]; term < first[order[i] + 1]; term++) {
                int j = local[target[term]];
                if (j < 0) {
                    leak[i] += weight[term];
                    constant[i] += weight[term] * values[target[term]];
                } else {
                    band = Math.max(band, j - i);
                    lowest = Math.min(lowest, j);
                }
            }
            lookBack += i - lowest;
            leaking |= leak[i] > 0;
            paying |= constant[i] != 0;
            diverging |= Double.isNaN(constant[i]);
        }
        double[] solution = constant;
        if (!paying || !leaking || diverging) {
            Arrays.fill(solution, paying ? Double.NaN : 0);
        } else if (lookBack * band <= MOST_ELIMINATION_WORK && (double) size * band <= MOST_ELIMINATION_CELLS) {
            eliminate(order, band, solution, leaks == null ? null : leak);
        } else {
            solution = new Relaxation(first, target, weight, order, local, checkpoint).solve(constant);
        }
        for (int i = 0; i < size; i++) {
            values[order[i]] = solution[i];
            local[order[i]] = -1;
        }
    }

    /** Numbers a component breadth first, which keeps each equation's later terms close to it. */
    private int[] outwards(int[] members) {
        for (int member : members) {
            local[member] = Integer.MAX_VALUE;
        }
        int[] order = new int[members.length];
        order[0] = members[0];
        local[members[0]] = 0;
        int size = 1;
        for (int i = 0; i < size; i++) {
            for (int term = first[order[i]]; term < first[order[i] + 1]; term++) {
                if (local[target[term]] == Integer.MAX_VALUE) {
                    local[target[term]] = size;
                    order[size++] = target[term];
                }
            }
        }
        return order;
    }

    /**
     * Rewrites each equation in terms of the next {@code band} unknowns alone, then substitutes backwards, in place.
     * Given the leaks, pivots are sums and never differences (Grassmann, Taksar and Heyman, 1985).
     */
    private void eliminate(int[] order, int band, double[] x, double @Nullable [] leak) {
        double[] upper = new double[order.length * band];
        double[] row = new double[order.length + band];
        for (int i = 0; i < order.length; i++) {
            if (i % 256 == 255) {
                checkpoint.run();
            }
            int lowest = i;
            for (int term = first[order[i]]; term < first[order[i] + 1]; term++) {
                int j = local[target[term]];
                if (j >= 0) {
                    row[j] += weight[term];
                    lowest = Math.min(lowest, j);
                }
            }
            for (int k = lowest; k < i; k++) {
                double factor = row[k];
                for (int d = 0; d < band && factor != 0; d++) {
                    row[k + 1 + d] += factor * upper[k * band + d];
                }
                x[i] += factor * x[k];
                if (leak != null) {
                    leak[i] += factor * leak[k];
                }
            }
            double pivot = 1 - row[i];
            if (leak != null) {
                pivot = leak[i];
                for (int d = 0; d < band; d++) {
                    pivot += row[i + 1 + d];
                }
                leak[i] /= pivot;
            }
            for (int d = 0; d < band; d++) {
                upper[i * band + d] = row[i + 1 + d] / pivot;
            }
            x[i] /= pivot;
            Arrays.fill(row, lowest, i + 1 + band, 0);
        }
        for (int i = order.length - 1; i >= 0; i--) {
            for (int d = 0; d < band && i + 1 + d < order.length; d++) {
                x[i] += upper[i * band + d] * x[i + 1 + d];
            }
        }
    }
}
