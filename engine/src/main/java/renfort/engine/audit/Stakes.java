package renfort.engine.audit;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import renfort.api.Features;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.play.Evaluator;
import renfort.engine.results.Budget;
import renfort.engine.results.Evaluation;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/**
 * How much it matters that a perception is not Markov: what an agent comes to with it, beside one that has learned nothing, and
 * one that remembers a step more.
 *
 * @param withHistory null if that makes too many states
 */
public record Stakes(
        String learner,
        Score untrained,
        Score trained,
        @Nullable Score withHistory) {
    /** A share of successes from which little is left to gain. */
    private static final double NEARLY_ALWAYS = 0.95;

    /**
     * A greedy policy's episodes.
     *
     * @param successes their share of the episodes; null if the world names no success
     */
    public record Score(double meanReturn, @Nullable Double successes) {}

    /** Trains the first seed twice, and stores nothing. */
    public static Stakes of(Experiment asked, Catalog catalog, Interruption interruption) {
        Experiment experiment = withTable(asked, catalog);
        Budget budget = Budget.of(experiment.get(RunSettings.EPISODES), experiment.get(RunSettings.STEPS));
        Score trained = score(experiment, catalog, budget, interruption);
        Score withHistory;
        try {
            Draft longer = experiment
                    .draft()
                    .with(RunSettings.HISTORY.name() + "=" + (experiment.get(RunSettings.HISTORY) + 1));
            withHistory = score(Experiment.resolve(longer, catalog), catalog, budget, interruption);
        } catch (InputException e) {
            withHistory = null;
        }
        return new Stakes(
                experiment.plugin(Slot.LEARNER).id(),
                score(experiment, catalog, new Budget(null, 0L), interruption),
                trained,
                withHistory);
    }

    /** A learner that sees more than the states would say nothing of them, so the usual table takes its place. */
    private static Experiment withTable(Experiment asked, Catalog catalog) {
        Plugin learner = asked.plugin(Slot.LEARNER);
        if (!asked.learnsInBatches()
                && !learner.call("while listing its needs", ((LearnerProvider) learner.provider())::needs)
                        .contains(Features.class)) {
            return asked;
        }
        Draft rest = asked.draft().without(key -> Slot.LEARNER.owns(key) || key.equals(RunSettings.COPIES.name()));
        return Experiment.resolve(
                rest.with(Slot.LEARNER.key() + "=" + Defaults.id(Kind.LEARNER).orElseThrow()), catalog);
    }

    private static Score score(Experiment experiment, Catalog catalog, Budget budget, Interruption interruption) {
        try (World world = World.build(experiment)) {
            Compatibility.checkTraining(experiment, world, catalog);
            var training = new TabularTraining(experiment, world, experiment.get(RunSettings.SEED), null);
            while (!training.hasReached(budget)) {
                interruption.check();
                training.advance(Math.min(budget.stepLimit(), training.steps() + 1000), budget.episodeLimit());
            }
            training.breakOff();
            Evaluation played = Evaluator.evaluate(training.policy(), Evaluator.EPISODES, interruption);
            long successes = world.successes().stream()
                    .mapToLong(ending -> played.endings().getOrDefault(ending, 0L))
                    .sum();
            return new Score(
                    played.meanReturn(),
                    world.successes().isEmpty() ? null : (double) successes / (double) played.episodes());
        }
    }

    /** Whether the agent nearly always succeeds all the same, which chance alone does not. */
    public boolean succeedsAnyway() {
        return trained.successes != null
                && trained.successes >= NEARLY_ALWAYS
                && requireNonNull(untrained.successes) < NEARLY_ALWAYS;
    }
}
