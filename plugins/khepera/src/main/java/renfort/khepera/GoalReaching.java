package renfort.khepera;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.scene.Scene;

/**
 * Drives to a known goal with units that have learned to follow walls, after Lumelsky and Stepanov's Bug2: head for the
 * goal until the way is blocked, then follow the wall until it meets that line again, nearer the goal.
 */
final class GoalReaching extends Simulation {
    private static final Ending GOAL = Ending.success("goal");
    private static final double ARRIVED = 20;
    private static final double ON_THE_LINE = 5;
    private static final double LEAST_GAIN = 20;
    /** The tangent of 0.1 rad. */
    private static final double AIMED = 0.10033467208545055;

    private final Optional<Place> givenStart;
    private final Optional<Place> givenGoal;
    private Place goal = new Place(0, 0);
    // Where the way was blocked, while the robot follows a wall.
    private @Nullable Place hit;

    GoalReaching(List<Arena> arenas, UnitRules rules, Optional<Place> start, Optional<Place> goal) {
        super(arenas, Optional.of(rules));

        givenStart = start;
        givenGoal = goal;
        start.filter(place -> !arenas.stream().allMatch(arena -> arena.isFree(place.x(), place.y(), Robot.RADIUS)))
                .ifPresent(place -> {
                    throw new InputException(
                            "env.start: at " + place + " the robot is outside the room, or touches a wall");
                });
    }

    @Override
    public void checkTrainable() {
        throw new InputException(
                "env.task=goal uses a policy that has learned to follow walls: train and audit without it, then 'evaluate last env.task=goal'");
    }

    @Override
    public List<Ending> endings() {
        // A wall is never lost here, but the units keep their charges.
        return List.of(GOAL, BUMP, UnitRules.LOST_WALL);
    }

    @Override
    void begin(Starts starts, Rng random) {
        hit = null;
        side = Robot.LEFT;
        goal = starts.trip(robot, givenStart, givenGoal, random);
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        if (drive(action, random, feedback) && goal.distance(robot.x, robot.y) <= ARRIVED) {
            feedback.reward(1);
            feedback.end(GOAL);
        }
        return state();
    }

    @Override
    public int steer(int state, Trained units) {
        if (hit != null && isBackOnLine(hit)) {
            hit = null;
        }
        boolean blocked = isBlocked(units);
        if (hit == null) {
            driver = "to the goal";
            double ahead = (goal.x() - robot.x) * robot.headingX + (goal.y() - robot.y) * robot.headingY;
            double left = (goal.y() - robot.y) * robot.headingX - (goal.x() - robot.x) * robot.headingY;
            if (Math.abs(left) > AIMED * ahead) {
                return left > 0 ? Robot.SPIN_LEFT : Robot.SPIN_RIGHT;
            } else if (!blocked) {
                return Robot.AHEAD;
            }
            hit = new Place(robot.x, robot.y);
            side = robot.reading(Robot.RIGHT) > robot.reading(Robot.LEFT) ? Robot.RIGHT : Robot.LEFT;
        }
        if (blocked) {
            driver = "blocked";
            return side == Robot.LEFT ? Robot.SPIN_RIGHT : Robot.SPIN_LEFT;
        }
        return super.steer(state(), units);
    }

    private boolean isBackOnLine(Place from) {
        double length = goal.distance(from.x(), from.y());
        double area = (robot.x - from.x()) * (goal.y() - from.y()) - (robot.y - from.y()) * (goal.x() - from.x());
        return Math.abs(area) <= ON_THE_LINE * length && goal.distance(robot.x, robot.y) < length - LEAST_GAIN;
    }

    /** Whether going ahead was ever charged with a bump here or in the mirror image, on either side's watch. */
    private boolean isBlocked(Trained units) {
        int seen = robot.perception();
        int mirrored = (seen & 0x33) | ((seen & 0xc0) >> 4) | ((seen & 0x0c) << 4);
        return units.wasCharged(0, seen, 0, BUMP)
                || units.wasCharged(0, mirrored, 0, BUMP)
                || units.wasCharged(1, seen, 0, BUMP)
                || units.wasCharged(1, mirrored, 0, BUMP);
    }

    @Override
    public Scene draw(int state, double progress) {
        return picture(Optional.of(goal));
    }
}
