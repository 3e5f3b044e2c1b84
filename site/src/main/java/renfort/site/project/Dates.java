package renfort.site.project;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.setting.Table;

/** Reads dates as people write them in English or French. It never guesses which number is the month. */
public final class Dates {
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})(?!\\d)(.*)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})(?!\\d)(.*)");
    private static final Pattern DAY_MONTH = Pattern.compile(
            "(?<day>\\d{1,2})(?:er|st|nd|rd|th)? (?<month>[a-z]{3,})\\.?,? (?<year>\\d{4})(?!\\d)(?<rest>.*)");
    private static final Pattern MONTH_DAY = Pattern.compile(
            "(?<month>[a-z]{3,})\\.? (?<day>\\d{1,2})(?:st|nd|rd|th)?,? (?<year>\\d{4})(?!\\d)(?<rest>.*)");
    private static final Pattern HOUR = Pattern.compile("t?([01]?\\d|2[0-3])[:h](\\d\\d[\\d:.]*)?(z|[+-][\\d:]+)?");
    private static final Pattern MORNING = Pattern.compile("([\\d:]+ ?)?am|morning|matin");
    private static final Pattern AFTERNOON =
            Pattern.compile("([\\d:]+ ?)?pm|afternoon|evening|apres[- ]midi|aprem|soir");
    private static final List<String> MONTHS = List.of(
            "january janvier",
            "february fevrier",
            "march mars",
            "april avril",
            "may mai",
            "june juin",
            "july juillet",
            "august aout",
            "september septembre",
            "october octobre",
            "november novembre",
            "december decembre");

    private Dates() {}

    /** A day without a half stands for its afternoon or its morning, as asked. */
    public static HalfDay read(String text, boolean afternoon) {
        String plain = Table.folded(text).replaceAll("[\\h\\s]+", " ").strip();
        Matcher found = YEAR_FIRST.matcher(plain);
        if (found.matches()) {
            return of(text, number(found, 1), number(found, 2), number(found, 3), found.group(4), afternoon);
        }
        found = YEAR_LAST.matcher(plain);
        if (found.matches()) {
            int first = number(found, 1);
            int second = number(found, 2);
            if (first != second && Math.max(first, second) <= 12) {
                throw new InputException(String.format(
                        Locale.ROOT,
                        "'%s' could have its day or its month first; write %s-%02d-%02d or %2$s-%4$02d-%3$02d, with the year, the month, then the day",
                        text,
                        found.group(3),
                        second,
                        first));
            }
            int month = Math.min(first, second);
            return of(text, number(found, 3), month, Math.max(first, second), found.group(4), afternoon);
        }
        for (Pattern worded : List.of(DAY_MONTH, MONTH_DAY)) {
            found = worded.matcher(plain);
            if (found.matches()) {
                String word = found.group("month");
                int[] months = IntStream.range(0, 12)
                        .filter(month -> (" " + MONTHS.get(month)).contains(" " + word))
                        .toArray();
                return of(
                        text,
                        Integer.parseInt(found.group("year")),
                        months.length == 1 ? months[0] + 1 : 0,
                        Integer.parseInt(found.group("day")),
                        found.group("rest"),
                        afternoon);
            }
        }
        throw notADate(text);
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(found.group(group));
    }

    private static HalfDay of(String text, int year, int month, int day, String rest, boolean afternoon) {
        if (year < 1990 || year > 2100) {
            throw new InputException("'" + text + "' is not from 1990 to 2100");
        }
        String half = rest.replaceFirst("^,", "").strip();
        Matcher hour = HOUR.matcher(half);
        if (!half.isEmpty()
                && !hour.matches()
                && !MORNING.matcher(half).matches()
                && !AFTERNOON.matcher(half).matches()) {
            throw notADate(text);
        }
        try {
            boolean late = hour.matches()
                    ? number(hour, 1) >= 12
                    : AFTERNOON.matcher(half).matches();
            return HalfDay.of(LocalDate.of(year, month, day), half.isEmpty() ? afternoon : late);
        } catch (DateTimeException e) {
            throw new InputException("'" + text + "' is no day of the calendar", e);
        }
    }

    private static InputException notADate(String text) {
        return new InputException(
                "'" + text + "' is not a date; write 2022-06-20, or for half a day 2022-06-20 am or 2022-06-20 pm");
    }
}
