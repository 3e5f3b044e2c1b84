package renfort.classic;

import java.util.Arrays;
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
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** A pole hinged on a cart, with Gymnasium's physics and the 162 boxes of Barto, Sutton and Anderson (1983). */
public final class CartPole extends Described implements EnvironmentProvider {
    public CartPole() {
        super("cart-pole", "Push a cart left or right to keep its pole up");
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of(
                "max-steps", "500",
                "steps", "1000000",
                "learner", "tile-sarsa",
                "learner.tiles", "4",
                "explorer.epsilon", "linear(0.3, 0.02, over=50%)");
    }

    @Override
    public Environment create(Request request) {
        return new Cart();
    }

    static final class Cart extends PhysicalWorld {
        private static final Ending FELL = Ending.failure("fell");
        private static final Ending OFF_TRACK = Ending.failure("off-track");
        private static final double DEGREE = Math.PI / 180;
        private static final double TRACK = 2.4;
        private static final double MOST_ANGLE = 12 * DEGREE;
        private static final double GRAVITY = 9.8;
        private static final double POLE_MASS = 0.1;
        private static final double TOTAL_MASS = 1.1;
        private static final double HALF_LENGTH = 0.5;
        private static final double FORCE = 10;
        private static final double TICK = 0.02;

        Cart() {
            super(new Boxes()
                    .cut("position", new Range(-TRACK, TRACK), -0.8, 0.8)
                    .cut("velocity", new Range(-3, 3), -0.5, 0.5)
                    .cut("angle", new Range(-MOST_ANGLE, MOST_ANGLE), -6 * DEGREE, -DEGREE, 0, DEGREE, 6 * DEGREE)
                    .cut("spin", new Range(-3, 3), -50 * DEGREE, 50 * DEGREE));
        }

        @Override
        public Scene draw(int state, double progress) {
            return Sketches.cartPole(numbers[0], numbers[2]);
        }

        @Override
        public Tempo tempo() {
            return new Tempo(25, 1, OptionalInt.empty());
        }

        @Override
        public List<String> actions() {
            return List.of("left", "right");
        }

        @Override
        public List<Ending> endings() {
            return List.of(FELL, OFF_TRACK);
        }

        @Override
        public int reset(Rng random) {
            Arrays.setAll(numbers, i -> 0.1 * random.nextDouble() - 0.05);
            return perceive();
        }

        @Override
        public int step(int state, int action, Rng random, Feedback feedback) {
            double sin = StrictMath.sin(numbers[2]);
            double cos = StrictMath.cos(numbers[2]);
            double push = ((action == 1 ? FORCE : -FORCE) + POLE_MASS * HALF_LENGTH * numbers[3] * numbers[3] * sin)
                    / TOTAL_MASS;
            double turning =
                    (GRAVITY * sin - cos * push) / (HALF_LENGTH * (4.0 / 3 - POLE_MASS * cos * cos / TOTAL_MASS));
            numbers[0] += TICK * numbers[1];
            numbers[1] += TICK * (push - POLE_MASS * HALF_LENGTH * turning * cos / TOTAL_MASS);
            numbers[2] += TICK * numbers[3];
            numbers[3] += TICK * turning;
            feedback.reward(1);
            if (Math.abs(numbers[2]) > MOST_ANGLE) {
                feedback.end(FELL);
            } else if (Math.abs(numbers[0]) > TRACK) {
                feedback.end(OFF_TRACK);
            }
            return perceive();
        }
    }
}
