package renfort.engine.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renfort.api.setting.Input;
import renfort.api.setting.Table;

/** The one reader of users' tables: cells between tabs, semicolons, commas or spaces. */
public final class Tables {
    private static final int SAMPLED_LINES = 200;
    private static final Pattern MARGINS = Pattern.compile("^[\\h\\s]+|[\\h\\s]+$");
    private static final Pattern SPACED_DECIMALS = Pattern.compile("\\d,\\d++%? +[+-]?\\d++,\\d");
    private static final Pattern DECIMAL =
            Pattern.compile("[+\\-−]?(?![1-9]\\d{0,2}[.,]\\d{3}$)\\d*+([.,])\\d++.{0,6}");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"|[^ \\t]++");

    private Tables() {}

    public static Table read(Path file) {
        return of(TextFiles.read(file, file.toString()));
    }

    public static Table of(Input.Text text) {
        char separator = separator(text);
        List<Table.Line> lines = separator == ' ' ? splitAtSpaces(text) : split(text, separator);
        if (lines.isEmpty()) {
            throw text.error("the table is empty");
        }
        int margin = lines.stream()
                .mapToInt(line ->
                        (int) line.cells().stream().takeWhile(String::isEmpty).count())
                .min()
                .orElseThrow();
        if (margin > 0) {
            lines.replaceAll(line -> new Table.Line(
                    line.number(), line.cells().subList(margin, line.cells().size())));
        }
        Table.Marks marks = lines.stream()
                .flatMap(line -> line.cells().stream())
                .filter(cell -> cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0)
                .map(DECIMAL::matcher)
                .filter(Matcher::matches)
                .map(found -> found.group(1).equals(",") ? Table.Marks.COMMA : Table.Marks.POINT)
                .findFirst()
                .orElse(separator == ';' && text.content().contains(",") ? Table.Marks.COMMA : Table.Marks.UNKNOWN);
        return new Table(text.name(), text.content(), lines, marks);
    }

    /** The first of tab, semicolon and comma that half of the rows have, since a title may hold any of them. */
    private static char separator(Input.Text text) {
        List<String> rows = text.content()
                .lines()
                .filter(line -> !line.isBlank())
                .limit(SAMPLED_LINES)
                .map(line -> line.replaceAll("\"[^\"]*+\"", "x").stripTrailing())
                .toList();
        for (char candidate : new char[] {'\t', ';', ','}) {
            if (2
                            * rows.stream()
                                    .filter(row -> row.strip().indexOf(candidate) >= 0)
                                    .count()
                    >= Math.max(1, rows.size())) {
                // "0,5 0,5" is two numbers, and so is "A 0,5".
                boolean decimals = candidate == ','
                        && (rows.stream()
                                        .anyMatch(row ->
                                                SPACED_DECIMALS.matcher(row).find() && !row.contains(", "))
                                || rows.stream()
                                        .allMatch(row -> row.strip().contains(" ") && !row.matches(".*(\\D,|,\\D).*")));
                return decimals ? ' ' : candidate;
            }
        }
        return ' ';
    }

    private static List<Table.Line> split(Input.Text text, char separator) {
        List<Table.Line> lines = new ArrayList<>();
        // States and numbers come back again and again, and one copy of each is enough.
        Map<String, String> seen = new HashMap<>();
        var dialect = CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true);
        try (CsvReader<CsvRecord> csv = Csv.open(dialect, new StringReader(text.content()))) {
            for (CsvRecord record : csv) {
                add(
                        lines,
                        (int) record.getStartingLineNumber(),
                        record.getFields().stream()
                                .map(cell -> seen.computeIfAbsent(cell, Tables::stripped))
                                .toList());
            }
        } catch (CsvParseException | IOException e) {
            throw text.error(lines.isEmpty() ? 1 : lines.get(lines.size() - 1).number() + 1, "a quote is misplaced");
        }
        return lines;
    }

    private static List<Table.Line> splitAtSpaces(Input.Text text) {
        List<Table.Line> lines = new ArrayList<>();
        int number = 0;
        for (String line : text.lines()) {
            add(
                    lines,
                    ++number,
                    WORD.matcher(line)
                            .results()
                            .map(word -> stripped(word.group(word.group(1) == null ? 0 : 1)))
                            .toList());
        }
        return lines;
    }

    private static String stripped(String cell) {
        return Normalizer.normalize(MARGINS.matcher(cell).replaceAll(""), Normalizer.Form.NFC);
    }

    private static void add(List<Table.Line> lines, int number, List<String> cells) {
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isEmpty()) {
            end--;
        }
        if (end > 0 && !(lines.isEmpty() && cells.get(0).matches("sep=.?"))) {
            lines.add(new Table.Line(number, List.copyOf(cells.subList(0, end))));
        }
    }
}
