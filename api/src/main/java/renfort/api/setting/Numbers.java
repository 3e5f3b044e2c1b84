package renfort.api.setting;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import renfort.api.InputException;

/** Numbers as users type and read them, whatever the locale. */
public final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?");
    private static final Pattern WITH_COMMA = Pattern.compile("[+-]?\\d*+,[\\d,]++");
    private static final int LONGEST = 400;

    private Numbers() {}

    /** Reads {@code 0.5}, {@code 1e-3} or {@code 2/3}. */
    public static double parse(String text) {
        String[] parts = text.split("/", 2);
        double value = decimal(parts[0], text).doubleValue();
        if (parts.length == 2) {
            value /= decimal(parts[1], text).doubleValue();
        }
        if (!Double.isFinite(value)) {
            throw new InputException("'" + text + "' is not a finite number");
        }
        return value;
    }

    /** Reads {@code 5000000}, {@code 5_000_000} or {@code 5e6}. */
    public static long parseWhole(String text, long min, long max) {
        if (text.contains(",")) {
            throw new InputException("'" + text + "' has a comma: write a whole number, as in 10000 or 10_000");
        }
        BigDecimal value = decimal(text, text);
        if (value.stripTrailingZeros().scale() > 0) {
            throw new InputException("'" + text + "' is not a whole number");
        }
        if (value.compareTo(BigDecimal.valueOf(min)) < 0 || value.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw new InputException(text + " is out of range: give a whole number from " + min + " to " + max);
        }
        return value.longValue();
    }

    /** Writes a finite number so that it reads back exactly. */
    public static String format(double value) {
        return plain(BigDecimal.valueOf(value));
    }

    /** Writes a number for people: so many significant digits, but every digit before the point. */
    public static String round(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        var exact = new BigDecimal(value);
        int whole = Math.abs(value) < 1e15 ? exact.precision() - exact.scale() : 0;
        return plain(exact.round(new MathContext(Math.max(digits, whole))));
    }

    private static String plain(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.scale() < 0 && stripped.scale() > -16
                ? stripped.toPlainString()
                : stripped.toString().replace('E', 'e');
    }

    private static BigDecimal decimal(String part, String text) {
        String digits = part.strip().replace("_", "").replace('\u2212', '-');
        if (WITH_COMMA.matcher(digits).matches()) {
            throw new InputException(
                    "'" + text + "' has a comma: write decimals with a point, as in " + text.replace(',', '.'));
        }
        if (digits.length() > LONGEST || !DECIMAL.matcher(digits).matches()) {
            throw new InputException("'" + text + "' is not a number");
        }
        return new BigDecimal(digits);
    }
}
