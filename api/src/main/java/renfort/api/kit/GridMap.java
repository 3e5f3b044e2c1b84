package renfort.api.kit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.scene.Arrow;
import renfort.api.setting.Input;
import renfort.api.table.Cells;

/** A rectangle of characters read from a map file. Cells are numbered row by row from the top left. */
public final class GridMap {
    /** The most cells that a map may have. */
    public static final int MOST_CELLS = 4_000_000;

    private static final int MOST_SHOWN = 12;

    private final Input.Text source;
    private final MapText text;
    private final Legend legend;
    private final List<String> lines = new ArrayList<>();
    /** The symbol of each different cell of the file; 0 if it has none. */
    private final Map<String, Character> symbols = new LinkedHashMap<>();

    private final int columns;

    private GridMap(Input.Text source, String own, String meanings, Legend legend) {
        this.source = source;
        this.legend = legend;
        boolean spaced = legend.meanings().containsKey(Legend.SPACE);
        String alwaysCells = legend.meanings().keySet().stream()
                .filter(cell -> cell.length() == 1)
                .collect(Collectors.joining("", own.replaceAll("[^\\[{]", ""), spaced ? " " : ""));
        text = MapText.read(source, alwaysCells);
        long size = 0;
        for (MapText.Row row : text.rows()) {
            var line = new StringBuilder();
            text.cells(row, (cell, column) -> line.append(symbols.computeIfAbsent(cell, added -> symbol(cell, own))));
            lines.add(line.toString());
            size += line.length();
            checkSize(size);
        }
        if (lines.isEmpty()) {
            throw source.error("the map is empty");
        }
        IntStream.range(0, rows()).forEach(row -> checkSymbols(row, meanings));
        columns = spaced ? pad() : lines.get(0).length();
        text.rows().forEach(this::checkMargin);
        IntStream.range(0, rows()).forEach(this::checkLength);
    }

    /**
     * Reads one character a cell, in either letter case. Blank lines, margins, quotes and the brackets of a printed
     * array are ignored, and so are separators where every cell has them.
     *
     * @param symbols the characters that are cells, letters in upper case
     * @param legend what they mean, for error messages
     */
    public static GridMap read(Input.Text source, String symbols, String legend) {
        return new GridMap(source, symbols, legend, Legend.NONE);
    }

    /** As {@link #read(Input.Text, String, String)}, with the user's own characters turned into the symbols. */
    public static GridMap read(Input.Text source, String symbols, String meanings, Legend legend) {
        return new GridMap(source, symbols, meanings, legend);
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
        return lines.get(cell / columns).charAt(cell % columns);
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
        return error(cell / columns, cell % columns, found -> cause);
    }

    /** A sentence to end a complaint with, which shows the legend for this map's characters; empty if none would help. */
    public String legendAdvice() {
        List<String> odd = symbols.entrySet().stream()
                .filter(cell -> cell.getValue() == 0 || Character.isDigit(cell.getValue()))
                .map(cell -> Legend.spelling(cell.getKey()))
                .filter(cell -> !cell.equals(","))
                .distinct()
                .toList();
        String example = Stream.concat(
                        legend.items(), odd.stream().limit(MOST_SHOWN).map(cell -> cell + ":KIND"))
                .collect(Collectors.joining(",", "env.legend=", ""));
        return legend.kinds().isEmpty() || odd.isEmpty()
                ? ""
                : ". To say what other characters stand for, give "
                        + (example.matches("[\\w.=:,-]*") ? example : "'" + example + "'") + ", where KIND is one of "
                        + String.join(", ", legend.kinds().keySet());
    }

    /** A legend for some digits leaves the others without a meaning, whatever the world makes of digits. */
    private char symbol(String cell, String own) {
        String key = Cells.key(cell);
        char upper = Character.toUpperCase(key.charAt(0));
        boolean numbered =
                Character.isDigit(upper) && legend.meanings().keySet().stream().anyMatch(Cells::isWhole);
        return legend.symbol(cell).orElse(key.length() == 1 && own.indexOf(upper) >= 0 && !numbered ? upper : 0);
    }

    /** Editors trim the spaces that end a line. */
    private int pad() {
        int widest = lines.stream().mapToInt(String::length).max().orElseThrow();
        checkSize((long) widest * rows());
        String space = String.valueOf(legend.symbol(" ").orElseThrow());
        lines.replaceAll(line -> line + space.repeat(widest - line.length()));
        return widest;
    }

    private InputException error(int row, int index, UnaryOperator<String> cause) {
        MapText.Row line = text.rows().get(row);
        List<Map.Entry<String, Integer>> cells = new ArrayList<>();
        text.cells(line, (cell, column) -> cells.add(Map.entry(cell, column)));
        Map.Entry<String, Integer> cell = index < cells.size() ? cells.get(index) : Map.entry(" ", index + 1);
        return source.error(line.number(), cell.getValue(), cause.apply(cell.getKey()));
    }

    private void checkSize(long cells) {
        if (cells > MOST_CELLS) {
            throw source.error("a map has at most 4,000,000 cells");
        }
    }

    private void checkSymbols(int row, String meanings) {
        int index = lines.get(row).indexOf(0);
        if (index >= 0) {
            String hint = row == 0 ? " (a map has no title or header)" : "";
            throw error(
                    row,
                    index,
                    cell -> (cell.equals(" ") ? "a space" : "'" + cell + "'") + " is not a cell" + hint + ". Cells are "
                            + meanings + legendAdvice());
        }
    }

    private void checkLength(int row) {
        if (lines.get(row).length() != columns) {
            throw source.error(
                    text.rows().get(row).number(),
                    "this row has " + lines.get(row).length() + " cells, but the first has " + columns
                            + "; all rows must be the same length");
        }
    }

    /** A row that is indented unlike the first may start with blanks that were meant as cells. */
    private void checkMargin(MapText.Row row) {
        if (!text.isAligned(row)) {
            throw source.error(
                    row.number(),
                    "this row is not aligned with the first; a blank is not a cell"
                            + (legend.kinds().isEmpty() ? "" : ", unless you give env.legend=space:floor"));
        }
    }
}
