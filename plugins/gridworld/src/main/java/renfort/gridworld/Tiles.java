package renfort.gridworld;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import renfort.api.kit.GridMap;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;

/** What each kind of cell looks like. The colours stay apart for colour-blind eyes, and each has its letter too. */
final class Tiles {
    private static final Cell FLOOR = Cell.of("", 0xe4e4e4);
    private static final int VIEW = 60;
    private static final int TELEPORTER = 0xd787af;
    private static final Map<Character, Cell> CELLS = Map.of(
            '.', FLOOR,
            'F', FLOOR,
            'S', Cell.of("S", 0xffffaf),
            'G', Cell.of("G", 0x00af87),
            'H', Cell.of("H", 0x005faf),
            '#', Cell.of("#", 0x4e4e4e),
            'C', Cell.of("C", 0xd75f00),
            'K', Cell.of("K", 0xffd700),
            'D', Cell.of("D", 0xaf875f),
            'I', Cell.of("I", 0xafd7ff));

    private Tiles() {}

    static Board board(String title, GridMap map) {
        IntStream cells = IntStream.range(0, map.size());
        return new Board(
                title, map.columns(), cells.mapToObj(cell -> of(map.at(cell))).toList());
    }

    /** The agent on the map, or on the part of a large one that is around it. A key that is held leaves its cell. */
    static Board around(GridMap map, int agent, boolean hasKey) {
        int rows = Math.min(map.rows(), VIEW);
        int columns = Math.min(map.columns(), VIEW);
        int top = Math.max(0, Math.min(map.rows() - rows, agent / map.columns() - rows / 2));
        int left = Math.max(0, Math.min(map.columns() - columns, agent % map.columns() - columns / 2));
        List<Cell> cells = IntStream.range(0, rows * columns)
                .map(i -> (top + i / columns) * map.columns() + left + i % columns)
                .mapToObj(cell -> cell == agent ? Cell.AGENT : hasKey && map.at(cell) == 'K' ? FLOOR : of(map.at(cell)))
                .toList();
        return new Board("", columns, cells);
    }

    private static Cell of(char symbol) {
        Cell cell = CELLS.get(symbol);
        return cell != null ? cell : Cell.of(String.valueOf(symbol), TELEPORTER);
    }
}
