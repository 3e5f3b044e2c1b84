package renfort.api;

import java.util.Arrays;

/**
 * A source of chance that gives the same numbers on every JDK, and whose whole state is one {@code long}. It is
 * SplitMix64 (Steele, Lea and Flood, 2014).
 */
public final class Rng {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;
    private static final long BITS_OF_ONE = 0x3ff0000000000000L;

    private long state;

    public Rng(long state) {
        this.state = state;
    }

    /** Hashes a seed and a key into another seed, unrelated to those of other keys. */
    public static long derive(long seed, long key) {
        return mix(mix(seed + GOLDEN_GAMMA) + key * GOLDEN_GAMMA);
    }

    public long nextLong() {
        state += GOLDEN_GAMMA;
        return mix(state);
    }

    /** Uniform from 0 to {@code bound - 1}. The bias is below one part in four billion. */
    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("nextInt needs a positive bound, not " + bound);
        }
        return (int) Math.multiplyHigh(nextLong() >>> 1, 2L * bound);
    }

    /** Uniform from 0, included, to 1, excluded. */
    public double nextDouble() {
        // Setting the bits of a number from 1 to 2 is faster than converting an integer.
        return Double.longBitsToDouble(BITS_OF_ONE | (nextLong() >>> 12)) - 1;
    }

    /** Normal, with mean 0 and variance 1 (Marsaglia's polar method). */
    public double nextGaussian() {
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square < 1 && square > 0) {
                return x * Math.sqrt(-2 * StrictMath.log(square) / square);
            }
        }
    }

    /** True with the given probability. */
    public boolean chance(double probability) {
        // Whole numbers compare sooner, and a branch on the result is seldom foreseen.
        return (nextLong() >>> 12) < (long) (probability * 0x1p52);
    }

    /** An index, drawn in proportion to its weight. Weights are not negative, and one at least is positive. */
    public int pick(double[] weights) {
        double total = 0;
        for (double weight : weights) {
            total += weight;
        }
        if (!(total > 0 && Double.isFinite(total))) {
            throw new IllegalArgumentException("cannot draw from the weights " + Arrays.toString(weights));
        }
        double left = nextDouble() * total;
        int picked = 0;
        for (int i = 0; i < weights.length && left >= 0; i++) {
            if (weights[i] > 0) {
                picked = i;
                left -= weights[i];
            }
        }
        return picked;
    }

    /** What {@link #restore} takes to come back to this point. */
    public long state() {
        return state;
    }

    public void restore(long state) {
        this.state = state;
    }

    private static long mix(long bits) {
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }
}
