package renfort.engine.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A policy's exact value beside the optimum, each null where unknown.
 *
 * @param hopeless whether the warnings already say that success is out of reach
 */
public record Grade(
        @Nullable Double policyValue, @Nullable Double optimalValue, boolean hopeless, List<String> warnings) {
    public static final Grade NONE = new Grade(null, null, false, List.of());

    /** A {@link #gap} this small is rounding. */
    public static final double EXACT = 1e-9;

    /** A {@link #gap} this small is as good as the optimum for most purposes. */
    public static final double NEAR = 0.01;

    /** Whether the optimum is known, and the policy is not near it. */
    public boolean fallsShort() {
        return optimalValue != null && (policyValue == null || gap(policyValue, optimalValue) > NEAR);
    }

    /** How far a value is below the optimum: as a share of it, unless that is 0. */
    public static double gap(double value, double optimum) {
        return (optimum - value) / (optimum == 0 ? 1 : Math.abs(optimum));
    }
}
