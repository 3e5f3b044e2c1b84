package renfort.khepera;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.InputException;
import renfort.api.kit.Described;
import renfort.api.setting.Input;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** The robot of section 2.6.3 of Davesne's thesis (Évry, 2002), in its two learning contexts. */
public final class Khepera extends Described implements EnvironmentProvider {
    private enum Context {
        C1,
        C2
    }

    private enum Task {
        WALL,
        GOAL
    }

    private static final Parameter<Input> WORLD =
            Parameter.json("world", "home", Rooms.PRESETS, "the room; 'any' draws one of the ten for each episode");
    private static final Parameter<Context> CONTEXT =
            Parameter.choice("context", Context.C2, "c1: one learner must not bump; c2: four units follow walls");
    private static final Parameter<Task> TASK =
            Parameter.choice("task", Task.WALL, "goal: drive trained units to a goal, in evaluate, watch or record");
    private static final Parameter<UnitRules> RULES =
            Parameter.choice("rules", UnitRules.REPAIRED, "which unit and decision a bump is charged to");
    private static final Parameter<Integer> STREAK =
            Parameter.integer("streak", 3, 1, 1_000_000, "the successes in a row, on each side, that end the training");
    private static final Parameter<Optional<Place>> START = Place.parameter("start", "where a trip to a goal begins");
    private static final Parameter<Optional<Place>> GOAL = Place.parameter("goal", "where it ends");

    private static final long SHORTEST_TRIP_LIMIT = 30_000;

    public Khepera() {
        super(
                "khepera",
                "A round robot with eight noisy sensors, which follows walls and reaches goals",
                WORLD,
                CONTEXT,
                TASK,
                RULES,
                STREAK,
                START,
                GOAL);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        long limit = settings.get(TASK) == Task.WALL ? BumpAvoidance.LENGTH : tripLimit(settings.get(WORLD));
        return Map.of(
                "learner", "cbl",
                "explorer", "greedy",
                "ties", "first",
                "episodes", "300",
                "max-steps", Long.toString(limit),
                "curve", "progress");
    }

    /** A trip may go round every wall, more than once, at about a millimetre a step. */
    private static long tripLimit(Input world) {
        double longest = Rooms.of(world).stream().mapToDouble(Arena::wallLength).reduce(0, Math::max);
        return Math.max(SHORTEST_TRIP_LIMIT, 3 * (long) longest);
    }

    @Override
    public Environment create(Request request) {
        List<Arena> arenas = Rooms.of(request.get(WORLD));
        boolean flat = request.get(CONTEXT) == Context.C1;
        if (request.get(TASK) == Task.GOAL) {
            if (flat) {
                throw new InputException("env.task=goal needs the units of env.context=c2");
            }
            return new GoalReaching(arenas, request.get(RULES), request.get(START), request.get(GOAL)).checked();
        } else if (request.get(START).or(() -> request.get(GOAL)).isPresent()) {
            throw new InputException("env.start and env.goal are for env.task=goal");
        }
        return flat
                ? new BumpAvoidance(arenas, Optional.empty()).checked()
                : new WallFollowing(arenas, request.get(RULES), request.get(STREAK)).checked();
    }
}
