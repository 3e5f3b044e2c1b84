package renfort.khepera;

import java.util.List;
import java.util.Optional;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;

/** Context C1: start beside a wall, and do not bump. Progress along that wall is measured, and earns nothing. */
class BumpAvoidance extends Simulation {
    /** A trial that lasts this long, at half a millimetre of progress a step or more, is a success. */
    static final int LENGTH = 20_000;

    /** A side that reads less sees no wall. */
    static final int FAINTEST_WALL = 10;

    private static final double LEAST_PROGRESS = 0.5;

    boolean succeeded;
    private long steps;
    private double progress;

    BumpAvoidance(List<Arena> arenas, Optional<UnitRules> rules) {
        super(arenas, rules);
    }

    @Override
    public List<Ending> endings() {
        return List.of(BUMP);
    }

    @Override
    public final List<String> measures() {
        return List.of("progress", "success");
    }

    @Override
    void begin(Starts starts, Rng random) {
        side = random.chance(0.5) ? Robot.LEFT : Robot.RIGHT;
        steps = 0;
        progress = 0;
        succeeded = false;
        starts.alongWall(robot, side, random);
    }

    /** Says whether the robot keeps to the task's other rules, and if not, ends the episode. */
    boolean keepsToRules(Feedback feedback) {
        return true;
    }

    @Override
    public final int step(int state, int action, Rng random, Feedback feedback) {
        double fromX = robot.x;
        double fromY = robot.y;
        boolean goesOn = drive(action, random, feedback) && keepsToRules(feedback);
        double clearance = robot.clearance();
        if (clearance < Arena.REACH) {
            double along = ((robot.x - fromX) * robot.wallY - (robot.y - fromY) * robot.wallX)
                    / (side == Robot.LEFT ? clearance : -clearance);
            progress += along;
            feedback.measure(0, along);
        }
        if (++steps == LENGTH && goesOn && progress >= LEAST_PROGRESS * LENGTH) {
            succeeded = true;
            feedback.measure(1, 1);
        }
        return state();
    }
}
