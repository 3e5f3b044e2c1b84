package renfort.khepera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Line2D;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.Rng;
import renfort.api.setting.Input;

class RobotTest {
    private final Robot robot = new Robot();
    private final Rng random = new Rng(0);

    private static List<Arena> rooms(String name) {
        return Rooms.of(new Input.Preset(name));
    }

    /** From 40 mm, s1 is 17 mm away: its centre ray is worth 750, and each side ray, at 18.8 mm, 600. */
    @Test
    void readsAWallOnItsLeftAsWorkedByHand() {
        robot.place(500, 960, 0);
        Arena room = rooms("room").get(0);
        robot.sense(room, random);
        assertThat(robot.hits[0]).isCloseTo(17, within(1e-9));
        assertThat(robot.hits[1]).isCloseTo(18.7574, within(1e-4));
        assertThat(robot.reading(Robot.LEFT)).isEqualTo(1023);
        assertThat(robot.reading(Robot.RIGHT)).isLessThan(7);
        assertThat(robot.hasBumped()).isFalse();
        // From 62 mm it is 39 mm away: 160 + 60 + 60, and noise of a tenth.
        robot.place(500, 938, 0);
        IntSummaryStatistics readings = IntStream.range(0, 2000)
                .map(i -> {
                    robot.sense(room, random);
                    return robot.reading(Robot.LEFT);
                })
                .summaryStatistics();
        assertThat(List.of(readings.getMin(), readings.getMax())).containsExactly(252, 307);
    }

    @Test
    void movesAsItsWheelsSay() {
        robot.place(0, 0, 0);
        IntStream.range(0, 10_000).forEach(step -> robot.move(Robot.AHEAD, random));
        assertThat(robot.x).isCloseTo(15_000, within(30.0));
        assertThat(robot.y).isZero();
        // Half a millimetre and 0.02 rad a step make a circle of radius 25 mm.
        robot.place(0, 0, 0);
        IntStream.range(0, 157).forEach(step -> robot.move(Robot.VEER_LEFT, random));
        assertThat(robot.y).isCloseTo(50, within(1.0));
        assertThat(robot.headingX).isCloseTo(-1, within(0.001));
        IntStream.range(0, 5_000_000).forEach(step -> robot.move(Robot.SPIN_RIGHT, random));
        assertThat(Math.hypot(robot.headingX, robot.headingY)).isCloseTo(1, within(1e-9));
    }

    /** Java2D's own geometry, on every wall, checks the grid and the short cuts. */
    @Test
    void raysAndBumpsAgreeWithBruteForce() {
        int touching = 0;
        for (Arena arena : rooms(Rooms.ANY)) {
            List<Line2D> walls = arena.walls.stream()
                    .<Line2D>map(
                            wall -> new Line2D.Double(wall.x(), wall.y(), wall.x() + wall.dx(), wall.y() + wall.dy()))
                    .toList();
            for (int pose = 0; pose < 1500; pose++) {
                double heading = 7 * random.nextDouble();
                robot.place(1000 * random.nextDouble(), 1000 * random.nextDouble(), heading);
                robot.sense(arena, random);
                assertThat(robot.hasBumped())
                        .isEqualTo(walls.stream().anyMatch(wall -> wall.ptSegDist(robot.x, robot.y) < 27.5));
                for (int i = 0; i < robot.hits.length; i++) {
                    Sensor sensor = Sensor.ALL.get(i / 3);
                    int ray = i % 3;
                    double x = robot.x + sensor.forward * Math.cos(heading) - sensor.left * Math.sin(heading);
                    double y = robot.y + sensor.forward * Math.sin(heading) + sensor.left * Math.cos(heading);
                    double angle = heading + Math.atan2(sensor.rayLeft[ray], sensor.rayForward[ray]);
                    DoublePredicate meets = length -> walls.stream()
                            .anyMatch(wall -> wall.intersectsLine(
                                    x, y, x + length * Math.cos(angle), y + length * Math.sin(angle)));
                    double hit = robot.hits[i];
                    assertThat(meets.test(Math.min(hit, Sensor.range(ray)) - 1e-6))
                            .isFalse();
                    if (hit <= Sensor.range(ray)) {
                        assertThat(meets.test(hit + 1e-6)).isTrue();
                        touching++;
                    }
                }
            }
        }
        assertThat(touching).isGreaterThan(20_000);
    }

    @Test
    void noPresetCrossesItself() {
        assertThat(rooms(Rooms.ANY))
                .hasSize(10)
                .allSatisfy(arena -> assertThat(arena.outline.crossing()).isEmpty());
    }
}
