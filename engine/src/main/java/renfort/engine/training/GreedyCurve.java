package renfort.engine.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.play.Evaluator;
import renfort.engine.play.ExactScorer;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.Evaluation;
import renfort.engine.results.NumberTable;
import renfort.engine.world.RandomStream;

/** Scores a training's greedy policy every so many steps, under {@code evaluate-every}. The training learns just what it would without. */
final class GreedyCurve {
    private static final long MOST_EVALUATIONS = 100_000;

    private final SeedTraining training;
    private final long every;
    private final int episodes;
    private final Interruption interruption;
    private final List<double[]> rows = new ArrayList<>();
    private @Nullable ExactScorer exact;

    /** @param past the evaluations of the run that this one continues */
    GreedyCurve(TrainingFactory seeds, SeedTraining training, Optional<NumberTable> past) {
        this.training = training;
        Experiment experiment = seeds.experiment();
        every = experiment.get(RunSettings.EVALUATE_EVERY).orElse(Long.MAX_VALUE);
        episodes = experiment.get(RunSettings.EVAL_EPISODES);
        interruption = seeds.interruption();
        past.ifPresent(table -> rows.addAll(table.rows()));
        if (isOn() && rows.stream().noneMatch(row -> Double.isNaN(row[3]))) {
            exact = seeds.grader()
                    .scorer(training.policy().world(), Evaluator.timeLimit(experiment))
                    .orElse(null);
        }
    }

    /** Refuses settings that would do nothing, or make a curve too long to keep. */
    static void check(Experiment experiment) {
        OptionalLong every = experiment.get(RunSettings.EVALUATE_EVERY);
        long steps = experiment.get(RunSettings.STEPS).orElse(0);

        if (every.isEmpty()) {
            experiment.draft().get(RunSettings.EVAL_EPISODES.name()).ifPresent(given -> {
                throw given.error(
                        "eval-episodes is for the evaluations of evaluate-every=N; 'evaluate RUN episodes=N' plays more after training");
            });
        } else if (experiment.predicts()) {
            throw new InputException(
                    "evaluate-every: under target, the policy never changes; the curve 'error' shows how its values are learned");
        } else if (steps > 0 && every.getAsLong() > steps) {
            throw new InputException("evaluate-every: " + every.getAsLong() + " is more than the " + steps
                    + " steps of the training, so nothing would be evaluated");
        } else if (steps / every.getAsLong() > MOST_EVALUATIONS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "evaluate-every: that makes %,d evaluations, and the most is %,d; a hundred make a good curve",
                    steps / every.getAsLong(),
                    MOST_EVALUATIONS));
        }
    }

    /** What is amiss with the evaluations of a finished training. A budget in episodes does not tell beforehand how many there will be. */
    static Optional<String> warning(Experiment experiment, NumberTable evaluations, long steps) {
        long every = experiment.get(RunSettings.EVALUATE_EVERY).orElseThrow();
        if (evaluations.rows().size() >= MOST_EVALUATIONS && steps / every > MOST_EVALUATIONS) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "Evaluations stopped at the most, which is %,d; give evaluate-every more steps.",
                    MOST_EVALUATIONS));
        }
        return Optional.of("The training ended before its first evaluation; give evaluate-every fewer steps.")
                .filter(any -> steps > 0 && evaluations.rows().isEmpty());
    }

    private boolean isOn() {
        return every < Long.MAX_VALUE;
    }

    /** The step of the next evaluation. Once that has passed, it waits for the end of the episode. */
    long dueStep() {
        if (rows.size() >= MOST_EVALUATIONS) {
            return Long.MAX_VALUE;
        }
        return rows.isEmpty() ? every : ((long) rows.get(rows.size() - 1)[1] / every + 1) * every;
    }

    /** Evaluates, if it is time to and that can be done now. */
    void update() {
        if (training.steps() >= dueStep()) {
            try {
                score().ifPresent(score -> rows.add(new double[] {
                    (double) training.episodes(), (double) training.steps(), score.greedy(), score.value()
                }));
            } catch (CancellationException e) {
                // It stays due, so resuming the run makes it.
            }
        }
    }

    private Optional<ExactScorer.Score> score() {
        Optional<ExactScorer.Score> score = exact == null ? Optional.empty() : exact.of(training.policy());
        if (score.isPresent()) {
            return score;
        }
        // What cost too much once would do so again.
        exact = null;
        FrozenPolicy policy = training.policy();
        // Each evaluation has its own episodes, and none has those of the final one.
        long luck = Rng.derive(
                RandomStream.EVALUATION_ENVIRONMENT.random(policy.seed()).state(), training.steps());
        return training.playthroughApart(luck).map(playthrough -> {
            Evaluation played = Evaluator.evaluate(policy.world(), playthrough, episodes, interruption);
            return new ExactScorer.Score(
                    played.meanReturn() / (policy.world().isContinuing() ? played.meanLength() : 1), Double.NaN);
        });
    }

    /** Empty if there are to be no evaluations. */
    Optional<NumberTable> table() {
        return Optional.of(new NumberTable(CurveColumns.OF_EVALUATIONS, List.copyOf(rows)))
                .filter(any -> isOn());
    }
}
