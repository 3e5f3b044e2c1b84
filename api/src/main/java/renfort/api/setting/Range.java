package renfort.api.setting;

import renfort.api.InputException;

/** The finite numbers from {@code min} to {@code max}, both included. */
public record Range(double min, double max) {
    public static final Range ANY = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Range UNIT = new Range(0, 1);
    public static final Range NOT_NEGATIVE = new Range(0, Double.POSITIVE_INFINITY);

    double check(double value) {
        if (value < min || value > max) {
            throw new InputException(Numbers.format(value) + " is out of range: give " + description());
        }
        return value;
    }

    String description() {
        if (Double.isInfinite(max)) {
            return Double.isInfinite(min) ? "a number" : "a number of " + Numbers.format(min) + " or more";
        }
        return Double.isInfinite(min)
                ? "a number up to " + Numbers.format(max)
                : "a number from " + Numbers.format(min) + " to " + Numbers.format(max);
    }
}
