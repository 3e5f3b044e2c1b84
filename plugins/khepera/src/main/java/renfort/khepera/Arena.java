package renfort.khepera;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A room and its obstacles. A grid lists the walls near each place, so that a step costs the same in any size of room. */
final class Arena {
    /** No sensor sees a wall that is further than this from the robot's centre. */
    static final double REACH = 85;

    private static final double SMALLEST_CELL = 25;
    private static final int MOST_CELLS_ACROSS = 600;
    private static final Segment[] NONE = {};

    final String name;
    final Polygon outline;
    final List<Polygon> obstacles;
    final List<Segment> walls;
    final double left;
    final double bottom;
    final double width;
    final double height;
    private final double perCell;
    private final int columns;
    private final int rows;
    private final Segment[][] cells;

    Arena(String name, Polygon outline, List<Polygon> obstacles) {
        this.name = name;
        this.outline = outline;
        this.obstacles = obstacles;
        walls = Stream.concat(Stream.of(outline), obstacles.stream())
                .flatMap(polygon -> polygon.sides().stream())
                .toList();
        DoubleSummaryStatistics xs =
                outline.sides().stream().mapToDouble(Segment::x).summaryStatistics();
        DoubleSummaryStatistics ys =
                outline.sides().stream().mapToDouble(Segment::y).summaryStatistics();
        left = xs.getMin();
        bottom = ys.getMin();
        width = xs.getMax() - left;
        height = ys.getMax() - bottom;
        perCell = 1 / Math.max(SMALLEST_CELL, Math.max(width, height) / MOST_CELLS_ACROSS);
        columns = 1 + (int) (width * perCell);
        rows = 1 + (int) (height * perCell);
        cells = new Segment[columns * rows][];
        Arrays.fill(cells, NONE);
        Map<Integer, List<Segment>> listed = new HashMap<>();
        walls.forEach(wall -> list(wall, listed));
        listed.forEach((cell, near) -> cells[cell] = near.toArray(NONE));
    }

    /** Goes row by row over the stretch of the wall that is in reach of that row. */
    private void list(Segment wall, Map<Integer, List<Segment>> listed) {
        double reach = REACH + 0.71 / perCell;
        for (int row = row(wall.y() + Math.min(0, wall.dy()) - reach);
                row <= row(wall.y() + Math.max(0, wall.dy()) + reach);
                row++) {
            double y = bottom + (row + 0.5) / perCell;
            double from = wall.dy() == 0 ? 0 : Math.max(0, Math.min(1, (y - reach - wall.y()) / wall.dy())) * wall.dx();
            double to = wall.dy() == 0
                    ? wall.dx()
                    : Math.max(0, Math.min(1, (y + reach - wall.y()) / wall.dy())) * wall.dx();
            for (int column = column(wall.x() + Math.min(from, to) - reach);
                    column <= column(wall.x() + Math.max(from, to) + reach);
                    column++) {
                if (wall.squaredDistance(left + (column + 0.5) / perCell, y) <= reach * reach) {
                    listed.computeIfAbsent(row * columns + column, cell -> new ArrayList<>())
                            .add(wall);
                }
            }
        }
    }

    /** Every wall within {@link #REACH} of a place in the room, and a few more. */
    Segment[] near(double x, double y) {
        return cells[row(y) * columns + column(x)];
    }

    /** Whether a place is in the room, and no nearer than this to a wall. */
    boolean isFree(double x, double y, double clearance) {
        return Stream.of(near(x, y)).allMatch(wall -> wall.squaredDistance(x, y) >= clearance * clearance)
                && outline.contains(x, y)
                && obstacles.stream().noneMatch(obstacle -> obstacle.contains(x, y));
    }

    double wallLength() {
        return walls.stream().mapToDouble(Segment::length).sum();
    }

    private int column(double x) {
        return Math.max(0, Math.min(columns - 1, (int) ((x - left) * perCell)));
    }

    private int row(double y) {
        return Math.max(0, Math.min(rows - 1, (int) ((y - bottom) * perCell)));
    }
}
