package renfort.shell.console;

import java.util.List;
import java.util.Locale;
import renfort.api.setting.Numbers;
import renfort.engine.statistics.Interval;

/** Numbers as people like to read them. */
public final class NumberText {
    private NumberText() {}

    /** As in "1 seed" or "10,000 steps". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** As in "950", "12.5k" or "48.2M". */
    public static String compact(double count) {
        int thousands = count < 1e3 ? 0 : count < 1e6 ? 1 : count < 1e9 ? 2 : 3;
        double[] units = {1, 1e3, 1e6, 1e9};
        return Numbers.round(count / units[thousands], 3)
                + List.of("", "k", "M", "G").get(thousands);
    }

    public static String value(double value) {
        return Double.isNaN(value) ? "none" : Numbers.round(value, 4);
    }

    /** As in "-13.2 to -12.8"; empty for too few seeds. */
    public static String range(Interval interval) {
        return Double.isNaN(interval.low()) ? "" : value(interval.low()) + " to " + value(interval.high());
    }

    /** Never rounds a share up to all of them. */
    public static String percent(double share) {
        String text = Numbers.round(100 * share, 3);
        return (text.equals("100") && share < 1 ? "99.9" : text) + "%";
    }

    public static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole < 60) {
            return Numbers.round(seconds, 2) + " s";
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole / 60 % 60 + " min";
    }
}
