package renfort.classic;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** Moore's underpowered car in a valley (1990), with Gymnasium's physics. */
public final class MountainCar extends Described implements EnvironmentProvider {
    private static final Parameter<Integer> BOXES =
            Parameter.integer("boxes", 20, 2, 1000, "how finely tabular learners see position and velocity");

    public MountainCar() {
        super("mountain-car", "Rock a weak car back and forth to climb out of a valley", BOXES);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of(
                "gamma", "1", "episodes", "2000", "learner", "tile-sarsa", "explorer.epsilon", "0", "curve", "length");
    }

    @Override
    public Environment create(Request request) {
        return new Car(request.get(BOXES));
    }

    static final class Car extends PhysicalWorld {
        private static final Ending SUMMIT = Ending.success("summit");
        private static final Range POSITION = new Range(-1.2, 0.6);
        private static final Range VELOCITY = new Range(-0.07, 0.07);

        Car(int boxes) {
            super(new Boxes().evenly("position", POSITION, boxes).evenly("velocity", VELOCITY, boxes));
        }

        @Override
        public Scene draw(int state, double progress) {
            return Sketches.mountainCar(numbers[0]);
        }

        @Override
        public Tempo tempo() {
            return new Tempo(30, 1, OptionalInt.of(1));
        }

        @Override
        public List<String> actions() {
            return List.of("left", "coast", "right");
        }

        @Override
        public List<Ending> endings() {
            return List.of(SUMMIT);
        }

        @Override
        public int reset(Rng random) {
            numbers[0] = -0.6 + 0.2 * random.nextDouble();
            numbers[1] = 0;
            return perceive();
        }

        @Override
        public int step(int state, int action, Rng random, Feedback feedback) {
            double velocity =
                    clamp(numbers[1] + (action - 1) * 0.001 - 0.0025 * StrictMath.cos(3 * numbers[0]), VELOCITY);
            numbers[0] = clamp(numbers[0] + velocity, POSITION);
            numbers[1] = numbers[0] == POSITION.min() && velocity < 0 ? 0 : velocity;
            feedback.reward(-1);
            if (numbers[0] >= 0.5 && numbers[1] >= 0) {
                feedback.end(SUMMIT);
            }
            return perceive();
        }

        private static double clamp(double value, Range range) {
            return Math.max(range.min(), Math.min(range.max(), value));
        }
    }
}
