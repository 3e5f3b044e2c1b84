package renfort.arcade;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** What Breakout looks like, part of the way from one moment to the next. */
final class CourtPicture {
    private static final int CELL = 32;
    private static final int SIDE = Court.SIZE * CELL;
    private static final int NIGHT = 0x121212;
    private static final int[] BRICK_COLOURS = {0xd75f00, 0xffd700, 0x00af87};

    record Moment(int bricks, int paddle, int x, int y) {}

    private CourtPicture() {}

    static Picture of(Moment before, Moment now, double progress) {
        List<Mark> marks = new ArrayList<>(List.of(Mark.box(0, 0, SIDE, SIDE, 0x14182b)));
        List<Cell> cells = new ArrayList<>();
        for (int row = 0; row < Court.SIZE; row++) {
            for (int column = 0; column < Court.SIZE; column++) {
                if (Court.hasBrick(now.bricks, row, column)) {
                    marks.add(Art.BRICKS.at(row - 1, centre(column), centre(row), 2, 0));
                } else if (Court.hasBrick(before.bricks, row, column)) {
                    marks.add(Art.BURST.at(2.99 * progress, centre(column), centre(row), 2.5, 0));
                }
                cells.add(cell(now, row, column));
            }
        }
        marks.add(Art.PADDLE.at(0, between(before.paddle, now.paddle, progress), centre(Court.SIZE - 1), 2, 0));
        DoubleFunction<Mark> ball =
                at -> Art.BALL.at(0, between(before.x, now.x, at), between(before.y, now.y, at), 2, 0);
        List<Picture.Layer> layers = List.of(
                new Picture.Layer(1, 1, marks),
                new Picture.Layer(0.25, 1, List.of(ball.apply(progress - 0.33))),
                new Picture.Layer(1, 1, List.of(ball.apply(progress))));
        return new Picture("", SIDE, SIDE, 0, layers, Optional.of(new Board("", Court.SIZE, cells)));
    }

    private static Cell cell(Moment now, int row, int column) {
        if (row == now.y && column == now.x) {
            return Cell.of("o", 0xeeeeee);
        } else if (Court.hasBrick(now.bricks, row, column)) {
            return Cell.of("#", BRICK_COLOURS[row - 1]);
        }
        return row == Court.SIZE - 1 && column == now.paddle ? Cell.of("=", 0x5fafff) : Cell.of(" ", NIGHT);
    }

    private static double centre(double cell) {
        return CELL * (cell + 0.5);
    }

    private static double between(int from, int to, double progress) {
        return centre(from + (to - from) * progress);
    }
}
