package renfort.engine.training;

import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.IoConsumer;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Solution;
import renfort.engine.play.Grader;
import renfort.engine.play.Planned;
import renfort.engine.results.Budget;
import renfort.engine.results.Learned;
import renfort.engine.results.SeedResult;
import renfort.engine.results.TableLayout;
import renfort.engine.runs.Run;
import renfort.engine.world.Closing;
import renfort.engine.world.Compatibility;
import renfort.engine.world.TargetPolicy;
import renfort.engine.world.World;

/** Makes the trainings of one experiment's seeds: fresh, or as a stored run left them. */
public record TrainingFactory(
        Experiment experiment, Catalog catalog, SeedTraining.Start start, Grader grader, Interruption interruption) {
    /** Every seed before its first step. Bad input is refused here, before anything is written. */
    public List<SeedResult> unstarted(Monitor monitor) {
        Budget budget = Budget.of(experiment.get(RunSettings.EPISODES), experiment.get(RunSettings.STEPS));
        try (World first = World.build(experiment)) {
            experiment.checkPlayers();
            Compatibility.checkTraining(experiment, first, catalog);
            first.checkTrainable();
            GreedyCurve.check(experiment);
            // The result repeats them, so they come first only where there is a wait.
            if (budget.stepLimit() > 0) {
                first.warnings().forEach(monitor::note);
            }
        }

        return experiment.seeds().stream()
                .map(seed -> SeedResult.unstarted(seed, budget))
                .toList();
    }

    public SeedTraining fresh(long seed) {
        return World.build(experiment, seed).handTo(world -> fresh(world, seed));
    }

    /** Refuses a world that the learner or a setting does not fit. */
    private SeedTraining fresh(World world, long seed) {
        Compatibility.checkTraining(experiment, world, catalog);

        return start.of(experiment, world, seed, trackedAgainst(world));
    }

    private @Nullable Solution trackedAgainst(World world) {
        boolean asked = experiment.get(RunSettings.TRACK_ERROR).isOn();
        if (!asked && !TargetPolicy.tracksError(experiment, world)) {
            return null;
        }
        double gamma = experiment.get(RunSettings.GAMMA).at(0);
        Planned<Solution> exact = TargetPolicy.of(experiment, world)
                .map(target -> grader.ofTarget(world, target, gamma))
                .orElseGet(() -> grader.optimum(world, gamma));
        return asked ? exact.orRefuse("track-error") : exact.result();
    }

    /** Restores a seed, or trains it again if its table was not kept. */
    public SeedTraining restored(Run run, SeedResult past) {
        return filled(fresh(past.seed()), training -> {
            Optional<Learned> learned = run.learned(past);
            if (learned.isPresent()) {
                read(run, learned.get(), training.policy().world(), training::restore);
                training.adoptVisits(learned.get().visits());
            } else if (past.started()) {
                retrain(run, past, training, null, new WorkDone());
                if (!training.save().digest().equals(past.digest())) {
                    throw new InputException(
                            "run " + run.id() + " did not keep what seed " + past.seed()
                                    + " learned, and training it again gives something else: a plugin has changed, or is not reproducible");
                }
            }
        });
    }

    /** Takes a fresh training to where a stored seed stands. */
    void retrain(Run run, SeedResult past, SeedTraining training, @Nullable GreedyCurve evaluations, WorkDone work) {
        new Pacer(training, evaluations, work, Pacer.WORTH_ANOTHER_LOOP).retrace(past, interruption);
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()
                || TargetPolicy.tracksError(experiment, training.policy().world())) {
            training.adoptErrors(run.curve(past));
        }
    }

    /** A stored policy, in a world of this experiment. It can be played, and trained no further. */
    public SeedTraining frozen(Run run, long seed, Learned learned) {
        return filled(
                fresh(seed), training -> read(run, learned, training.policy().world(), training::restorePolicy));
    }

    private static SeedTraining filled(SeedTraining training, Consumer<SeedTraining> fill) {
        return Closing.onFailure(training::close, () -> {
            fill.accept(training);
            return training;
        });
    }

    private void read(Run run, Learned learned, World world, IoConsumer<DataInput> restore) {
        // A network checks for itself that it fits, and so does each of several learners.
        if (!experiment.learnsInBatches() && experiment.lineup().learners().isEmpty()) {
            TableLayout learnedOn = learned.table()
                    .orElseThrow(() -> new InputException("the table of run " + run.id() + " is missing"))
                    .layout();
            world.tabled().checkFits("run " + run.id(), learnedOn.space(), learnedOn.actions());
        }
        try {
            restore.accept(learned.input());
        } catch (IOException e) {
            throw new InputException("the saved state of run " + run.id() + " does not fit its settings", e);
        }
    }
}
