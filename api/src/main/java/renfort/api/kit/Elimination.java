package renfort.api.kit;

import java.util.Arrays;

/**
 * Solves a {@link Block} by rewriting each equation in terms of later unknowns alone. Pivots are sums and never
 * differences (Grassmann, Taksar and Heyman, 1985), so no digit is lost however weakly two parts are linked.
 */
final class Elimination {
    private static final int ABSENT = Integer.MIN_VALUE;
    /** What a mantissa counts for at a scale so much higher. Three higher, it would be rounded away. */
    private static final double[] SMALLER = {1, 0x1p-256, 0x1p-512, 0};

    private final Block block;
    private final int[] order;
    private final Runnable checkpoint;
    private final int size;
    // All that follows is by position in the order.
    private final int[] position;
    private final Rows later;
    private final WideNumber[] leak;
    // The equation being rewritten: its weights, a bit for each earlier unknown left in it, and the later ones.
    private final double[] mantissa;
    private final int[] scale;
    private final long[] behind;
    private final int[] ahead;
    private int aheadCount;
    private int lowest;

    /** Is told that some multiple of an earlier equation went into the present one. */
    @FunctionalInterface
    private interface Substitution {
        void made(int earlier, WideNumber factor);
    }

    Elimination(Block block, int[] order, Runnable checkpoint) {
        this.block = block;
        this.order = order;
        this.checkpoint = checkpoint;
        size = order.length;
        position = new int[size];
        for (int i = 0; i < size; i++) {
            position[order[i]] = i;
        }
        later = new Rows(size);
        leak = new WideNumber[size];
        mantissa = new double[size];
        scale = new int[size];
        Arrays.fill(scale, ABSENT);
        behind = new long[size / 64 + 1];
        ahead = new int[size];
    }

    double[] solve(double[] constant) {
        var x = new WideNumber[size];
        for (int i = 0; i < size; i++) {
            int row = i;
            x[i] = WideNumber.of(constant[order[i]]);
            WideNumber pivot = rewrite(i, (earlier, factor) -> x[row] = x[row].plus(factor.times(x[earlier])));
            x[i] = x[i].over(pivot);
        }
        for (int i = size - 1; i >= 0; i--) {
            for (int term = later.first[i]; term < later.first[i + 1]; term++) {
                x[i] = x[i].plus(later.weight(term).times(x[later.column[term]]));
            }
        }
        return Arrays.stream(position).mapToDouble(i -> x[i].value()).toArray();
    }

    /** For a block with no leak: the visits to each state between two to the last, rescaled. */
    double[] stationary() {
        var factors = new Rows(size);
        var pivots = new WideNumber[size];
        for (int i = 0; i < size; i++) {
            pivots[i] = rewrite(i, factors::add);
            factors.end(i);
        }
        var visits = new WideNumber[size];
        Arrays.fill(visits, WideNumber.ZERO);
        for (int i = size - 1; i >= 0; i--) {
            visits[i] = i == size - 1 ? WideNumber.of(1) : visits[i].over(pivots[i]);
            for (int term = factors.first[i]; term < factors.first[i + 1]; term++) {
                int earlier = factors.column[term];
                visits[earlier] = visits[earlier].plus(factors.weight(term).times(visits[i]));
            }
        }
        WideNumber total = Arrays.stream(visits).reduce(WideNumber.ZERO, WideNumber::plus);
        return Arrays.stream(position)
                .mapToDouble(i -> visits[i].over(total).value())
                .toArray();
    }

    /** Returns the pivot: the chance of leaking, or of reaching a later unknown, before coming back. */
    private WideNumber rewrite(int i, Substitution substitution) {
        if (i % 64 == 63) {
            checkpoint.run();
        }
        aheadCount = 0;
        lowest = i;
        for (int term = block.first()[order[i]]; term < block.first()[order[i] + 1]; term++) {
            add(i, position[block.target()[term]], WideNumber.of(block.weight()[term]));
        }
        WideNumber lost = WideNumber.of(block.leak()[order[i]]);
        for (int word = lowest / 64; word <= i / 64; word++) {
            while (behind[word] != 0) {
                int earlier = 64 * word + Long.numberOfTrailingZeros(behind[word]);
                behind[word] &= behind[word] - 1;
                WideNumber factor = weight(earlier);
                scale[earlier] = ABSENT;
                substitute(i, earlier, factor);
                lost = lost.plus(factor.times(leak[earlier]));
                substitution.made(earlier, factor);
            }
        }
        Arrays.sort(ahead, 0, aheadCount);
        WideNumber pivot = lost;
        for (int d = 0; d < aheadCount; d++) {
            pivot = pivot.plus(weight(ahead[d]));
        }
        for (int d = 0; d < aheadCount; d++) {
            later.add(ahead[d], weight(ahead[d]).over(pivot));
            scale[ahead[d]] = ABSENT;
        }
        later.end(i);
        scale[i] = ABSENT;
        leak[i] = lost.over(pivot);
        return pivot;
    }

    /** Nearly all the time goes here, and nearly always to the first branch. */
    private void substitute(int i, int earlier, WideNumber factor) {
        int[] columns = later.column;
        double[] mantissas = later.mantissa;
        int[] scales = later.scale;
        for (int term = later.first[earlier], end = later.first[earlier + 1]; term < end; term++) {
            int j = columns[term];
            double product = factor.mantissa() * mantissas[term];
            int productScale = factor.scale() + scales[term];
            if (productScale == scale[j]) {
                mantissa[j] += product;
            } else if (productScale < scale[j] && mantissa[j] != 0) {
                mantissa[j] += product * SMALLER[Math.min(3, scale[j] - productScale)];
            } else {
                add(i, j, WideNumber.of(product, productScale));
            }
        }
    }

    private void add(int i, int j, WideNumber amount) {
        WideNumber sum = amount;
        if (scale[j] != ABSENT) {
            sum = weight(j).plus(amount);
        } else if (j < i) {
            behind[j / 64] |= 1L << j;
            lowest = Math.min(lowest, j);
        } else if (j > i) {
            ahead[aheadCount++] = j;
        }
        mantissa[j] = sum.mantissa();
        scale[j] = sum.scale();
    }

    private WideNumber weight(int j) {
        return WideNumber.of(mantissa[j], scale[j]);
    }

    /** Sparse rows of wide numbers, written one after another. */
    private static final class Rows {
        final int[] first;
        int[] column = new int[4];
        double[] mantissa = new double[4];
        int[] scale = new int[4];
        private int count;

        Rows(int size) {
            first = new int[size + 1];
        }

        void add(int j, WideNumber weight) {
            if (count == column.length) {
                column = Arrays.copyOf(column, count + count / 2);
                mantissa = Arrays.copyOf(mantissa, column.length);
                scale = Arrays.copyOf(scale, column.length);
            }
            column[count] = j;
            mantissa[count] = weight.mantissa();
            scale[count++] = weight.scale();
        }

        void end(int row) {
            first[row + 1] = count;
        }

        WideNumber weight(int term) {
            return new WideNumber(mantissa[term], scale[term]);
        }
    }
}
