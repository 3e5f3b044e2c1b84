package renfort.classic;

import java.util.List;
import java.util.Map;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.kit.ModelledWorld;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/**
 * A driver facing a light. Each step pays the speed reached, which driving raises and stopping lowers by one. Moving on
 * red risks a crash, the more so when fast. So a fast car must brake on amber, and a slow one need not.
 */
public final class TrafficLight extends Described implements EnvironmentProvider {
    private enum Sight {
        COLOUR,
        COLOUR_AND_SPEED
    }

    private static final Parameter<Sight> SEES =
            Parameter.choice("sees", Sight.COLOUR_AND_SPEED, "what the driver perceives");
    private static final Factor COLOUR = Factor.labelled("colour", "green", "amber", "red");
    private static final Factor SPEED = Factor.labelled("speed", "stopped", "slow", "fast");
    private static final List<String> ACTIONS = List.of("stop", "drive");
    private static final Ending CRASH = Ending.failure("crash");

    public TrafficLight() {
        super("traffic-light", "Stop or drive, seeing the light alone or the speed too", SEES);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("gamma", "0.9", "max-steps", "100", "steps", "1000000");
    }

    @Override
    public Environment create(Request request) {
        return request.get(SEES) == Sight.COLOUR ? new ColourAlone() : new Road();
    }

    /** A state is colour × 3 + speed. */
    private static final class Road extends ModelledWorld implements Drawable {
        private static final int RED = 2;
        private static final double[] CHANGE = {0.2, 1, 0.3};
        private static final double[] RISK = {0, 0.2, 0.5};
        private static final double CRASH_REWARD = -50;

        @Override
        public Space space() {
            return Space.of(COLOUR, SPEED);
        }

        @Override
        public List<String> actions() {
            return ACTIONS;
        }

        @Override
        public List<Ending> endings() {
            return List.of(CRASH);
        }

        @Override
        public Scene draw(int state, double progress) {
            return Sketches.trafficLight(state / 3, state % 3);
        }

        @Override
        public void starts(Starts starts) {
            starts.add(1, 0);
        }

        @Override
        public void outcomes(int state, int action, Outcomes outcomes) {
            int colour = state / 3;
            int speed = Math.max(0, Math.min(2, state % 3 + 2 * action - 1));
            double risk = colour == RED ? RISK[speed] : 0;
            outcomes.add(risk, state, CRASH_REWARD, CRASH);
            outcomes.add((1 - risk) * CHANGE[colour], (colour + 1) % 3 * 3 + speed, speed, null);
            outcomes.add((1 - risk) * (1 - CHANGE[colour]), colour * 3 + speed, speed, null);
        }
    }

    /** The same road with the speed hidden. It is no longer Markov, so it has no model. */
    private static final class ColourAlone implements Snapshots, Drawable {
        private final Road road = new Road();
        private int hidden;

        @Override
        public Space space() {
            return Space.of(COLOUR);
        }

        @Override
        public List<String> actions() {
            return ACTIONS;
        }

        @Override
        public List<Ending> endings() {
            return road.endings();
        }

        @Override
        public int reset(Rng random) {
            hidden = road.reset(random);
            return hidden / 3;
        }

        @Override
        public int step(int state, int action, Rng random, Feedback feedback) {
            hidden = road.step(hidden, action, random, feedback);
            return hidden / 3;
        }

        @Override
        public Scene draw(int state, double progress) {
            return road.draw(hidden, progress);
        }

        @Override
        public Runnable snapshot() {
            int saved = hidden;
            return () -> hidden = saved;
        }
    }
}
