package renfort.khepera;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** The room from above: walls, trail, the robot and the rays that touch something, and what is driving. */
final class RoomPicture {
    private static final double SIZE = 480;
    private static final double MARGIN = 10;
    private static final double CAPTION = 24;
    /** A larger room is shown around the robot alone, which would otherwise be a dot. */
    private static final double WIDEST_VIEW = 4000;

    private static final int WALL = 0x3a4454;
    private static final int FLOOR = 0xf4f1e8;
    private static final int TRAIL = 0x56b4e9;
    private static final int BODY = 0x0072b2;
    private static final int RAY = 0xd55e00;
    private static final int GOAL = 0x009e73;

    private final Arena arena;
    private final Robot robot;
    private final double scale;
    private final double width;
    private final double height;
    private final double left;
    private final double top;

    RoomPicture(Arena arena, Robot robot) {
        this.arena = arena;
        this.robot = robot;
        double across = Math.min(WIDEST_VIEW, arena.width);
        double up = Math.min(WIDEST_VIEW, arena.height);
        scale = SIZE / Math.max(across, up);
        width = Math.max(SIZE, across * scale + 2 * MARGIN);
        height = up * scale + 2 * MARGIN;
        left = Math.max(arena.left, Math.min(robot.x - across / 2, arena.left + arena.width - across));
        top = up + Math.max(arena.bottom, Math.min(robot.y - up / 2, arena.bottom + arena.height - up));
    }

    Picture draw(RecentPath trail, Optional<Place> goal, String driver) {
        List<Mark> marks = new ArrayList<>(List.of(Mark.box(0, 0, width, height, WALL), shape(arena.outline, FLOOR)));
        arena.obstacles.forEach(obstacle -> marks.add(shape(obstacle, WALL)));
        var here = new Place(robot.x, robot.y);
        Stream<Place> path = Stream.concat(trail.places(), Stream.of(here));
        marks.add(new Mark.Line(path.map(this::point).toList(), 2, TRAIL));
        goal.ifPresent(at -> marks.addAll(List.of(disc(at, 22, GOAL), disc(at, 13, FLOOR), disc(at, 6, GOAL))));
        marks.add(disc(here, Robot.RADIUS, BODY));
        marks.add(new Mark.Line(List.of(onRobot(0, 0), onRobot(Robot.RADIUS - 5, 0)), Math.max(1, 6 * scale), FLOOR));
        for (int i = 0; i < robot.hits.length; i++) {
            Sensor sensor = Sensor.ALL.get(i / Sensor.RAYS);
            int ray = i % Sensor.RAYS;
            double hit = robot.hits[i];
            if (hit <= Sensor.range(ray)) {
                Mark.Point end =
                        onRobot(sensor.forward + hit * sensor.rayForward[ray], sensor.left + hit * sensor.rayLeft[ray]);
                marks.add(new Mark.Line(List.of(onRobot(sensor.forward, sensor.left), end), 1.2, RAY));
            }
        }
        marks.add(Mark.box(0, height - 1, width, CAPTION + 1, WALL));
        marks.add(new Mark.Text(driver, MARGIN, height + CAPTION / 2 - 3, 14, 0, FLOOR));
        String readings = IntStream.range(0, Robot.DIRECTIONS.size())
                .mapToObj(direction -> Robot.DIRECTIONS.get(direction) + " " + robot.reading(direction) / 256)
                .collect(Collectors.joining("  "));
        marks.add(new Mark.Text(readings, width - MARGIN, height + CAPTION / 2 - 3, 12, 1, FLOOR));

        return Picture.of(width, height + CAPTION, marks);
    }

    private Mark.Point point(Place place) {
        return new Mark.Point(MARGIN + (place.x() - left) * scale, MARGIN + (top - place.y()) * scale);
    }

    private Mark.Point onRobot(double forward, double toLeft) {
        return point(new Place(
                robot.x + forward * robot.headingX - toLeft * robot.headingY,
                robot.y + forward * robot.headingY + toLeft * robot.headingX));
    }

    private Mark disc(Place place, double radius, int colour) {
        Mark.Point centre = point(place);
        return Mark.disc(centre.x(), centre.y(), radius * scale, colour);
    }

    private Mark shape(Polygon polygon, int colour) {
        return new Mark.Shape(
                polygon.sides().stream().map(side -> point(side.at(0))).toList(), colour);
    }
}
