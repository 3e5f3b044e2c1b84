package renfort.api.kit;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import renfort.api.Rng;

/**
 * Solves a {@link Block} that is too tangled for {@link Elimination}, and proves the answer or gives none.
 *
 * <p>A small residual alone proves nothing, since the error is the residual times the length of a stay in the block.
 * So this first finds a bound on that length: any y above 0 with y − W y ≥ 1/2. It then corrects the answer, held in
 * two doubles, until the residual times the bound is small. Each correction is the fixed point of Gauss-Seidel sweeps,
 * found by BiCGSTAB (van der Vorst, 1992).
 */
final class Relaxation {
    private static final double RELATIVE_ERROR = 1e-12;
    private static final double ABSOLUTE_ERROR = 1e-18;
    private static final double RESIDUAL_ROUNDING = 1e-30;
    private static final double GAIN_PER_CORRECTION = 1e-10;
    private static final double MOST_WORK = 2e10;
    private static final int MOST_ITERATIONS = 500;
    private static final int MOST_SETBACKS = 2;
    private static final int ROUGH_ITERATIONS = 30;

    private final int size;
    // The moves to another state, as chances given that the state is left.
    private final int[] first;
    private final int[] target;
    private final double[] weight;
    private final double[] leaving;
    // What rounding made each state's chances add up to, less 1. Ignored, it would be a leak of its own.
    private final double[] excess;
    private final double[] zero;
    private final Runnable checkpoint;
    private double work;

    @FunctionalInterface
    private interface Goal {
        boolean isMet(double[] x, double residual);
    }

    private Relaxation(Block block, boolean transposed, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        size = block.size();
        leaving = new double[size];
        excess = new double[size];
        zero = new double[size];
        var jumps = new Block(block.first(), block.target(), block.weight().clone(), block.leak());
        Arrays.setAll(excess, i -> rescale(jumps, i));
        Block terms = transposed ? jumps.transposed() : jumps;
        first = terms.first();
        target = terms.target();
        weight = terms.weight();
    }

    static Optional<double[]> solve(Block block, double[] constant, Runnable checkpoint) {
        var system = new Relaxation(block, false, checkpoint);
        double[] slack = new double[block.size()];
        Arrays.fill(slack, ABSOLUTE_ERROR * Math.min(1, largest(constant)));
        return system.proved(system.perStay(constant), slack);
    }

    /** Counts the entries into each state between two into an anchor, which is a frequent one to keep the stay short. */
    static Optional<double[]> stationary(Block block, Runnable checkpoint) {
        var system = new Relaxation(block, true, checkpoint);
        int anchor = system.frequent();
        Arrays.fill(system.weight, system.first[anchor], system.first[anchor + 1], 0);
        double[] constant = new double[block.size()];
        constant[anchor] = 1;
        double[] slack = Arrays.stream(system.leaving)
                .map(chance -> ABSOLUTE_ERROR * chance / system.leaving[anchor])
                .toArray();
        return system.proved(constant, slack).map(system::perStay).flatMap(visits -> {
            double total = Arrays.stream(visits).sum();
            Arrays.setAll(visits, i -> Math.max(0, visits[i]) / total);
            return Double.isFinite(total) ? Optional.of(visits) : Optional.empty();
        });
    }

    /** Returns the excess. */
    private double rescale(Block jumps, int i) {
        leaving[i] = jumps.leak()[i]
                + Arrays.stream(jumps.weight(), jumps.first()[i], jumps.first()[i + 1])
                        .sum();
        var sum = new Sum(-1);
        sum.add(1, jumps.leak()[i] / leaving[i]);
        for (int term = jumps.first()[i]; term < jumps.first()[i + 1]; term++) {
            jumps.weight()[term] /= leaving[i];
            sum.add(1, jumps.weight()[term]);
        }
        return sum.value();
    }

    private double[] perStay(double[] perStep) {
        return IntStream.range(0, size)
                .mapToDouble(i -> perStep[i] / leaving[i])
                .toArray();
    }

    private int frequent() {
        double[] entries = ones();
        for (int i = 0; i < ROUGH_ITERATIONS; i++) {
            sweep(entries, zero);
        }
        return IntStream.range(0, size)
                .reduce((best, other) -> entries[other] > entries[best] ? other : best)
                .orElseThrow();
    }

    private double[] ones() {
        double[] ones = new double[size];
        Arrays.fill(ones, 1);
        return ones;
    }

    private Optional<double[]> proved(double[] constant, double[] slack) {
        return corrected(ones(), (stay, residual) -> residual <= 0.5)
                .filter(stay -> Arrays.stream(stay).allMatch(length -> length > 0))
                .flatMap(stay -> corrected(
                        constant,
                        (x, residual) -> IntStream.range(0, size)
                                .allMatch(i -> 2 * stay[i] * residual <= RELATIVE_ERROR * Math.abs(x[i]) + slack[i])));
    }

    private Optional<double[]> corrected(double[] constant, Goal goal) {
        double[] high = new double[size];
        double[] low = new double[size];
        double[] residual = constant.clone();
        double least = largest(residual);
        for (int setbacks = 0; setbacks <= MOST_SETBACKS && work < MOST_WORK && Double.isFinite(least); ) {
            double[] correction = correction(residual);
            for (int i = 0; i < size; i++) {
                var sum = new Sum(high[i]);
                sum.add(1, low[i]);
                sum.add(1, correction[i]);
                high[i] = sum.value();
                sum.add(-1, high[i]);
                low[i] = sum.value();
            }
            Arrays.setAll(residual, i -> residual(i, constant[i], high, low));
            double left = largest(residual) + RESIDUAL_ROUNDING * largest(high);
            if (goal.isMet(high, left)) {
                return Optional.of(high);
            }
            setbacks += left < least / 2 ? 0 : 1;
            least = Math.min(least, left);
        }
        return Optional.empty();
    }

    private double residual(int i, double constant, double[] high, double[] low) {
        var sum = new Sum(constant);
        sum.add(-1, high[i]);
        double small = -low[i] - excess[i] * high[i];
        for (int term = first[i]; term < first[i + 1]; term++) {
            sum.add(weight[term], high[target[term]]);
            small += weight[term] * low[target[term]];
        }
        sum.add(1, small);
        return sum.value();
    }

    /** Nearly solves the equations for these constants, or does what it can before the method breaks down. */
    private double[] correction(double[] constant) {
        // Scaled, so that the squares of very large or small constants stay in range.
        double unit = Math.max(Double.MIN_NORMAL, largest(constant));
        double[] residual = new double[size];
        sweep(residual, Arrays.stream(constant).map(value -> value / unit).toArray());
        double enough = GAIN_PER_CORRECTION * largest(residual);
        double[] x = new double[size];
        double[] shadow = new double[size];
        // Any fixed direction will do, but one that follows the residual's pattern breaks down on sparse rewards.
        Arrays.setAll(shadow, i -> 1 + (Rng.derive(0, i) >>> 11) * 0x1p-53);
        double[] direction = residual.clone();
        double[] v = new double[size];
        double[] t = new double[size];
        double rho = dot(shadow, residual);
        for (int round = 0; round < MOST_ITERATIONS && work < MOST_WORK && largest(residual) > enough; round++) {
            apply(direction, v);
            double alpha = rho / dot(shadow, v);
            if (!Double.isFinite(alpha) || alpha == 0) {
                break;
            }
            addTimes(x, alpha, direction);
            addTimes(residual, -alpha, v);
            apply(residual, t);
            double omega = dot(t, residual) / dot(t, t);
            if (!Double.isFinite(omega) || omega == 0) {
                break;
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
        Arrays.setAll(x, i -> unit * x[i]);
        return x;
    }

    /** What a sweep without constants takes away from a vector. */
    private void apply(double[] vector, double[] into) {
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

    /** A sum of products that keeps what each operation rounds away, and so has twice a double's digits. */
    private static final class Sum {
        private double high;
        private double low;

        Sum(double start) {
            high = start;
        }

        void add(double one, double other) {
            double product = one * other;
            double sum = high + product;
            double taken = sum - high;
            low += (high - (sum - taken)) + (product - taken) + Math.fma(one, other, -product);
            high = sum;
        }

        double value() {
            return high + low;
        }
    }
}
