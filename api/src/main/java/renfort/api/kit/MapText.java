package renfort.api.kit;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Input;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.PrintedArray;

/**
 * A map's file, cut into rows and cells. A cell is a character, or a number where separators stand between all cells.
 *
 * @param cell finds each cell of a row
 */
record MapText(List<Row> rows, Pattern cell, boolean numbers) {
    private static final String SEPARATORS = " \t,;|\u00a0";
    private static final String QUOTES = "\"'";
    private static final Pattern GAP = Pattern.compile("  |[\\t,;|] ?[\\t,;|]");
    private static final Pattern EMPTY_CELL = Pattern.compile("[\\t,;|] *+[\\t,;|]");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d?)(\\.\\d*+)?(e[+-]\\d++)?");
    // It may follow an emoji, to ask for its colours.
    private static final int COLOURED = 0xfe0f;

    /** A line of the file, whose cells lie between two of its indices. */
    record Row(int number, String text, int from, int to) {
        String body() {
            return text.substring(from, to);
        }

        Stream<String> found(Pattern pattern) {
            return pattern.matcher(body()).results().map(MatchResult::group);
        }
    }

    /** @param own the characters that are cells in this map, even if they could be separators or brackets */
    static MapText read(Input.Text source, String own) {
        String separators = without(SEPARATORS, own);
        String quotes = without(QUOTES, own);
        List<Row> rows = new ArrayList<>();
        Optional<List<Table.Line>> printed = own.matches(".*[\\[{].*") ? Optional.empty() : PrintedArray.read(source);
        if (printed.isPresent()) {
            printed.get().forEach(line -> unpack(line, rows));
        } else {
            int number = 0;
            Optional<String> between = own.contains(" ") ? between(source, separators) : Optional.empty();
            for (String text : source.lines()) {
                String line = between.map(separator -> filled(text, separator)).orElse(text);
                rows.add(trimmed(++number, line, separators + quotes));
            }
        }
        // Where a space is a cell, an editor may have trimmed a whole row away.
        IntSummaryStatistics filled = rows.stream()
                .filter(row -> row.to > row.from)
                .mapToInt(Row::number)
                .summaryStatistics();
        rows.removeIf(row -> row.to == row.from
                && !(own.contains(" ") && row.number > filled.getMin() && row.number < filled.getMax()));
        String unseparated = "[^\\Q" + separators + quotes + "\\E]";
        Pattern word = Pattern.compile(unseparated + "++");
        if (rows.stream().allMatch(row -> isNumbers(row, word))) {
            List<String> top =
                    rows.isEmpty() ? List.of() : rows.get(0).found(word).toList();
            if (top.size() > 2 && top.get(0).equals("0") && Cells.counts(top)) {
                throw source.error(
                        rows.get(0).number(),
                        "this row counts the columns, as a header of pandas does. Save the map with header=False; or, if"
                                + " these are cells, without separators");
            }
            return new MapText(rows, word, true);
        }
        boolean separated =
                (!own.contains(" ") && rows.stream().allMatch(row -> row.body().matches("\\S(  \\S){0,9999}+")))
                        || rows.stream().allMatch(row -> isSeparated(without(row.body(), quotes), separators));
        String character = separated ? unseparated : "[^\\Q\n" + quotes + "\\E]";
        return new MapText(rows, Pattern.compile(character + Character.toString(COLOURED) + "?+"), false);
    }

    /** Hands over each cell of a row, with its column in the file, counted from 1. */
    void cells(Row row, ObjIntConsumer<String> taker) {
        Matcher found = cell.matcher(row.text).region(row.from, row.to);
        while (found.find()) {
            taker.accept(found.group(), found.start() + 1);
        }
    }

    /** Whether a row starts where the first does. Numbers are padded to their width, so they need not. */
    boolean isAligned(Row row) {
        return numbers || margin(row) == margin(rows.get(0));
    }

    private static long margin(Row row) {
        return row.text
                .chars()
                .takeWhile(symbol -> SEPARATORS.indexOf(symbol) >= 0)
                .limit(row.from)
                .count();
    }

    /** What a spreadsheet put between the cells of every row. */
    private static Optional<String> between(Input.Text source, String separators) {
        return separators
                .chars()
                .mapToObj(Character::toString)
                .filter(separator ->
                        source.lines().stream().allMatch(line -> line.isEmpty() || line.contains(separator)))
                .findFirst();
    }

    /** A spreadsheet's row as characters, with a space for each empty cell. */
    private static String filled(String line, String separator) {
        return line.isEmpty()
                ? line
                : Stream.of(line.split(Pattern.quote(separator), -1))
                        .map(cell -> cell.isBlank() ? " " : cell.strip())
                        .collect(Collectors.joining());
    }

    /** A printed row lists either cells, or whole rows as strings. */
    private static void unpack(Table.Line line, List<Row> rows) {
        boolean strings = line.cells().stream().allMatch(cell -> cell.codePointCount(0, cell.length()) > 1)
                && !line.cells().stream().allMatch(NUMBER.asMatchPredicate());
        for (String text : strings ? line.cells() : List.of(String.join(",", line.cells()))) {
            rows.add(new Row(line.number(), text, 0, text.length()));
        }
    }

    private static Row trimmed(int number, String text, String margins) {
        int to = text.length();
        while (to > 0 && margins.indexOf(text.charAt(to - 1)) >= 0) {
            to--;
        }
        int from = 0;
        while (from < to && margins.indexOf(text.charAt(from)) >= 0) {
            from++;
        }
        // With spaces as cells, those before a quote are still a margin.
        boolean quoted = text.strip().startsWith("\"") || text.strip().startsWith("'");
        return new Row(number, text, quoted && to > 0 ? Math.max(from, text.indexOf(text.strip())) : from, to);
    }

    /** Numbers may be aligned by several spaces, and be as long as -1 or 1.0. */
    private static boolean isNumbers(Row row, Pattern word) {
        return row.found(word).limit(2).count() == 2
                && !EMPTY_CELL.matcher(row.body()).find()
                && row.found(word).allMatch(NUMBER.asMatchPredicate());
    }

    /** "S . G" is. "#   #" and "S,,G" have empty cells instead, which their author took for floor. */
    private static boolean isSeparated(String row, String separators) {
        int[] symbols = row.codePoints().filter(symbol -> symbol != COLOURED).toArray();
        return (!separators.contains(" ") || !GAP.matcher(row).find())
                && !EMPTY_CELL
                        .matcher(row.replace(' ', separators.contains(" ") ? ' ' : '.'))
                        .find()
                && IntStream.range(1, symbols.length)
                        .allMatch(i -> separators.indexOf(symbols[i]) >= 0 || separators.indexOf(symbols[i - 1]) >= 0);
    }

    private static String without(String text, String characters) {
        return text.codePoints()
                .filter(symbol -> characters.indexOf(symbol) < 0)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
