package renfort.jlink.engine;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Exact arithmetic, and the textbook's way with small chains, as a truth that shares no code with Renfort. */
record Fraction(BigInteger top, BigInteger bottom) {
    static final Fraction ZERO = of(0, 1);
    static final Fraction ONE = of(1, 1);

    Fraction {
        BigInteger common = top.gcd(bottom).multiply(BigInteger.valueOf(bottom.signum()));
        top = top.divide(common);
        bottom = bottom.divide(common);
    }

    static Fraction of(long top, long bottom) {
        return new Fraction(BigInteger.valueOf(top), BigInteger.valueOf(bottom));
    }

    static Fraction exactly(double value) {
        var decimal = new BigDecimal(value);
        return new Fraction(decimal.unscaledValue(), BigInteger.TEN.pow(decimal.scale()));
    }

    Fraction plus(Fraction other) {
        return new Fraction(top.multiply(other.bottom).add(other.top.multiply(bottom)), bottom.multiply(other.bottom));
    }

    Fraction minus(Fraction other) {
        return plus(new Fraction(other.top.negate(), other.bottom));
    }

    Fraction times(Fraction other) {
        return new Fraction(top.multiply(other.top), bottom.multiply(other.bottom));
    }

    Fraction over(Fraction other) {
        return new Fraction(top.multiply(other.bottom), bottom.multiply(other.top));
    }

    int sign() {
        return top.signum();
    }

    double value() {
        return new BigDecimal(top)
                .divide(new BigDecimal(bottom), MathContext.DECIMAL128)
                .doubleValue();
    }

    static Fraction sum(int count, IntFunction<Fraction> term) {
        return IntStream.range(0, count).mapToObj(term).reduce(ZERO, Fraction::plus);
    }

    /** Solves x = b + W x by Gauss and Jordan's method. */
    static Fraction[] solve(int size, IntFunction<Fraction> b, BiFunction<Integer, Integer, Fraction> w) {
        var rows = new Fraction[size][size + 1];
        for (int i = 0; i < size; i++) {
            int row = i;
            Arrays.setAll(rows[i], j -> j == size ? b.apply(row) : (j == row ? ONE : ZERO).minus(w.apply(row, j)));
        }
        for (int k = 0; k < size; k++) {
            Fraction[] pivot = rows[k];
            Fraction divisor = pivot[k];
            Arrays.setAll(pivot, j -> pivot[j].over(divisor));
            for (Fraction[] row : rows) {
                Fraction factor = row[k];
                if (row != pivot && factor.sign() != 0) {
                    Arrays.setAll(row, j -> row[j].minus(factor.times(pivot[j])));
                }
            }
        }
        return Arrays.stream(rows).map(row -> row[size]).toArray(Fraction[]::new);
    }

    /** The stationary law of the closed class of a state. */
    static Fraction[] stationary(Fraction[][] chances, int anchor) {
        boolean[] member = leads(chances)[anchor];
        Fraction[] visits = solve(
                chances.length,
                i -> i == anchor ? ONE : ZERO,
                (i, j) -> i == anchor || !member[j] ? ZERO : chances[j][i]);
        Fraction total = sum(visits.length, i -> visits[i]);
        return Arrays.stream(visits).map(count -> count.over(total)).toArray(Fraction[]::new);
    }

    static boolean[][] leads(Fraction[][] chances) {
        return leads(chances.length, (i, j) -> chances[i][j].sign() > 0);
    }

    /** Which states lead to which, in any number of steps or none. */
    static boolean[][] leads(int size, BiPredicate<Integer, Integer> edge) {
        boolean[][] leads = new boolean[size][size];
        for (int k = -1; k < size; k++) {
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) {
                    leads[i][j] |= k < 0 ? i == j || edge.test(i, j) : leads[i][k] && leads[k][j];
                }
            }
        }
        return leads;
    }

    static boolean isRecurrent(boolean[][] leads, int state) {
        return IntStream.range(0, leads.length).allMatch(other -> !leads[state][other] || leads[other][state]);
    }
}
