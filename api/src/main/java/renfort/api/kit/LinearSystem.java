package renfort.api.kit;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sparse equations x = b + W x, with W not negative, that give the values of a Markov chain. Unknown i has the terms
 * from {@code first[i]} to {@code first[i + 1]}.
 *
 * <p>They are solved one strongly connected component at a time: by elimination without subtraction where that is
 * affordable, else by an iteration that proves a bound on its error. Given the leaks, an unknown is right to 1e-9 of
 * what it would be if no constant were negative, or to 1e-15 if that is more.
 */
public final class LinearSystem {
    private static final double MOST_BAND_WORK = 1e9;
    private static final double MOST_BAND_CELLS = 3e6;
    private static final double MOST_LOOK_BACK = 1e7;
    /** About what an iteration costs for each term, when it goes well. */
    private static final double ITERATION_WORK = 3000;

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
     * Solves the equations. An unknown is NaN where its sum has no end, and infinite where it outgrows a double.
     *
     * @param leaks 1 less the sum of each row of W, known without subtracting, so that rare endings lose no precision.
     *     Null if rows may sum above 1; the system must then have a solution
     * @throws ArithmeticException if a large system's solution cannot be proved right
     */
    public double[] solve(double[] constants, double @Nullable [] leaks) {
        double[] known = leaks != null
                ? leaks
                : IntStream.range(0, local.length)
                        .mapToDouble(i -> 1
                                - Arrays.stream(weight, first[i], first[i + 1]).sum())
                        .toArray();
        double[] values = new double[constants.length];
        StrongComponents.visit(first, target, members -> solve(members, constants, known, values));
        return values;
    }

    /**
     * The stationary law of a closed class, where W holds a chain's chances.
     *
     * @param members states that all lead to each other and to no other. The law is in their order
     * @throws ArithmeticException if a large class's law cannot be proved right
     */
    public double[] stationary(int[] members) {
        int[] order = outwards(members);
        Block block = Block.of(first, target, weight, order, local, new double[order.length]);
        int[] positions = Arrays.stream(members).map(member -> local[member]).toArray();
        Arrays.stream(members).forEach(member -> local[member] = -1);
        double[] law = cheapest(block, Elimination::stationary, () -> Relaxation.stationary(block, checkpoint));
        return Arrays.stream(positions).mapToDouble(i -> law[i]).toArray();
    }

    private void solve(int[] members, double[] constants, double[] leaks, double[] values) {
        int[] order = outwards(members);
        int size = order.length;
        // Terms outside the component are known by now, and join the constant.
        double[] constant = new double[size];
        double[] leak = new double[size];
        boolean leaking = false;
        boolean paying = false;
        double unbounded = 0;
        for (int i = 0; i < size; i++) {
            constant[i] = constants[order[i]];
            leak[i] = leaks[order[i]];
            for (int term = first[order[i]]; term < first[order[i] + 1]; term++) {
                if (local[target[term]] < 0) {
                    leak[i] += weight[term];
                    constant[i] += weight[term] * values[target[term]];
                }
            }
            leaking |= leak[i] > 0;
            paying |= constant[i] != 0;
            unbounded += Double.isFinite(constant[i]) ? 0 : constant[i];
        }
        double[] solution = constant;
        if (!paying || !leaking || unbounded != 0) {
            Arrays.fill(solution, paying && !leaking ? Double.NaN : unbounded);
        } else if (size == 1) {
            solution[0] /= leak[0];
        } else {
            Block block = Block.of(first, target, weight, order, local, leak);
            solution = cheapest(
                    block,
                    elimination -> elimination.solve(constant),
                    () -> Relaxation.solve(block, constant, checkpoint));
        }
        for (int i = 0; i < size; i++) {
            values[order[i]] = solution[i];
            local[order[i]] = -1;
        }
    }

    private double[] cheapest(
            Block block, Function<Elimination, double[]> eliminate, Supplier<Optional<double[]>> iterate) {
        if (isNarrow(block)) {
            return eliminate.apply(
                    new Elimination(block, IntStream.range(0, block.size()).toArray(), checkpoint));
        }
        var dissection = new Dissection(block);
        dissection.run(checkpoint);
        boolean cheap = dissection.isAffordable() && dissection.work() <= ITERATION_WORK * block.terms();
        return (cheap ? Optional.<double[]>empty() : iterate.get()).orElseGet(() -> {
            if (!dissection.isAffordable()) {
                throw new ArithmeticException(
                        block.size()
                                + " states are too tangled to solve directly, and too weakly linked for iteration to reach 1e-9");
            }
            return eliminate.apply(new Elimination(block, dissection.order(), checkpoint));
        });
    }

    /**
     * Whether the order that a block has is good enough. Another order would round otherwise, and the digest of a run
     * that tracks its error holds these values to the last bit.
     */
    private static boolean isNarrow(Block block) {
        int band = 0;
        double lookBack = 0;
        for (int i = 0; i < block.size(); i++) {
            int lowest = i;
            for (int term = block.first()[i]; term < block.first()[i + 1]; term++) {
                band = Math.max(band, block.target()[term] - i);
                lowest = Math.min(lowest, block.target()[term]);
            }
            lookBack += i - lowest;
        }
        return lookBack <= MOST_LOOK_BACK
                && lookBack * band <= MOST_BAND_WORK
                && (double) block.size() * band <= MOST_BAND_CELLS;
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
}
