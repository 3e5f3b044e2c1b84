package renfort.classic;

import java.util.Map;
import java.util.OptionalInt;
import renfort.api.Drawable;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.api.vector.SimulatorProvider;
import renfort.api.vector.Visible;

/** A pendulum with a motor too weak to lift it at once, with the physics and the costs of Gymnasium's Pendulum-v1. */
public final class Pendulum extends Described implements SimulatorProvider {
    private static final Parameter<Double> GRAVITY =
            Parameter.number("gravity", 10, new Range(0, 100), "in metres a second squared");

    public Pendulum() {
        super("pendulum", "Swing a pendulum up and hold it there, with a torque of your choice", GRAVITY);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("max-steps", "200", "gamma", "0.95");
    }

    @Override
    public Simulator simulator(Request request) {
        return new Rod(request.get(GRAVITY));
    }

    static final class Rod implements Simulator, Visible {
        private static final double MOST_SPEED = 8;
        private static final double MOST_TORQUE = 2;
        private static final double TICK = 0.05;

        // Anticlockwise from upright, within half a turn.
        double angle;
        double speed;
        private final double gravity;
        private double torque;

        Rod(double gravity) {
            this.gravity = gravity;
        }

        @Override
        public Box observations() {
            return Box.of(new Range(-1, 1), new Range(-1, 1), new Range(-MOST_SPEED, MOST_SPEED));
        }

        @Override
        public Actions actions() {
            return Actions.real(new Range(-MOST_TORQUE, MOST_TORQUE));
        }

        @Override
        public void reset(Rng random) {
            angle = Math.PI * (2 * random.nextDouble() - 1);
            speed = 2 * random.nextDouble() - 1;
            torque = 0;
        }

        /** The rod has a mass and a length of 1. */
        @Override
        public void step(Action action, Rng random, Feedback feedback) {
            torque = action.number(0);
            feedback.reward(-(angle * angle + 0.1 * speed * speed + 0.001 * torque * torque));
            speed += TICK * (1.5 * gravity * StrictMath.sin(angle) + 3 * torque);
            speed = Math.max(-MOST_SPEED, Math.min(MOST_SPEED, speed));
            angle += TICK * speed;
            angle -= 2 * Math.PI * Math.rint(angle / (2 * Math.PI));
        }

        @Override
        public void observe(float[] into) {
            into[0] = (float) StrictMath.cos(angle);
            into[1] = (float) StrictMath.sin(angle);
            into[2] = (float) speed;
        }

        @Override
        public Scene draw(double progress) {
            return Sketches.pendulum(angle, torque / MOST_TORQUE);
        }

        @Override
        public Drawable.Tempo tempo() {
            return new Drawable.Tempo(1 / TICK, 1, OptionalInt.empty());
        }
    }
}
