package renfort.engine.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.StringReader;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import renfort.api.setting.Input;
import renfort.api.setting.Table;

/** Splits lines into cells, at tabs, semicolons, commas, bars or spaces. A tuple stays one cell. */
final class CellSplitter {
    private static final int SAMPLED_LINES = 200;
    private static final int MOST_SHARED = 1 << 17;
    private static final int LONGEST_SHARED = 16;
    private static final int LONGEST_TUPLE = 64;
    private static final Pattern MARGINS = Pattern.compile("^[\\h\\s]++|(?<![\\h\\s])[\\h\\s]++$");
    private static final Pattern WIDE_NUMBER = Pattern.compile("[－０-９．]++");
    private static final Pattern ENCLOSED = Pattern.compile("\"[^\"]*+\"|[(\\[][^()\\[\\]]++[)\\]]");
    private static final Pattern SPACED_DECIMALS = Pattern.compile("\\d,\\d++%? +[+-]?\\d++,\\d");
    private static final Pattern COMMA_HEADER = Pattern.compile("\\p{L}[^,;|\\s]*+(?:,[^,;|\\s]++)++");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"|[^ \\t]++");
    private static final Pattern DIMENSIONS = Pattern.compile("\\d++( [x×]? ?\\d++){1,4}");
    private static final Pattern R_INDEX = Pattern.compile("\\[(\\d++),]|\\[,(\\d++)]");
    private static final Pattern R_VECTOR = Pattern.compile("\\[\\d++]");

    private final List<Table.Line> lines = new ArrayList<>();
    // States and numbers come back again and again, and one copy of each is enough.
    private final Map<String, String> shared = new HashMap<>();
    private final char separator;

    private CellSplitter(char separator) {
        this.separator = separator;
    }

    /** The first of tab, semicolon, comma and bar that half of the rows have, since a title may hold any of them. */
    static char separator(Input.Text text) {
        List<String> rows = text.content()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .limit(SAMPLED_LINES)
                .map(line -> withoutEnclosed(withoutEnclosed(line)).stripTrailing())
                .toList();
        if (isHeadedByCommas(rows)) {
            return ',';
        }
        for (char candidate : new char[] {'\t', ';', ',', '|'}) {
            long having = rows.stream()
                    .filter(row -> row.strip().indexOf(candidate) >= 0)
                    .count();
            if (2 * having >= Math.max(1, rows.size())) {
                return isWithinCells(candidate, rows) ? ' ' : candidate;
            }
        }
        return ' ';
    }

    /** Under a header such as "state,action,value", rows with just as many commas have their semicolons within cells. */
    private static boolean isHeadedByCommas(List<String> rows) {
        return !rows.isEmpty()
                && COMMA_HEADER.matcher(rows.get(0)).matches()
                && rows.stream().noneMatch(row -> row.contains("\t"))
                && rows.stream()
                                .map(row -> row.split(",", -1).length)
                                .distinct()
                                .count()
                        == 1;
    }

    /** "0,5 0,5" is two numbers, and so is "A 0,5". */
    private static boolean isWithinCells(char candidate, List<String> rows) {
        return switch (candidate) {
            case ',' ->
                rows.stream().anyMatch(row -> SPACED_DECIMALS.matcher(row).find() && !row.contains(", "))
                        || rows.stream().allMatch(row -> row.strip().contains(" ") && !row.matches(".*(\\D,|,\\D).*"));
            case '|' ->
                rows.stream().noneMatch(row -> row.matches("\\|.*|.*( \\| |\\|-?\\d++[.|]|\\|-?\\d++$).*"))
                        || rows.stream()
                                .anyMatch(row -> row.matches(".*[^| ] +[-\\d.]++(?: .*)?") && !row.contains(" |"));
            default -> false;
        };
    }

    private static String withoutEnclosed(String line) {
        return ENCLOSED.matcher(line).replaceAll("x");
    }

    static List<Table.Line> read(Input.Text text, char separator) {
        var reader = new CellSplitter(separator);
        if (separator == ' ') {
            reader.splitAtSpaces(text);
        } else {
            reader.split(text);
        }
        return reader.lines;
    }

    private void split(Input.Text text) {
        var dialect = CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true);
        try (CsvReader<CsvRecord> csv = Csv.open(dialect, new StringReader(text.content()))) {
            for (CsvRecord record : csv) {
                // Markdown rules its header off.
                if (separator != '|' || !record.getFields().stream().allMatch(cell -> cell.matches("[-:=+ ]*"))) {
                    add((int) record.getStartingLineNumber(), record.getFields());
                }
            }
        } catch (CsvParseException | IOException e) {
            throw text.error(lines.isEmpty() ? 1 : lines.get(lines.size() - 1).number() + 1, "a quote is misplaced");
        }
    }

    private void splitAtSpaces(Input.Text text) {
        List<String> vector = new ArrayList<>();
        int number = 0;
        for (String line : (Iterable<String>) text.content().lines()::iterator) {
            number++;
            List<String> words = WORD.matcher(line)
                    .results()
                    .map(word -> word.group(1) != null ? word.group(1) : plainIndex(word.group()))
                    .toList();
            // R wraps a long vector, and starts each line with the place that it has reached.
            if (words.size() > 1
                    && R_VECTOR.matcher(words.get(0)).matches()
                    && words.get(0).equals("[" + (vector.size() + 1) + "]")) {
                vector.addAll(words.subList(1, words.size()));
                continue;
            }
            add(number - 1, vector);
            vector.clear();
            // A lone pair of quotes is how pandas writes a gap in a table of one column.
            add(number, line.strip().equals("\"\"") ? List.of("NA") : words);
        }
        add(number, vector);
    }

    /** R prints {@code [2,]} beside a row and {@code [,2]} over a column, and saves them as 2 and V2. */
    private static String plainIndex(String word) {
        return word.startsWith("[") && R_INDEX.matcher(word).matches()
                ? (word.startsWith("[,") ? "V" : "") + word.replaceAll("\\D", "")
                : word;
    }

    private void add(int number, List<String> fields) {
        List<String> cells = new ArrayList<>(fields.size());
        for (int i = 0; i < fields.size(); ) {
            int end = endOfTuple(fields, i);
            cells.add(stripped(end == i + 1 ? fields.get(i) : String.join("" + separator, fields.subList(i, end))));
            i = end;
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        // A program that parts its values with tabs may still part their dimensions with a space.
        if (cells.size() == 1
                && lines.size() < 2
                && DIMENSIONS.matcher(cells.get(0)).matches()) {
            cells = List.of(cells.get(0).split("\\D++", -1));
        }
        if (!cells.isEmpty() && !(lines.isEmpty() && cells.get(0).matches("sep=.?"))) {
            lines.add(new Table.Line(number, List.copyOf(cells)));
        }
    }

    /** The index after the field that closes what this one opens. A lone or last bracket is only a character. */
    private static int endOfTuple(List<String> fields, int start) {
        int depth = depth(fields.get(start));
        if (depth <= 0
                || (fields.get(start).matches(".*[(\\[]") && !fields.get(start).equals("["))) {
            return start + 1;
        }
        for (int i = start + 1; i < Math.min(fields.size(), start + LONGEST_TUPLE); i++) {
            depth += depth(fields.get(i));
            if (depth <= 0) {
                return i + 1;
            }
        }
        return start + 1;
    }

    private static int depth(String field) {
        int depth = 0;
        for (int i = 0; i < field.length(); i++) {
            char c = field.charAt(i);
            depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        }
        return depth;
    }

    private String stripped(String field) {
        if (field.length() > LONGEST_SHARED) {
            return normalised(field);
        } else if (shared.size() == MOST_SHARED) {
            shared.clear();
        }
        return shared.computeIfAbsent(field, CellSplitter::normalised);
    }

    private static String normalised(String field) {
        for (int i = 0; i < field.length(); i++) {
            if (field.charAt(i) > 127) {
                String cell = MARGINS.matcher(field).replaceAll("");
                return Normalizer.normalize(
                        cell, WIDE_NUMBER.matcher(cell).matches() ? Normalizer.Form.NFKC : Normalizer.Form.NFC);
            }
        }
        return field.strip();
    }
}
