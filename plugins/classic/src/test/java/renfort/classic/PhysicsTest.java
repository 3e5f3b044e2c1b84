package renfort.classic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.setting.Range;
import renfort.api.vector.Action;

class PhysicsTest implements Feedback {
    private double reward;
    private boolean ended;

    /** Each step starts from the reference's own row before, so that rounding cannot build up. */
    private void follow(String file, PhysicalWorld world) throws IOException {
        List<String> lines = Files.readAllLines(Path.of("../../engine/src/test/resources/gymnasium", file));
        int count = world.numbers.length;
        assertThat(lines).hasSizeGreaterThan(100);
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            double[] expected = Arrays.stream(cells, 3, 3 + count)
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            if (!cells[2].isEmpty()) {
                ended = false;
                world.step(world.perceive(), Integer.parseInt(cells[2]), new Rng(0), this);
                assertThat(world.numbers).as(line).containsExactly(expected, within(1e-12));
                assertThat(reward).isEqualTo(Double.parseDouble(cells[3 + count]));
                assertThat(ended).as(line).isEqualTo(Boolean.parseBoolean(cells[4 + count]));
            }
            System.arraycopy(expected, 0, world.numbers, 0, count);
        }
    }

    @Test
    void theCartPoleIsGymnasiums() throws IOException {
        follow("cartpole.trajectories.csv", new CartPole.Cart());
        assertThat(new CartPole.Cart().space().size()).isEqualTo(162);
    }

    @Test
    void theMountainCarIsGymnasiums() throws IOException {
        follow("mountaincar.trajectories.csv", new MountainCar.Car(20));
    }

    @Test
    void eitherSideOfZeroIsAnotherBox() {
        Boxes boxes = new Boxes().evenly("x", new Range(-2, 2), 4);
        assertThat(boxes.state(new double[] {-0.5})).isEqualTo(1);
        assertThat(boxes.state(new double[] {0.5})).isEqualTo(2);
    }

    @Override
    public void reward(double amount) {
        reward = amount;
    }

    @Override
    public void end(Ending ending) {
        ended = true;
    }

    @Override
    public void measure(int index, double amount) {}

    @Test
    void thePendulumIsGymnasiums() throws IOException {
        List<String> lines =
                Files.readAllLines(Path.of("../../engine/src/test/resources/gymnasium/pendulum.trajectories.csv"));
        assertThat(lines).hasSizeGreaterThan(100);
        var rod = new Pendulum.Rod(10);
        for (String line : lines.subList(1, lines.size())) {
            double[] row = Stream.of(line.split(",", -1))
                    .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                    .toArray();
            if (row[1] > 0) {
                rod.step(new Torque(row[2]), new Rng(0), this);
                assertThat(new double[] {Math.IEEEremainder(rod.angle - row[3], 2 * Math.PI), rod.speed, reward})
                        .as(line)
                        .containsExactly(new double[] {0, row[4], row[5]}, within(1e-12));
                float[] seen = new float[3];
                rod.observe(seen);
                assertThat(seen)
                        .containsExactly(new float[] {(float) row[6], (float) row[7], (float) row[4]}, within(1e-6f));
            }
            rod.angle = Math.IEEEremainder(row[3], 2 * Math.PI);
            rod.speed = row[4];
        }
        assertThat(ended).isFalse();
    }

    private record Torque(double value) implements Action {
        @Override
        public int index() {
            throw new AssertionError();
        }

        @Override
        public double number(int index) {
            return value;
        }
    }
}
