package renfort.engine.play;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.IntUnaryOperator;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.results.Evaluation;
import renfort.engine.tabular.Agent;
import renfort.engine.tabular.Episode;
import renfort.engine.world.RandomStream;
import renfort.engine.world.World;

/** Plays a learner's greedy policy without learning, on generators of its own. */
public final class Evaluator {
    /** How many episodes an evaluation has unless the user says. */
    public static final int EPISODES = 100;
    /** The time limit under {@code max-steps=none}, since a greedy policy may circle for ever. */
    private static final long LONGEST_EPISODE = 100_000;

    private Evaluator() {}

    public static long timeLimit(Experiment experiment) {
        return experiment.get(RunSettings.MAX_STEPS).orElse(LONGEST_EPISODE);
    }

    public static Evaluation evaluate(
            Experiment experiment, Agent agent, long seed, long episodes, Interruption interruption) {
        World world = agent.world();
        long timeLimit = timeLimit(experiment);
        var episode = new Episode(world, RandomStream.EVALUATION_ENVIRONMENT.random(seed), agent.gamma, timeLimit);
        IntUnaryOperator greedy = agent.greedy(RandomStream.EVALUATION_TIES.random(seed));
        Map<String, Long> endings = new TreeMap<>();
        Set<String> failures = new TreeSet<>();
        double[] measured = new double[world.measures().size()];
        double total = 0;
        long steps = 0;
        for (long number = 1; number <= episodes; number++) {
            Plugin acting = world.plugin();
            try {
                episode.begin();
                while (!episode.isOver()) {
                    interruption.check();
                    acting = world.units().isPresent() ? world.plugin() : agent.learnerPlugin;
                    int action = greedy.applyAsInt(episode.next());
                    if (!world.allows(episode.next(), action)) {
                        throw episode.illegal(action);
                    }
                    acting = world.plugin();
                    episode.take(action);
                }
            } catch (CancellationException e) {
                throw e;
            } catch (Throwable e) {
                String moment = "in evaluation episode " + number + ", step " + (episode.length() + 1);
                throw episode.blame(acting, moment + " (seed " + seed + ")", e);
            }
            endings.merge(episode.endingName(), 1L, Long::sum);
            failures.addAll(episode.failure());
            Arrays.setAll(measured, index -> measured[index] + episode.measured(index));
            total += episode.total();
            steps += episode.length();
        }
        Map<String, Double> measures = new LinkedHashMap<>();
        for (int index = 0; index < measured.length; index++) {
            measures.put(world.measures().get(index), measured[index] / (double) episodes);
        }
        return new Evaluation(episodes, steps, total / (double) episodes, endings, measures, List.copyOf(failures));
    }
}
