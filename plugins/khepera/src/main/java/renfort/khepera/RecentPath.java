package renfort.khepera;

import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Where the robot has been lately. */
final class RecentPath {
    private static final int KEPT = 2000;
    private static final int STEPS_APART = 10;

    private final double[] xs = new double[KEPT];
    private final double[] ys = new double[KEPT];
    private long steps;

    void restart(Robot robot) {
        steps = 0;
        follow(robot);
    }

    void follow(Robot robot) {
        if (steps % STEPS_APART == 0) {
            xs[(int) (steps / STEPS_APART % KEPT)] = robot.x;
            ys[(int) (steps / STEPS_APART % KEPT)] = robot.y;
        }
        steps++;
    }

    /** Oldest first. */
    Stream<Place> places() {
        long count = (steps + STEPS_APART - 1) / STEPS_APART;
        return LongStream.range(Math.max(0, count - KEPT), count)
                .mapToObj(i -> new Place(xs[(int) (i % KEPT)], ys[(int) (i % KEPT)]));
    }
}
