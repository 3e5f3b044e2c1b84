package renfort.api.arithmetic;

/** The numbers of one step of Adam. They are set again at each step, so that a step allocates nothing. */
public final class AdamStep {
    public static final float MEAN_DECAY = 0.9f;
    public static final float SQUARE_DECAY = 0.999f;

    /** Added to both moments, so that those of an idle weight never become subnormal, which is many times slower. */
    public static final float FLOOR = 1e-30f;

    /** Multiplies the gradient, to clip it. */
    public float scale;

    /** The step size and ε, with the corrections of both moments' bias folded in. */
    public float size;

    public float epsilon;
}
