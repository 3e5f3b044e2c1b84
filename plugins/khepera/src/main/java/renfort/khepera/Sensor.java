package renfort.khepera;

import java.util.Arrays;
import java.util.List;
import renfort.api.Rng;

/** An infrared sensor: where it sits and looks, forward and to the left of the robot's centre, and its three rays. */
final class Sensor {
    static final int SATURATED = 1023;

    /** From the left, round the front, to the two at the back. */
    static final List<Sensor> ALL = List.of(
            new Sensor(9.5, 23, 90),
            new Sensor(18, 17.5, 45),
            new Sensor(24.5, 5.5, 0),
            new Sensor(24.5, -5.5, 0),
            new Sensor(18, -17.5, -45),
            new Sensor(9.5, -23, -90),
            new Sensor(-23, -9.5, 180),
            new Sensor(-23, 9.5, 180));

    static final int RAYS = 3;

    // What a ray is worth, by the distance to the first wall rounded up to a millimetre.
    private static final int[] CENTRE = steps(12, 900, 20, 750, 32, 650, 44, 160, 58, 40);
    private static final int[] SIDE = steps(6, 1023, 11, 800, 19, 600, 30, 400, 44, 60);

    final double forward;
    final double left;
    final double[] rayForward = new double[RAYS];
    final double[] rayLeft = new double[RAYS];

    private Sensor(double forward, double left, double degrees) {
        this.forward = forward;
        this.left = left;
        int[] turns = {0, 25, -25};
        Arrays.setAll(rayForward, ray -> StrictMath.cos(Math.toRadians(degrees + turns[ray])));
        Arrays.setAll(rayLeft, ray -> StrictMath.sin(Math.toRadians(degrees + turns[ray])));
    }

    private static int[] steps(int... limitsAndValues) {
        int[] values = new int[1 + limitsAndValues[limitsAndValues.length - 2]];
        for (int i = limitsAndValues.length - 2; i >= 0; i -= 2) {
            Arrays.fill(values, 0, 1 + limitsAndValues[i], limitsAndValues[i + 1]);
        }
        return values;
    }

    /** How far a ray sees. */
    static int range(int ray) {
        return (ray == 0 ? CENTRE : SIDE).length - 1;
    }

    static int value(int ray, double distance) {
        return distance > range(ray) ? 0 : (ray == 0 ? CENTRE : SIDE)[(int) Math.ceil(distance)];
    }

    /** A reading, from the sum of the rays' values. */
    static int noisy(int sum, Rng random) {
        if (sum == 0) {
            return random.nextInt(7);
        }
        return sum >= SATURATED ? SATURATED : Math.min(SATURATED, (int) (sum * (0.9 + 0.2 * random.nextDouble())));
    }
}
