package renfort.engine.tabular;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Problem;
import renfort.engine.training.Clock;

/** Trains one step at a time, and says what each step changed. It stores nothing. */
public final class StepTracer {
    /**
     * One value that a step changed.
     *
     * @param alpha the step size, where the learner has one and used it on this pair
     */
    public record Change(
            String state,
            String action,
            double before,
            double after,
            @Nullable Double alpha) {}

    /**
     * One step, with the numbers that its update drew on.
     *
     * @param values the state's legal actions' values when the action was chosen
     * @param ending empty if the episode goes on
     * @param nextValues those of the next state before the update; none after an ending
     */
    public record Step(
            long episode,
            long step,
            String state,
            Map<String, Double> values,
            String action,
            double reward,
            String next,
            String ending,
            Map<String, Double> nextValues,
            double gamma,
            List<Change> changes) {}

    private final TabularTraining loop;
    private final Problem problem;
    // The states met so far, as they were after the last step.
    private final Map<Integer, double[]> known = new LinkedHashMap<>();

    public StepTracer(TabularTraining loop) {
        this.loop = loop;
        problem = loop.agent().world().problem();
    }

    /** The next step, unless a plugin has stopped the training. */
    public Optional<Step> next() {
        Episode episode = loop.prepare();
        Agent agent = loop.agent();
        long number = loop.episodes() + 1;
        long steps = loop.steps();
        double gamma = agent.gamma();
        int state = episode.next();
        known.put(state, row(state));
        Map<String, Double> values = named(row(state));
        Clock.Reading alphas = agent.alpha == null ? null : agent.alpha.reading(known.keySet(), problem.actionCount());

        loop.advance(steps + 1, Long.MAX_VALUE);
        if (loop.steps() == steps) {
            return Optional.empty();
        }
        Map<String, Double> nextValues =
                episode.ended() ? Map.of() : named(known.computeIfAbsent(episode.next(), this::row));
        List<Change> changes = new ArrayList<>();
        known.replaceAll((met, before) -> {
            double[] after = row(met);
            for (int action = 0; action < after.length; action++) {
                if (after[action] != before[action]) {
                    changes.add(new Change(
                            problem.space().name(met),
                            problem.actions().get(action),
                            before[action],
                            after[action],
                            alphas == null ? null : alphas.used(met, action)));
                }
            }
            return after;
        });
        return Optional.of(new Step(
                number,
                episode.length(),
                problem.space().name(state),
                values,
                problem.actions().get(episode.action()),
                episode.reward(),
                problem.space().name(episode.next()),
                episode.isOver() ? episode.endingName() : "",
                nextValues,
                gamma,
                changes));
    }

    private double[] row(int state) {
        return loop.agent()
                .read(
                        "while its values were read",
                        learner -> IntStream.range(0, problem.actionCount())
                                .mapToDouble(learner.row(state)::value)
                                .toArray());
    }

    private Map<String, Double> named(double[] row) {
        Map<String, Double> named = new LinkedHashMap<>();
        IntStream.range(0, row.length)
                .filter(action -> Double.isFinite(row[action]))
                .forEach(action -> named.put(problem.actions().get(action), row[action]));
        return named;
    }
}
