package renfort.api.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.scene.Arrow;
import renfort.api.setting.Input;

/** A rectangle of characters read from a map file. Cells are numbered row by row from the top left. */
public final class GridMap {
    /** The most cells that a map may have. */
    public static final int MOST_CELLS = 4_000_000;

    private static final String SEPARATORS = " \t,;|\u00a0";
    private static final Pattern SEPARATOR = Pattern.compile("[" + SEPARATORS + "]");

    private static final Pattern GAP = Pattern.compile("  |[\\t,;|] ?[\\t,;|]");

    private final Input.Text source;
    private final List<Line> lines;
    private final int columns;

    /** A row of cells, and the line that it came from. */
    private record Line(int number, String text, String cells) {}

    private GridMap(Input.Text source, List<Line> lines) {
        this.source = source;
        this.lines = lines;
        this.columns = lines.get(0).cells.length();
    }

    /**
     * Reads one character a cell, in either letter case. Blank lines, margins and quotes are ignored, and so are
     * separators where every cell has them.
     *
     * @param symbols the characters that are cells, letters in upper case
     * @param legend what they mean, for error messages
     */
    public static GridMap read(Input.Text source, String symbols, String legend) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String text : source.lines()) {
            var line = new Line(++number, text, trimmed(text));
            if (!line.cells.isEmpty()) {
                lines.add(line);
            }
        }
        if (lines.stream().allMatch(line -> isSeparated(line.cells))) {
            lines.replaceAll(line -> new Line(
                    line.number, line.text, SEPARATOR.matcher(line.cells).replaceAll("")));
        }
        if (lines.stream().mapToLong(line -> line.cells.length()).sum() > MOST_CELLS) {
            throw source.error("a map has at most 4,000,000 cells");
        }
        if (lines.isEmpty()) {
            throw source.error("the map is empty");
        }
        var map = new GridMap(source, lines);
        lines.forEach(line -> map.checkSymbols(line, symbols, legend));
        lines.forEach(map::checkMargin);
        lines.forEach(map::checkLength);
        return map;
    }

    public int rows() {
        return lines.size();
    }

    public int columns() {
        return columns;
    }

    public int size() {
        return rows() * columns;
    }

    public char at(int cell) {
        return lines.get(cell / columns).cells.charAt(cell % columns);
    }

    /** The cells that hold a symbol, in order. */
    public int[] find(char symbol) {
        return IntStream.range(0, size()).filter(cell -> at(cell) == symbol).toArray();
    }

    /** The next cell in a direction, or -1 off the edge. */
    public int neighbour(int cell, Arrow direction) {
        return switch (direction) {
            case UP -> cell < columns ? -1 : cell - columns;
            case RIGHT -> cell % columns == columns - 1 ? -1 : cell + 1;
            case DOWN -> cell + columns >= size() ? -1 : cell + columns;
            case LEFT -> cell % columns == 0 ? -1 : cell - 1;
        };
    }

    /** A complaint about the whole map. */
    public InputException error(String cause) {
        return source.error(cause);
    }

    /** A complaint that names a cell's place in the file. */
    public InputException error(int cell, String cause) {
        return error(lines.get(cell / columns), cell % columns, cause);
    }

    private InputException error(Line line, int index, String cause) {
        int column = -1;
        for (int i = 0; i <= index; i++) {
            do {
                column++;
            } while (Character.toUpperCase(line.text.charAt(column)) != line.cells.charAt(i));
        }
        return source.error(line.number, column + 1, cause);
    }

    private void checkSymbols(Line line, String symbols, String legend) {
        for (int i = 0; i < line.cells.length(); i++) {
            if (symbols.indexOf(line.cells.charAt(i)) < 0) {
                String found = line.cells.charAt(i) == ' '
                        ? "a space"
                        : "'" + Character.toString(line.cells.codePointAt(i)) + "'";
                String hint = line.equals(lines.get(0)) ? " (a map has no title or header)" : "";
                throw error(line, i, found + " is not a cell" + hint + ". Cells are " + legend);
            }
        }
    }

    private void checkLength(Line line) {
        if (line.cells.length() != columns) {
            throw source.error(
                    line.number,
                    "this row has " + line.cells.length() + " cells, but the first has " + columns
                            + "; all rows must be the same length");
        }
    }

    /** A row that is indented unlike the first may start with blanks that were meant as cells. */
    private void checkMargin(Line line) {
        if (margin(line.text) != margin(lines.get(0).text)) {
            throw source.error(line.number, "this row is not aligned with the first; a blank is not a cell");
        }
    }

    private static String trimmed(String text) {
        String bare = text.replace("\"", "").replace("'", "");
        int end = bare.length();
        while (end > 0 && isSeparator(bare.charAt(end - 1))) {
            end--;
        }
        var cells = new StringBuilder();
        bare.substring(Math.min(margin(bare), end), end)
                .chars()
                .forEach(symbol -> cells.append(Character.toUpperCase((char) symbol)));
        return cells.toString();
    }

    private static int margin(String text) {
        return (int)
                text.chars().takeWhile(symbol -> isSeparator((char) symbol)).count();
    }

    /** "S . G" is. "#   #" and "S,,G" have empty cells instead, which their author took for floor. */
    private static boolean isSeparated(String row) {
        return !GAP.matcher(row).find()
                && IntStream.range(1, row.length())
                        .allMatch(i -> isSeparator(row.charAt(i)) || isSeparator(row.charAt(i - 1)));
    }

    private static boolean isSeparator(char symbol) {
        return SEPARATORS.indexOf(symbol) >= 0;
    }
}
