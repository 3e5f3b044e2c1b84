package renfort.khepera;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import renfort.api.InputException;
import renfort.api.Rng;

/** Draws where episodes begin. Every search is bounded, and falls back on a start that was found beforehand. */
final class Starts {
    private static final int TRIES = 20_000;
    private static final double NEAREST = 45;
    private static final double FURTHEST = 65;
    private static final double SLANT = Math.toRadians(15);
    private static final double TRIP_CLEARANCE = 70;
    private static final double SHORTEST_TRIP = 200;

    final Arena arena;
    // The length of the walls up to the end of each.
    private final double[] lengths;

    Starts(Arena arena) {
        this.arena = arena;
        lengths = arena.walls.stream().mapToDouble(Segment::length).toArray();
        for (int i = 1; i < lengths.length; i++) {
            lengths[i] += lengths[i - 1];
        }
    }

    /** Puts the robot beside a wall on one side of it, about parallel, with nothing else near. */
    void alongWall(Robot robot, int side, Rng random) {
        if (!tryAlongWall(robot, side, random) && !tryAlongWall(robot, side, new Rng(0))) {
            throw noRoom("a place 45 to 65 mm from a wall, with nothing near in front or on the other side");
        }
    }

    private boolean tryAlongWall(Robot robot, int side, Rng random) {
        for (int tries = 0; tries < TRIES; tries++) {
            int found = Arrays.binarySearch(lengths, random.nextDouble() * lengths[lengths.length - 1]);
            Segment wall = arena.walls.get(Math.min(lengths.length - 1, found < 0 ? ~found : found));
            double along = random.nextDouble();
            double out = (NEAREST + (FURTHEST - NEAREST) * random.nextDouble())
                    / wall.length()
                    * (random.chance(0.5) ? 1 : -1);
            double x = wall.x() + along * wall.dx() - out * wall.dy();
            double y = wall.y() + along * wall.dy() + out * wall.dx();
            if (arena.isFree(x, y, NEAREST)) {
                robot.place(x, y, 0);
                robot.sense(arena, random);
                double parallel =
                        StrictMath.atan2(robot.wallY, robot.wallX) + (side == Robot.LEFT ? -Math.PI : Math.PI) / 2;
                robot.place(x, y, parallel + SLANT * (2 * random.nextDouble() - 1));
                robot.sense(arena, random);
                if (robot.reading(side) >= BumpAvoidance.FAINTEST_WALL
                        && robot.reading(Robot.FRONT) < 256
                        && robot.reading(Robot.RIGHT - side) < 256) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Puts the robot at its start with any heading, and returns its goal. What is not given is drawn. */
    Place trip(Robot robot, Optional<Place> start, Optional<Place> goal, Rng random) {
        List<Place> ends = tryTrip(start, goal, random)
                .or(() -> tryTrip(start, goal, new Rng(0)))
                .orElseThrow(() -> noRoom("a start and a goal 200 mm apart, each 70 mm from any wall"));
        robot.place(ends.get(0).x(), ends.get(0).y(), 2 * Math.PI * random.nextDouble());
        robot.sense(arena, random);
        return ends.get(1);
    }

    private Optional<List<Place>> tryTrip(Optional<Place> start, Optional<Place> goal, Rng random) {
        Optional<Place> from = start;
        for (int tries = 0; tries < TRIES; tries++) {
            Optional<Place> to = from.isEmpty() ? Optional.empty() : goal.or(() -> anywhere(random));
            if (to.isPresent()
                    && ((start.isPresent() && goal.isPresent())
                            || from.get().distance(to.get().x(), to.get().y()) >= SHORTEST_TRIP)) {
                return Optional.of(List.of(from.get(), to.get()));
            } else if (from.isEmpty() || to.isPresent()) {
                from = start.or(() -> anywhere(random));
            }
        }
        return Optional.empty();
    }

    private Optional<Place> anywhere(Rng random) {
        double x = arena.left + arena.width * random.nextDouble();
        double y = arena.bottom + arena.height * random.nextDouble();
        return arena.isFree(x, y, TRIP_CLEARANCE) ? Optional.of(new Place(x, y)) : Optional.empty();
    }

    private InputException noRoom(String need) {
        return new InputException(arena.name + ": there is no room to start. The robot is 55 mm across and needs "
                + need + "; are the coordinates in millimetres?");
    }
}
