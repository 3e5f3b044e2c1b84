package renfort.engine.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A policy's exact value beside the optimum, each null where unknown.
 *
 * @param exactReturn the mean undiscounted return of a greedy episode, within the time limit
 * @param details null if the time limit played no part in the grading
 * @param hopeless whether the warnings already say that success is out of reach
 */
public record Grade(
        @Nullable Double policyValue,
        @Nullable Double optimalValue,
        @Nullable Double exactReturn,
        @Nullable GradeDetails details,
        boolean hopeless,
        List<String> warnings) {
    public static final Grade NONE = none(List.of());

    /** A {@link #gap} this small is rounding. */
    public static final double EXACT = 1e-9;

    /** A {@link #gap} this small is as good as the optimum for most purposes. */
    public static final double NEAR = 0.01;

    /** No grade, for these reasons. */
    public static Grade none(List<String> warnings) {
        return new Grade(null, null, null, null, false, warnings);
    }

    /** Whether the optimum is known, and the policy is not near it. */
    public boolean fallsShort() {
        return optimalValue != null && (policyValue == null || gap(policyValue, optimalValue) > NEAR);
    }

    /** Whether two numbers differ by rounding alone. */
    public static boolean isSame(double one, double other) {
        return Double.isFinite(one - other)
                && Math.abs(one - other) <= EXACT * Math.max(Math.abs(one), Math.abs(other));
    }

    /** How far a value is below the optimum: as a share of it, unless that is 0. */
    public static double gap(double value, double optimum) {
        return (optimum - value) / (optimum == 0 ? 1 : Math.abs(optimum));
    }
}
