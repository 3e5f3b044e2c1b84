package renfort.api.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import renfort.api.Rng;

class ArithmeticTest {
    private static void assertSameAsTheJdk(float a, float b, float c) {
        if (Float.compare(Fused.throughDoubles(a, b, c), Math.fma(a, b, c)) != 0) {
            throw new AssertionError(a + " * " + b + " + " + c);
        }
    }

    @Test
    void theFmaThroughDoublesIsRoundedOnce() {
        var random = new Rng(0);
        int spoiled = 0;
        for (int trial = 0; trial < 300_000; trial++) {
            assertSameAsTheJdk(
                    Float.intBitsToFloat((int) random.nextLong()),
                    Float.intBitsToFloat((int) random.nextLong()),
                    Float.intBitsToFloat((int) random.nextLong()));
            // (1 + e)(1 - e) is a hair under 1, so these sums lie a hair off halfway between two floats, subnormal ones
            // too.
            float e = Math.scalb((float) random.nextInt(100), -23);
            float c = Float.intBitsToFloat(random.nextInt(0x7f000000)) * (random.chance(0.5) ? 1 : -1);
            int half = Math.max(Math.getExponent(c), Float.MIN_EXPONENT) - 24;
            float a = Math.scalb(1 + e, half / 2);
            float b = Math.scalb(1 - e, half - half / 2);
            assertSameAsTheJdk(a, b, c);
            spoiled += (float) ((double) a * b + c) != Math.fma(a, b, c) ? 1 : 0;
        }
        assertThat(spoiled).as("cases that rounding twice gets wrong").isGreaterThan(1000);
    }

    @Test
    void theTangentIsWithinAFewUnitsOfTheLastPlace() {
        double worst = 0;
        for (float x = 1e-20f; x < 1e6f; x *= 1.0005f) {
            worst = Math.max(worst, Math.abs(Tanh.of(x) / StrictMath.tanh(x) - 1));
            assertThat(Tanh.of(-x) == -Tanh.of(x)).isTrue();
        }
        assertThat(worst).isLessThan(4e-7);
        assertThat(Tanh.of(Float.NaN)).isNaN();
    }
}
