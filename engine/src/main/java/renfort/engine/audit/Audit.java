package renfort.engine.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.engine.experiment.Experiment;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.Budget;
import renfort.engine.tabular.RandomPlay;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/**
 * Whether a world's perception is fit to learn from, judged on random play.
 *
 * @param perceptions the world's, or one for each unit that had a turn
 */
public record Audit(long episodes, long steps, List<Perception> perceptions) {
    private static final int MOST_POINTS = 400;

    /**
     * What was found of one perception.
     *
     * @param unit empty in a world without units
     * @param h1 how uncertain an action's result is, from 0 to 1
     * @param h2 how little the result tells of the action, from 0 to 1
     * @param markov null on too little data
     */
    public record Perception(
            String unit,
            double h1,
            double h2,
            int transitions,
            @Nullable Boolean markov,
            @Nullable Clue clue,
            List<Point> curve) {}

    /** Where things stood at the end of an episode. */
    public record Point(long episode, double h1, double h2, int transitions) {}

    /** Plays until either count is reached. */
    public static Audit of(Experiment experiment, Budget budget, Monitor monitor) {
        try (World world = World.build(experiment)) {
            return of(experiment, world, budget, monitor);
        }
    }

    private static Audit of(Experiment experiment, World world, Budget budget, Monitor monitor) {
        Compatibility.requireStates("audit", world);
        world.checkTrainable();
        List<PerceptionLog> logs = world.units()
                .map(units -> units.roles().stream()
                        .map(role -> new PerceptionLog(role.name(), role.problem()))
                        .toList())
                .orElseGet(() -> List.of(new PerceptionLog("", world.problem())));
        var play = new RandomPlay(experiment, world, logs);
        List<List<Point>> curves =
                logs.stream().<List<Point>>map(log -> new ArrayList<>()).toList();
        long episodes = 0;
        long steps = 0;
        long spacing = 1;
        boolean last = false;
        while (!last) {
            steps += play.episode(budget.stepLimit() - steps, monitor.interruption());
            last = ++episodes == budget.episodeLimit() || steps == budget.stepLimit();
            if (last || episodes % spacing == 0) {
                for (int i = 0; i < logs.size(); i++) {
                    PerceptionLog log = logs.get(i);
                    curves.get(i).add(new Point(episodes, log.h1.mean(), log.h2.mean(), log.h1.distinct()));
                }
            }
            if (!last && curves.get(0).size() == MOST_POINTS) {
                long wider = spacing *= 2;
                curves.forEach(curve -> curve.removeIf(point -> point.episode % wider != 0));
            }
        }
        List<Perception> judged = IntStream.range(0, logs.size())
                .filter(i -> !logs.get(i).steps.isEmpty())
                .mapToObj(i -> judge(logs.get(i), curves.get(i), monitor))
                .toList();
        return new Audit(episodes, steps, judged);
    }

    private static Perception judge(PerceptionLog log, List<Point> curve, Monitor monitor) {
        var test = new ClueSearch(log, monitor.interruption()::check);
        Clue clue = test.clue().orElse(null);
        Boolean markov = (clue != null || test.hasEnoughData()) ? Boolean.valueOf(clue == null) : null;
        return new Perception(log.unit, log.h1.mean(), log.h2.mean(), log.h1.distinct(), markov, clue, curve);
    }

    /** The mean over the perceptions. */
    public double mean(ToDoubleFunction<Perception> figure) {
        return perceptions.stream().mapToDouble(figure).average().orElseThrow();
    }

    /** False if any perception is not; null if that is not known of some. */
    public @Nullable Boolean markov() {
        if (perceptions.stream().anyMatch(perception -> perception.clue != null)) {
            return false;
        }
        return perceptions.stream().anyMatch(perception -> perception.markov == null) ? null : Boolean.TRUE;
    }
}
