package renfort.api.arithmetic;

/** The fused multiply-add. Without the processor's instruction, the JDK's own takes microseconds. */
public final class Fused {
    static final boolean IN_HARDWARE = Processor.Options.is("UseFMA", "true");

    private Fused() {}

    /** a b + c, rounded once. */
    public static float fma(float a, float b, float c) {
        return IN_HARDWARE ? Math.fma(a, b, c) : throughDoubles(a, b, c);
    }

    /** The product is exact. A sum that is not is rounded to odd, which a second rounding cannot spoil. */
    static float throughDoubles(float a, float b, float c) {
        double product = (double) a * b;
        double sum = product + c;
        double kept = sum - product;
        double lost = (product - (sum - kept)) + (c - kept);
        long bits = Double.doubleToRawLongBits(sum);
        // Only a sum whose low bits are all 0 can lie halfway between two floats.
        if ((bits & 0xfffffff) == 0 && Math.abs(lost) > 0) {
            return (float) Double.longBitsToDouble((lost > 0) == (sum > 0) ? bits + 1 : bits - 1);
        }
        return (float) sum;
    }
}
