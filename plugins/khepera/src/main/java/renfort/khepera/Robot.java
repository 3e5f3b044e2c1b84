package renfort.khepera;

import java.util.Arrays;
import java.util.List;
import renfort.api.Rng;

/** The body: a disc on two wheels, with eight sensors. Its sizes and noise are those of Michel's Khepera Simulator 2.0. */
final class Robot {
    static final double RADIUS = 27.5;

    static final List<String> ACTIONS =
            List.of("a1-ahead", "a2-veer-right", "a3-veer-left", "a4-spin-right", "a5-spin-left");
    static final int AHEAD = 0;
    static final int VEER_RIGHT = 1;
    static final int VEER_LEFT = 2;
    static final int SPIN_RIGHT = 3;
    static final int SPIN_LEFT = 4;
    private static final int[] LEFT_WHEEL = {3, 2, 0, 2, -2};
    private static final int[] RIGHT_WHEEL = {3, 0, 2, -2, 2};

    /** Each perception is the larger reading of a pair of sensors. */
    static final List<String> DIRECTIONS = List.of("left", "front", "right", "back");

    static final int LEFT = 0;
    static final int FRONT = 1;
    static final int RIGHT = 2;

    /** Just over 2 sin(12.5°): the most that a side ray faces a wall more squarely than the centre one. */
    private static final double SIDE_RAYS_GAIN = 0.44;

    private static final Sensor[] SENSORS = Sensor.ALL.toArray(Sensor[]::new);

    double x;
    double y;
    // The heading, as a unit vector.
    double headingX;
    double headingY;
    // From the centre to the nearest point of a wall; of length Arena.REACH if none is in reach.
    double wallX;
    double wallY;
    // By sensor and ray, the distance to the first wall.
    final double[] hits = new double[SENSORS.length * Sensor.RAYS];
    private final int[] readings = new int[SENSORS.length];

    void place(double atX, double atY, double heading) {
        x = atX;
        y = atY;
        headingX = StrictMath.cos(heading);
        headingY = StrictMath.sin(heading);
    }

    void move(int action, Rng random) {
        double advance = (LEFT_WHEEL[action] + RIGHT_WHEEL[action]) / 4.0;
        double half = (RIGHT_WHEEL[action] - LEFT_WHEEL[action]) / 200.0 * (0.95 + 0.1 * random.nextDouble());
        // At 0.021 rad and under, these series are exact to a double's last digit, and far quicker than StrictMath.
        double square = half * half;
        double sine = half * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))));
        double cosine = 1 - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720)));
        turn(sine, cosine);
        x += advance * headingX * (0.9 + 0.2 * random.nextDouble());
        y += advance * headingY * (0.9 + 0.2 * random.nextDouble());
        turn(sine, cosine);
    }

    private void turn(double sine, double cosine) {
        double turned = headingX * cosine - headingY * sine;
        headingY = headingX * sine + headingY * cosine;
        headingX = turned;
    }

    /** Finds the nearest wall, and reads the sensors. */
    void sense(Arena arena, Rng random) {
        Arrays.fill(hits, Arena.REACH);
        wallX = Arena.REACH;
        wallY = 0;
        for (Segment wall : arena.near(x, y)) {
            double share = wall.nearestShare(x, y);
            double gapX = wall.x() + share * wall.dx() - x;
            double gapY = wall.y() + share * wall.dy() - y;
            double squared = gapX * gapX + gapY * gapY;
            if (squared < wallX * wallX + wallY * wallY) {
                wallX = gapX;
                wallY = gapY;
            }
            if (squared < Arena.REACH * Arena.REACH) {
                cast(wall);
            }
        }
        for (int sensor = 0; sensor < readings.length; sensor++) {
            int sum = 0;
            for (int ray = 0; ray < Sensor.RAYS; ray++) {
                sum += Sensor.value(ray, hits[sensor * Sensor.RAYS + ray]);
            }
            readings[sensor] = Sensor.noisy(sum, random);
        }
    }

    /** Works in the robot's own frame, where the rays never move. */
    private void cast(Segment wall) {
        double startForward = (wall.x() - x) * headingX + (wall.y() - y) * headingY;
        double startLeft = (wall.y() - y) * headingX - (wall.x() - x) * headingY;
        double spanForward = wall.dx() * headingX + wall.dy() * headingY;
        double spanLeft = wall.dy() * headingX - wall.dx() * headingY;
        double furthest = Sensor.range(0) * wall.length();
        for (int index = 0; index < SENSORS.length; index++) {
            Sensor sensor = SENSORS[index];
            double forward = startForward - sensor.forward;
            double left = startLeft - sensor.left;
            double area = forward * spanLeft - left * spanForward;
            // Most sensors are too far from the wall's line, or look along it or away.
            double facing = sensor.rayForward[0] * spanLeft - sensor.rayLeft[0] * spanForward;
            if (Math.abs(area) > furthest
                    || Math.abs(area) > Sensor.range(0) * (area < 0 ? -facing : facing) + SIDE_RAYS_GAIN * furthest) {
                continue;
            }
            for (int ray = 0; ray < Sensor.RAYS; ray++) {
                double slant = sensor.rayForward[ray] * spanLeft - sensor.rayLeft[ray] * spanForward;
                double along = forward * sensor.rayLeft[ray] - left * sensor.rayForward[ray];
                if (area * slant > 0
                        && along * (slant - along) >= 0
                        && area / slant < hits[index * Sensor.RAYS + ray]) {
                    hits[index * Sensor.RAYS + ray] = area / slant;
                }
            }
        }
    }

    double clearance() {
        return Math.sqrt(wallX * wallX + wallY * wallY);
    }

    boolean hasBumped() {
        return wallX * wallX + wallY * wallY < RADIUS * RADIUS;
    }

    /** From 0 to 1023. */
    int reading(int direction) {
        return Math.max(readings[2 * direction], readings[2 * direction + 1]);
    }

    /** Each sensor's reading, as a share of the highest. */
    void observe(float[] into) {
        for (int sensor = 0; sensor < readings.length; sensor++) {
            into[sensor] = (float) readings[sensor] / Sensor.SATURATED;
        }
    }

    /** The four readings, each in four bins, as the digits of one number. */
    int perception() {
        int bins = 0;
        for (int direction = 0; direction < 4; direction++) {
            bins = 4 * bins + reading(direction) / 256;
        }
        return bins;
    }
}
