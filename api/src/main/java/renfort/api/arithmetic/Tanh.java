package renfort.api.arithmetic;

/**
 * The hyperbolic tangent as x P(x²) / Q(x²), fitted for the least relative error. The JDK's own is fifty times slower, or
 * else differs between its versions.
 */
public final class Tanh {
    /** Beyond this, a float's tangent is 1 to within rounding. */
    public static final float LIMIT = 8.5f;

    public static final float P1 = 0.1341586f;
    public static final float P2 = 0.0035370789f;
    public static final float P3 = 2.129939e-5f;
    public static final float P4 = 1.433303e-8f;
    public static final float Q1 = 0.46749187f;
    public static final float Q2 = 0.026034491f;
    public static final float Q3 = 3.353773e-4f;
    public static final float Q4 = 8.171891e-7f;

    private Tanh() {}

    public static float of(float any) {
        float x = any > LIMIT ? LIMIT : any < -LIMIT ? -LIMIT : any;
        float s = x * x;
        float p = Fused.fma(Fused.fma(Fused.fma(Fused.fma(P4, s, P3), s, P2), s, P1), s, 1);
        float q = Fused.fma(Fused.fma(Fused.fma(Fused.fma(Q4, s, Q3), s, Q2), s, Q1), s, 1);
        return x * p / q;
    }
}
