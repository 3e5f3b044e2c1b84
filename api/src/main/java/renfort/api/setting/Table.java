package renfort.api.setting;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;

/**
 * A table as a spreadsheet, a program or a person wrote it, without its blank rows. {@link renfort.api.table.Rows} reads it
 * by the rules of Renfort's own commands.
 *
 * @param marks what the file shows of its decimal mark
 */
public record Table(String name, String content, List<Line> lines, Marks marks) implements Input.File {
    private static final Pattern NOT_PLAIN = Pattern.compile("[^a-z0-9]");
    private static final Pattern COMMA = Pattern.compile("[+\\-−]?\\d*+,\\d++([eE][+-]?\\d++)?");
    private static final Pattern GROUPED = Pattern.compile("[+\\-−]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern NEGATED = Pattern.compile("^(?:\\((\\d[\\d.]*+)\\)|(\\d[\\d.,]*+)-)$");
    // Two marks, or one mark twice, leave no doubt.
    private static final Pattern THOUSANDS =
            Pattern.compile("[+\\-−]?[1-9]\\d{0,2}([.,])\\d{3}(?=[.,])(?:\\1\\d{3}){0,9}+(?:(?!\\1)[.,]\\d++)?");
    private static final Pattern SPACED = Pattern.compile("[+\\-−]?\\d{1,3}([\\h]\\d{3})++([.,]\\d++)?");
    private static final Pattern NUMERIC = Pattern.compile("[+\\-−]?[\\d.,][\\d.,\\h/]*+([eE][+-]?\\d++)?\\h*+%?");

    /** The decimal mark, which tells whether 1,250 or 1.250 is a thousand and more. */
    public enum Marks {
        POINT,
        COMMA,
        UNKNOWN
    }

    /** A row's cells, stripped, and its line in the file. Empty cells at its end are left out. */
    public record Line(int number, List<String> cells) {
        /** The cell in a column, counted from 0; empty past the end. */
        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }
    }

    /** The columns that a header names, and the rows under it. */
    public record Body(Map<String, Integer> columns, List<Line> lines) {
        /** A column's index, or -1. */
        public int column(String name) {
            return columns.getOrDefault(name, -1);
        }
    }

    /** A preset's table, from rows of plain comma-separated cells. */
    public static Table of(String name, String rows) {
        List<Line> lines = new ArrayList<>();
        rows.lines()
                .forEach(row -> lines.add(new Line(
                        lines.size() + 1,
                        Stream.of(row.split(",", -1)).map(String::strip).toList())));
        return new Table(name, rows, lines, Marks.POINT);
    }

    /** A header's word without case, accents, spaces or punctuation, so that "Next state" is {@code nextstate}. */
    public static String plain(String header) {
        return NOT_PLAIN
                .matcher(Normalizer.normalize(header, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT))
                .replaceAll("");
    }

    /** A name without its case and accents. Two names that differ in no more are likely a slip. */
    public static String folded(String name) {
        return name.chars().allMatch(c -> c < 128)
                ? name.toLowerCase(Locale.ROOT)
                : Normalizer.normalize(name, Normalizer.Form.NFKD)
                        .replaceAll("\\p{M}", "")
                        .toLowerCase(Locale.ROOT);
    }

    /** Whether a cell looks like a number of any spelling. */
    public static boolean isNumeric(String cell) {
        return NUMERIC.matcher(cell).matches();
    }

    /** The rows under the first header that has all of these columns, in any order, whatever stands above it. */
    public Optional<Body> under(List<String> required, List<String> optional) {
        for (int i = 0; i < Math.min(lines.size(), 50); i++) {
            List<String> words = lines.get(i).cells.stream().map(Table::plain).toList();
            if (required.stream().map(Table::plain).allMatch(words::contains)) {
                Map<String, Integer> columns = new HashMap<>();
                for (String column :
                        Stream.concat(required.stream(), optional.stream()).toList()) {
                    if (words.indexOf(plain(column)) != words.lastIndexOf(plain(column))) {
                        throw error(lines.get(i).number, "two columns are named '" + column + "'");
                    }
                    columns.put(column, words.indexOf(plain(column)));
                }
                return Optional.of(new Body(columns, rowsUnder(i)));
            }
        }
        return Optional.empty();
    }

    private List<Line> rowsUnder(int index) {
        Line header = lines.get(index);
        List<Line> rows = lines.stream()
                .skip(index + 1L)
                .filter(line -> !line.cells.equals(header.cells))
                .toList();
        for (Line row : rows) {
            if (row.cells.size() > header.cells.size()) {
                throw error(
                        row.number,
                        "this row has more cells than the header; a decimal comma needs semicolons between cells");
            }
        }
        if (rows.isEmpty()) {
            throw error(header.number, "there is no row under the header");
        }
        return rows;
    }

    /** As {@link #under}, but a missing header is refused. */
    public Body require(List<String> required, List<String> optional) {
        return under(required, optional).orElseThrow(() -> {
            Set<String> present = lines.stream()
                    .limit(50)
                    .flatMap(line -> line.cells.stream())
                    .map(Table::plain)
                    .collect(Collectors.toSet());
            String missing = required.stream()
                    .filter(column -> !present.contains(plain(column)))
                    .collect(Collectors.joining(", "));
            return error("it needs a header row with the columns " + String.join(", ", required)
                    + (missing.isEmpty() ? "" : "; not found: " + missing));
        });
    }

    /** A cell that must not be empty. */
    public String text(Line line, int column) {
        if (line.cell(column).isEmpty()) {
            throw error(line.number, column + 1, "this cell is empty");
        }
        return line.cell(column);
    }

    /** Nearly every number of a large table is digits around a point, and far quicker to read. */
    private boolean isPlain(String cell) {
        int points = marks == Marks.COMMA ? 1 : 0;
        for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if ((c < '0' || c > '9') && (c != '.' || ++points > 1)) {
                return false;
            }
        }
        return cell.length() < 100 && Character.isDigit(cell.charAt(cell.length() - 1));
    }

    /** A cell as a decimal, a fraction or a percentage. */
    public double number(Line line, int column) {
        String cell = text(line, column);
        if (isPlain(cell)) {
            return Double.parseDouble(cell) + 0.0;
        }
        boolean percent = cell.endsWith("%");
        String digits = percent ? cell.substring(0, cell.length() - 1).replaceFirst("\\h+$", "") : cell;
        // As a spreadsheet shows money.
        digits = NEGATED.matcher(digits).replaceFirst("-$1$2");
        Matcher thousands = THOUSANDS.matcher(digits);
        if (thousands.matches()) {
            digits = digits.replace(thousands.group(1), "").replace(',', '.');
        } else if (GROUPED.matcher(digits).matches() && (marks == Marks.COMMA) != digits.contains(",")) {
            throw error(
                    line.number,
                    column + 1,
                    "'" + cell
                            + "' could be a decimal or thousands; write it without a separator of thousands, and with the decimal mark of the other cells");
        }
        digits = SPACED.matcher(digits).matches() ? digits.replaceAll("\\h", "") : digits;
        try {
            return Numbers.parse(COMMA.matcher(digits).matches() ? digits.replace(',', '.') : digits)
                    / (percent ? 100 : 1);
        } catch (InputException e) {
            throw error(line.number, column + 1, "'" + cell + "' is not a number");
        }
    }
}
