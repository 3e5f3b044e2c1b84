package renfort.engine.training;

import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import renfort.api.InputException;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.IoConsumer;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Solution;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.play.Grader;
import renfort.engine.results.Budget;
import renfort.engine.results.Learned;
import renfort.engine.results.SeedResult;
import renfort.engine.results.TableLayout;
import renfort.engine.runs.Run;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/** Makes the trainings of one experiment's seeds: fresh, or as a stored run left them. */
public record TrainingFactory(
        Experiment experiment, Catalog catalog, SeedTraining.Start start, Grader grader, Interruption interruption) {
    /** Every seed before its first step. Bad input is refused here, before anything is written. */
    public List<SeedResult> unstarted(Monitor monitor) {
        Budget budget = Budget.of(experiment.get(RunSettings.EPISODES), experiment.get(RunSettings.STEPS));
        try (World first = World.build(experiment)) {
            Compatibility.checkTraining(experiment, first, catalog);
            first.checkTrainable();
            // The result repeats them, so they come first only where there is a wait.
            if (budget.stepLimit() > 0) {
                first.warnings().forEach(monitor::note);
            }
        }
        return experiment.seeds().stream()
                .map(seed -> SeedResult.unstarted(seed, budget))
                .toList();
    }

    SeedTraining fresh(long seed) {
        return World.build(experiment, seed).handTo(world -> fresh(world, seed));
    }

    /** Refuses a world that the learner or a setting does not fit. */
    private SeedTraining fresh(World world, long seed) {
        Compatibility.checkTraining(experiment, world, catalog);
        Solution exact = experiment.get(RunSettings.TRACK_ERROR).isOn()
                ? grader.optimum(world, experiment.get(RunSettings.GAMMA).at(0)).orRefuse("track-error")
                : null;
        return start.of(experiment, world, seed, exact);
    }

    /** Restores a seed, or trains it again if its table was not kept. */
    public SeedTraining restored(Run run, SeedResult past) {
        return World.build(experiment, past.seed()).handTo(world -> {
            SeedTraining training = fresh(world, past.seed());
            Optional<Learned> learned = run.learned(past);
            if (learned.isPresent()) {
                read(run, learned.get(), world, training::restore);
                training.adoptVisits(learned.get().visits());
            } else if (past.started()) {
                retrain(run, past, training, new WorkDone());
                if (!training.save().digest().equals(past.digest())) {
                    throw new InputException(
                            "run " + run.id() + " did not keep what seed " + past.seed()
                                    + " learned, and training it again gives something else: a plugin has changed, or is not reproducible");
                }
            }
            return training;
        });
    }

    /** Takes a fresh training to where a stored seed stands. */
    void retrain(Run run, SeedResult past, SeedTraining training, WorkDone work) {
        new Pacer(training, work).retrace(past, interruption);
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            training.adoptErrors(run.curve(past));
        }
    }

    /** A stored policy, in a world of this experiment. */
    public FrozenPolicy frozen(Run run, long seed, Learned learned, World world) {
        SeedTraining training = fresh(world, seed);
        read(run, learned, world, training::restorePolicy);
        return training.policy();
    }

    private void read(Run run, Learned learned, World world, IoConsumer<DataInput> restore) {
        // A network checks for itself that it fits.
        if (!experiment.learnsInBatches()) {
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
