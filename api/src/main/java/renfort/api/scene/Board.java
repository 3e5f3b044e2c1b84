package renfort.api.scene;

import java.util.List;

/** A rectangle of cells, listed row by row from the top left. */
public record Board(String title, int columns, List<Cell> cells) implements Scene {
    public Board {
        cells = List.copyOf(cells);
        if (columns < 1 || cells.size() % columns != 0) {
            throw new IllegalArgumentException(cells.size() + " cells do not make rows of " + columns);
        }
    }

    public int rows() {
        return cells.size() / columns;
    }

    public Cell cell(int row, int column) {
        return cells.get(row * columns + column);
    }
}
