package renfort.api.setting;

/**
 * A number as a function of a count. Plugins pass it to their request's {@code rate}, which does the counting.
 *
 * @param every the length of a plateau
 * @param floor the lowest value; negative infinity for none
 */
public record Schedule(Shape shape, long every, double floor, Per per) {
    /** What is counted. */
    public enum Per {
        EPISODE,
        STEP,
        VISIT,
        /** Episodes or steps, whichever the budget is in. The engine settles it before training. */
        BUDGET
    }

    /** The value at {@code k}, counted from 0. No shape calls {@code pow}, which is slow and allocates. */
    public sealed interface Shape {
        double at(long k);
    }

    /** Never changes. */
    public record Constant(double value) implements Shape {
        @Override
        public double at(long k) {
            return value;
        }
    }

    /** Reaches {@code to} when the count is {@code over}. With {@code share}, that is a percentage of the budget. */
    public record Linear(double from, double to, double over, boolean share) implements Shape {
        @Override
        public double at(long k) {
            // Without a branch: one first taken halfway through a training has the loop compiled again.
            double done = Math.min(1, k / over);
            return from * (1 - done) + to * done;
        }
    }

    /** from × ratio^k. */
    public record Geometric(double from, double ratio) implements Shape {
        @Override
        public double at(long k) {
            double value = from;
            double square = ratio;
            for (long bits = k; bits > 0; bits >>= 1, square *= square) {
                if ((bits & 1) != 0) {
                    value *= square;
                }
            }
            return value;
        }
    }

    /** from / (k + 1)^power. */
    public record Harmonic(double from, double power) implements Shape {
        @Override
        public double at(long k) {
            double n = k + 1.0;
            if (power == 0.5) {
                return from / Math.sqrt(n);
            } else if (power == 1) {
                return from / n;
            }
            return from / (power == 0.25 ? Math.sqrt(Math.sqrt(n)) : StrictMath.exp(power * StrictMath.log(n)));
        }
    }

    /** from / ln(k + e). */
    public record Logarithmic(double from) implements Shape {
        @Override
        public double at(long k) {
            return from / StrictMath.log(k + Math.E);
        }
    }

    public static Schedule constant(double value) {
        return new Schedule(new Constant(value), 1, Double.NEGATIVE_INFINITY, Per.EPISODE);
    }

    /** The value once {@code count} episodes, steps or visits have gone by. */
    public double at(long count) {
        long k = every == 1 ? count : count / every;
        // Plateaus turn a line into stairs without making it longer.
        double value = shape.at(shape instanceof Linear ? k * every : k);
        return value < floor ? floor : value;
    }
}
