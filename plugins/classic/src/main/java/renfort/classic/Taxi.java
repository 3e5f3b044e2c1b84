package renfort.classic;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Dietterich's taxi (2000), with the rules and the state numbers of Gymnasium's Taxi-v4. */
public final class Taxi extends Described implements EnvironmentProvider {
    private static final Parameter<Boolean> MASK =
            Parameter.flag("mask", false, "rule out the actions that would change nothing");

    public Taxi() {
        super("taxi", "Fetch a passenger and drive them to their stop", MASK);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("max-steps", "200");
    }

    @Override
    public Environment create(Request request) {
        return request.get(MASK) ? new Masked() : new Town();
    }

    private static class Town implements Snapshots.Memoryless, Model, Drawable {
        private static final Ending DELIVERED = Ending.success("delivered");
        private static final Space SPACE = Space.of(
                Factor.numbered("row", 5),
                Factor.numbered("column", 5),
                Factor.labelled("passenger", "red", "green", "yellow", "blue", "aboard"),
                Factor.labelled("destination", "red", "green", "yellow", "blue"));
        // Cells are row × 5 + column.
        private static final List<Integer> STOPS = List.of(0, 4, 20, 23);
        private static final Set<Integer> WALL_TO_THE_EAST = Set.of(1, 6, 15, 17, 20, 22);
        private static final int ABOARD = 4;
        private static final int PICK_UP = 4;
        private static final int DROP_OFF = 5;
        private static final int[] STARTS = IntStream.range(0, 500)
                .filter(state -> state / 4 % 5 != ABOARD && state / 4 % 5 != state % 4)
                .toArray();
        static final int[] NEXT = IntStream.range(0, 500 * 6)
                .map(pair -> next(pair / 6, pair % 6))
                .toArray();

        private static int next(int state, int action) {
            int cell = state / 20;
            int passenger = state / 4 % 5;
            switch (action) {
                case 0 -> cell += cell < 20 ? 5 : 0;
                case 1 -> cell -= cell >= 5 ? 5 : 0;
                case 2 -> cell += cell % 5 < 4 && !WALL_TO_THE_EAST.contains(cell) ? 1 : 0;
                case 3 -> cell -= cell % 5 > 0 && !WALL_TO_THE_EAST.contains(cell - 1) ? 1 : 0;
                case PICK_UP -> passenger = passenger == STOPS.indexOf(cell) ? ABOARD : passenger;
                default -> passenger = passenger == ABOARD && STOPS.contains(cell) ? STOPS.indexOf(cell) : passenger;
            }
            return (cell * 5 + passenger) * 4 + state % 4;
        }

        private static boolean delivers(int state, int action, int next) {
            return action == DROP_OFF && next != state && next / 4 % 5 == next % 4;
        }

        private static double reward(int state, int action, int next) {
            return action < PICK_UP ? -1 : next == state ? -10 : delivers(state, action, next) ? 20 : -1;
        }

        @Override
        public Space space() {
            return SPACE;
        }

        @Override
        public Scene draw(int state, double progress) {
            return Sketches.taxi(state / 20, state / 4 % 5, state % 4, STOPS, WALL_TO_THE_EAST);
        }

        @Override
        public List<String> actions() {
            return List.of("south", "north", "east", "west", "pick-up", "drop-off");
        }

        @Override
        public List<Ending> endings() {
            return List.of(DELIVERED);
        }

        @Override
        public int reset(Rng random) {
            return STARTS[random.nextInt(STARTS.length)];
        }

        @Override
        public int step(int state, int action, Rng random, Feedback feedback) {
            int next = NEXT[6 * state + action];
            feedback.reward(reward(state, action, next));
            if (delivers(state, action, next)) {
                feedback.end(DELIVERED);
            }
            return next;
        }

        @Override
        public void starts(Starts starts) {
            Arrays.stream(STARTS).forEach(state -> starts.add(1.0 / STARTS.length, state));
        }

        @Override
        public void outcomes(int state, int action, Outcomes outcomes) {
            int next = NEXT[6 * state + action];
            outcomes.add(1, next, reward(state, action, next), delivers(state, action, next) ? DELIVERED : null);
        }
    }

    private static final class Masked extends Town implements LegalActions {
        @Override
        public boolean isLegal(int state, int action) {
            return NEXT[6 * state + action] != state;
        }
    }
}
