package renfort.engine.views;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.Mapped;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.engine.results.ValueTable;

/** Draws a table's policy or values on its world's maps. A world without maps gives no boards. */
public final class TableMaps {
    // From dark blue to yellow, rising in lightness, so that the order survives colour blindness.
    private static final int[] HEAT = {0x00005f, 0x005f87, 0x008787, 0x5faf87, 0xafd75f, 0xffff5f};

    private static final int[] TINTS = {0xffd787, 0x87afd7, 0xafd7af, 0xd787af};

    private TableMaps() {}

    public static List<Board> policy(ValueTable table, String title) {
        Map<String, Arrow> arrows = table.layout().arrows();
        return draw(table, title, cell -> cell, (row, ground) -> {
            List<String> best = table.bestActions(row);
            if (best.size() > 1
                    && best.size() == table.layout().actions().size()
                    && table.value(row) == 0
                    && !ground.glyph().isEmpty()) {
                // An imported table has such rows for walls, holes and goals.
                return ground;
            }
            String named =
                    best.stream().filter(action -> !arrows.containsKey(action)).collect(Collectors.joining("/"));
            List<Arrow> moves =
                    best.stream().filter(arrows::containsKey).map(arrows::get).toList();
            // Where no action points anywhere, colours show the policy's shape.
            boolean tinted = arrows.isEmpty()
                    && best.size() == 1
                    && table.layout().actions().size() <= TINTS.length;
            return new Cell(
                    ground.glyph(),
                    tinted ? TINTS[table.layout().actions().indexOf(named)] : ground.colour(),
                    moves,
                    named);
        });
    }

    public static List<Board> values(ValueTable table, String title) {
        return values(table, title, row -> List.of());
    }

    private static List<Board> values(ValueTable table, String title, IntFunction<List<Arrow>> arrows) {
        DoubleSummaryStatistics range = IntStream.range(0, table.size())
                .mapToDouble(table::value)
                .filter(Double::isFinite)
                .summaryStatistics();
        double largest = Math.max(Math.abs(range.getMin()), Math.abs(range.getMax()));
        String format = largest >= 1e6 || (largest < 0.01 && largest > 0)
                ? "%.1e"
                : "%." + (largest >= 100 ? 0 : largest >= 10 ? 1 : 2) + "f";
        // Walls and holes turn grey, so that every colour is a value.
        UnaryOperator<Cell> grey = cell -> cell.glyph().isEmpty() ? cell : Cell.of(cell.glyph(), 0x585858);
        return draw(table, title, grey, (row, ground) -> {
            double value = table.value(row);
            double share = (value - range.getMin()) / (range.getMax() - range.getMin());

            return new Cell("", heat(share), arrows.apply(row), String.format(Locale.ROOT, format, value));
        });
    }

    /** The colour of a number, by its place from 0 for the lowest to 1 for the highest. */
    public static int heat(double share) {
        return HEAT[Math.max(0, Math.min(HEAT.length - 1, (int) (share * HEAT.length)))];
    }

    /** The values, with the policy's arrows on them. */
    public static List<Board> both(ValueTable table, String title) {
        Map<String, Arrow> arrows = table.layout().arrows();
        return values(table, title, row -> {
            List<Arrow> best = table.bestActions(row).stream()
                    .filter(arrows::containsKey)
                    .map(arrows::get)
                    .toList();
            // One arrow keeps cells narrow; where all tie there is nothing to point at.
            return best.isEmpty() || best.size() == table.layout().actions().size() ? List.of() : best.subList(0, 1);
        });
    }

    private static List<Board> draw(
            ValueTable table, String title, UnaryOperator<Cell> unmarked, BiFunction<Integer, Cell, Cell> mark) {
        List<Board> boards = new ArrayList<>();
        List<Mapped.Place> places = table.layout().places();
        List<Board> maps = table.layout().maps();
        List<Cell[]> cells = maps.stream()
                .map(map -> map.cells().stream().map(unmarked).toArray(Cell[]::new))
                .toList();
        for (int row = 0; row < places.size(); row++) {
            Mapped.Place place = places.get(row);
            Board map = maps.get(place.map());
            cells.get(place.map())[place.row() * map.columns() + place.column()] =
                    mark.apply(row, map.cell(place.row(), place.column()));
        }
        for (Board map : maps) {
            String between = title.isEmpty() || map.title().isEmpty() ? "" : ", ";
            boards.add(new Board(title + between + map.title(), map.columns(), List.of(cells.get(boards.size()))));
        }
        return boards;
    }
}
