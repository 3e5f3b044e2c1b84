package renfort.engine.results;

import java.util.List;

/**
 * A policy's exact scores, and what the user should know of them.
 *
 * @param hopeless whether the warnings already say that success is out of reach
 */
public record Grade(ExactScores exact, boolean hopeless, List<String> warnings) {
    public static final Grade NONE = none(List.of());

    /** A {@link #gap} this small is rounding. */
    public static final double EXACT = 1e-9;

    /** A {@link #gap} this small is as good as the optimum for most purposes. */
    public static final double NEAR = 0.01;

    /** No grade, for these reasons. */
    public static Grade none(List<String> warnings) {
        return new Grade(ExactScores.NONE, false, warnings);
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
