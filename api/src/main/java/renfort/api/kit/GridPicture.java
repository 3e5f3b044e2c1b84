package renfort.api.kit;

import java.util.ArrayList;
import java.util.List;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.scene.Sheet;

/** Scenes made of rows and columns. */
final class GridPicture {
    private static final double CELL = 46;
    private static final double WIDEST = 1400;
    private static final double LINE = 22;

    private GridPicture() {}

    static Picture of(Board board) {
        double side = Math.max(1, Math.min(CELL, Math.floor(WIDEST / Math.max(board.columns(), board.rows()))));
        List<Mark> marks = new ArrayList<>();
        for (int i = 0; i < board.cells().size(); i++) {
            int row = i / board.columns();
            cell(board.cells().get(i), side * (i % board.columns() + 0.5), side * (row + 0.5), side, marks);
        }
        return Picture.of(side * board.columns(), side * board.rows(), marks);
    }

    private static void cell(Cell cell, double x, double y, double side, List<Mark> marks) {
        double inner = side < 8 ? side : side - 1;
        marks.add(Mark.box(x - side / 2, y - side / 2, inner, inner, cell.colour()));
        int ink = cell.isLight() ? Pictures.INK : Pictures.PAPER;
        boolean shared = !cell.note().isEmpty() && !cell.arrows().isEmpty();
        // Under a number, arrows are smaller and lower.
        double reach = side * (shared ? 0.16 : cell.arrows().size() == 1 ? 0.26 : 0.36);
        double middle = shared ? y + 0.24 * side : y;
        double tail = cell.arrows().size() == 1 ? 1 : 0;
        for (Arrow arrow : cell.arrows()) {
            double dx = reach * (arrow == Arrow.RIGHT ? 1 : arrow == Arrow.LEFT ? -1 : 0);
            double dy = reach * (arrow == Arrow.DOWN ? 1 : arrow == Arrow.UP ? -1 : 0);
            marks.add(Mark.line(ink, side / 23, x - tail * dx, middle - tail * dy, x + dx / 2, middle + dy / 2));
            marks.add(Pictures.head(x, middle, x + dx, middle + dy, side * (shared ? 0.18 : 0.22), ink));
        }
        if (side >= 12) {
            boolean bare = cell.arrows().isEmpty() && cell.note().isEmpty();
            double corner = bare ? 0 : 0.32 * side;
            marks.add(new Mark.Text(cell.glyph(), x - corner, y - corner, side * (bare ? 0.45 : 0.26), 0.5, ink));
            double noteSize =
                    side * Math.min(0.27, 1.25 / Math.max(1, cell.note().length()));
            marks.add(new Mark.Text(cell.note(), x, shared ? y - 0.16 * side : y, noteSize, 0.5, ink));
        }
    }

    static Picture of(Sheet sheet) {
        List<List<String>> rows = sheet.rows();
        double column = 20 + Pictures.widest(rows.stream().flatMap(List::stream));
        List<Mark> marks = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            int ink = row == 0 ? Pictures.ACCENT : Pictures.INK;
            for (int i = 0; i < rows.get(row).size(); i++) {
                marks.add(new Mark.Text(
                        rows.get(row).get(i), 12 + column * i, LINE * (row + 0.7), Pictures.TEXT, 0, ink));
            }
        }
        return Picture.of(12 + column * Pictures.largest(rows.stream(), List::size), 12 + LINE * rows.size(), marks);
    }
}
