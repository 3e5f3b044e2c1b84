package renfort.engine.importing;

import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import renfort.api.Factor;
import renfort.api.kit.PlainText;
import renfort.api.setting.Spelling;
import renfort.api.setting.Table;
import renfort.api.table.Cells;

/** Finds the values of one factor: by their names, or by their positions where a column holds other numbers. */
final class FactorFinder {
    private static final Pattern WORDS = Pattern.compile("[a-z][a-z _-]*+");
    /** The apostrophes that keep a spreadsheet from taking a name, or what follows a semicolon in it, for a formula. */
    private static final Pattern FORMULA_GUARD = Pattern.compile("^'|(?<=;)'(?=[\\s\"]*+[=+@-])");

    private static final int SHARED = -1;
    private static final int MOST_SUGGESTED = 10_000;

    private final Factor factor;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> alike = new HashMap<>();

    FactorFinder(Factor factor) {
        this.factor = factor;
        for (int value = 0; value < factor.labels().size(); value++) {
            exact.put(factor.label(value), value);
            alike.merge(loosely(factor.label(value)), value, (one, other) -> SHARED);
        }
    }

    Factor factor() {
        return factor;
    }

    /** The value that has this name, or -1. */
    int named(String text) {
        if (factor.labels().isEmpty()) {
            int number = Cells.whole(text).orElse(-1);
            return number < factor.size() ? number : -1;
        }
        Integer value = exact.get(text);
        if (value == null && text.contains("'")) {
            value = exact.get(FORMULA_GUARD.matcher(text).replaceAll(""));
        }
        return value != null ? value : alike.getOrDefault(loosely(text), -1);
    }

    int[] named(List<Mention> column) {
        return column.stream().mapToInt(mention -> named(mention.text())).toArray();
    }

    /** How many different values were found, where -1 stands for none. */
    static long different(int[] values) {
        return IntStream.of(values).filter(value -> value >= 0).distinct().count();
    }

    boolean namesAll(List<Mention> column) {
        return column.stream().allMatch(mention -> named(mention.text()) >= 0);
    }

    /** Whether the numbers of a column can only be positions counted from 1. */
    boolean countsFromOne(List<Mention> column) {
        IntSummaryStatistics numbers =
                column.stream().mapToInt(mention -> number(mention.text())).summaryStatistics();
        return numbers.getMin() >= 1 && numbers.getMax() == factor.size();
    }

    /** Whether numbers name its values, in another order than its own. A position is then one of two things. */
    boolean isShuffled() {
        int[] numbers = factor.labels().stream()
                .flatMapToInt(label -> Cells.whole(label).stream())
                .toArray();
        return 2 * numbers.length > factor.size()
                && IntStream.range(1, numbers.length).anyMatch(i -> numbers[i] < numbers[i - 1]);
    }

    /** Its values, with those that numbers name in rising order before the others. */
    int[] byNumber() {
        return IntStream.range(0, factor.size())
                .boxed()
                .sorted(Comparator.comparing(
                        value -> Cells.whole(factor.label(value)).orElse(Integer.MAX_VALUE)))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The positions that a column gives. */
    int[] positions(Table table, List<Mention> column, int first, String advice) {
        for (Mention mention : column) {
            if (Cells.isGap(mention.text())) {
                throw mention.error(table, "there is a gap where the " + factor.name() + " should be");
            } else if (number(mention.text()) < 0 && named(mention.text()) < 0) {
                throw unknown(table, mention);
            }
        }
        boolean someNamed = column.stream().anyMatch(mention -> number(mention.text()) < 0);
        for (Mention mention : column) {
            int position = number(mention.text()) - first;
            if (someNamed && named(mention.text()) < 0) {
                throw unknown(table, mention);
            } else if (!someNamed && (position < 0 || position >= factor.size())) {
                throw mention.error(
                        table,
                        factor.name() + " is " + mention.text() + ", "
                                + (factor.labels().isEmpty() ? "not" : "neither a name nor") + " a whole number from "
                                + first + " to " + (first + factor.size() - 1) + advice);
            }
        }
        return someNamed
                ? named(column)
                : column.stream()
                        .mapToInt(mention -> number(mention.text()) - first)
                        .toArray();
    }

    private RuntimeException unknown(Table table, Mention mention) {
        List<String> known = factor.labels().stream().limit(MOST_SUGGESTED).toList();
        String cause = known.isEmpty()
                ? factor.name() + " is '" + mention.text() + "', not a whole number from 0 to " + (factor.size() - 1)
                : Spelling.unknown(factor.name(), mention.text(), known).getMessage();
        return mention.error(table, String.valueOf(cause));
    }

    /** Python prints the two values of a flag as words. */
    private int number(String text) {
        int truth = factor.size() == 2 ? List.of("false", "true").indexOf(Table.folded(text)) : -1;
        return truth >= 0 ? truth : Cells.whole(text).orElse(-1);
    }

    private static String loosely(String name) {
        String folded = Table.folded(Cells.key(PlainText.of(name).strip()));
        return WORDS.matcher(folded).matches() ? Table.plain(folded) : folded;
    }
}
