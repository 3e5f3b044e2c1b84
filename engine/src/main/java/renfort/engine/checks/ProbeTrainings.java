package renfort.engine.checks;

import renfort.api.Provider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginThread;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.Budget;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.training.SeedTraining;
import renfort.engine.vector.MemoryBudget;
import renfort.engine.vector.VectorTraining;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/** Short trainings of one plugin on the probes, for a table or a network alike. */
final class ProbeTrainings {
    /** How much of a training is enough to compare it with another, and to solve a probe. */
    record Lengths(long sample, long whole, boolean inSteps) {
        Budget budget(long length) {
            return inSteps ? new Budget(null, length) : new Budget(length, null);
        }
    }

    private static final long FEWEST_STEPS = 10;
    private static final long MOST_STEPS = 200_000;

    final Lengths lengths;
    private final Draft draft;
    private final Catalog catalog;

    ProbeTrainings(Draft own, Catalog installed) {
        catalog = installed.with(
                new ProbeCorridor(),
                new ProbeMask(),
                new ProbeDial(),
                new ProbePile(),
                ProbeFork.COSTS,
                ProbeFork.ENDING,
                ProbeFork.TIME_LIMIT,
                ProbeFork.DELAY);
        Draft unbudgeted = Draft.parse("env=" + ProbeCorridor.ID, "gamma=0.9").with(own.settings());
        Experiment usual = Experiment.resolve(unbudgeted, catalog);
        // Networks differ a hundredfold in the steps that they need, and their own budget tells how many.
        long steps = Math.max(
                FEWEST_STEPS, Math.min(MOST_STEPS, usual.get(RunSettings.STEPS).orElse(Long.MAX_VALUE) / 10));
        lengths = usual.learnsInBatches() ? new Lengths(steps / 5, steps, true) : new Lengths(300, 4000, false);
        draft = (usual.playsEverySide() ? unbudgeted.with("env=" + ProbePile.ID) : unbudgeted)
                .with((lengths.inSteps ? "steps=" : "episodes=") + lengths.whole);
    }

    Experiment experiment(String... changes) {
        return Experiment.resolve(draft.with(changes), catalog);
    }

    /** The usual experiment, with a stand-in for one of its plugins. */
    Experiment replacing(Plugin plugin, Provider by) {
        return Experiment.resolve(
                draft,
                catalog.without(plugin::hasIdOf)
                        .with(Plugin.of(by, plugin.version(), plugin.source(), plugin.codeHash())));
    }

    /** The probes hold nothing, so their worlds need no closing. */
    SeedTraining fresh(Experiment of, long seed) {
        World world = World.build(of, seed);
        Compatibility.checkTraining(of, world, catalog);
        return of.learnsInBatches()
                ? new VectorTraining(of, world, seed, null, MemoryBudget.forTraining(1))
                : new TabularTraining(of, world, seed, null);
    }

    /** Trains a step at a time, so that a slow plugin is not taken for one that never returns. */
    SeedTraining trained(SeedTraining training, long length, Runnable between) {
        Budget budget = lengths.budget(length);
        while (!training.hasReached(budget)) {
            PluginThread.progress();
            between.run();
            training.advance(training.steps() + 1, budget.episodeLimit());
        }
        return training;
    }

    SeedTraining trained(SeedTraining training, long length) {
        return trained(training, length, () -> {});
    }
}
