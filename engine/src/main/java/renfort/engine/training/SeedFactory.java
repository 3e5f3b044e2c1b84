package renfort.engine.training;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.Ending;
import renfort.api.Features;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.api.Model;
import renfort.api.setting.Schedule;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.ErrorTracking;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Solution;
import renfort.engine.play.Grader;
import renfort.engine.results.Budget;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.SeedResult;
import renfort.engine.results.TableLayout;
import renfort.engine.runs.Run;
import renfort.engine.runs.SeedArchive;
import renfort.engine.tabular.Agent;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/** Makes the training loops of one experiment: fresh, or as a stored run left them. */
public record SeedFactory(Experiment experiment, Catalog catalog, Grader grader, Interruption interruption) {
    public static SeedFactory of(Experiment experiment, Catalog catalog, Monitor monitor) {
        var grader = new Grader(experiment.get(RunSettings.GRADE), monitor.interruption());
        return new SeedFactory(experiment, catalog, grader, monitor.interruption());
    }

    /** Every seed before its first step. Bad input is refused here, before anything is written. */
    public List<SeedResult> plans(Monitor monitor) {
        World first = world(experiment.get(RunSettings.SEED));
        first.environment().checkTrainable();
        Budget budget = Budget.of(experiment.get(RunSettings.EPISODES), experiment.get(RunSettings.STEPS));
        // The result repeats them, so they come first only where there is a wait.
        if (budget.stepLimit() > 0) {
            first.warnings().forEach(monitor::note);
        }
        return experiment.seeds().stream()
                .map(seed -> SeedResult.unstarted(seed, budget))
                .toList();
    }

    /** Builds a seed's world, and refuses it if the learner or a setting needs more than it has. */
    World world(long seed) {
        World world = World.build(experiment, seed);
        Compatibility.checkLearner(world, experiment.plugin(Slot.LEARNER), catalog);
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            Compatibility.require("track-error", Model.class, world, catalog);
            Compatibility.refuseUnits("track-error", world);
            Plugin learner = experiment.plugin(Slot.LEARNER);
            // Weights of features are no table, but they do give values.
            if (experiment.get(RunSettings.TRACK_ERROR) == ErrorTracking.OWN
                    && !learner.call("while starting", ((LearnerProvider) learner.provider())::tabulatesActionValues)
                    && !Compatibility.needs(learner).contains(Features.class)) {
                throw new InputException("track-error: " + learner + " keeps no action values, so they have no error");
            }
            if (!(experiment.get(RunSettings.GAMMA).shape() instanceof Schedule.Constant)) {
                throw new InputException("track-error needs a constant gamma, since the exact values depend on it");
            }
        }

        String curve = experiment.get(RunSettings.CURVE);
        List<String> drawable = Stream.of(
                        Stream.of(RunSettings.AUTO, CurveColumns.RETURN, CurveColumns.LENGTH, Ending.TIME_LIMIT),
                        Stream.of(CurveColumns.ERROR)
                                .filter(error ->
                                        experiment.get(RunSettings.TRACK_ERROR).isOn()),
                        world.measures().stream(),
                        world.environment().endings().stream().map(Ending::name))
                .flatMap(names -> names)
                .toList();
        if (!drawable.contains(curve)
                && experiment.draft().get(RunSettings.CURVE.name()).isPresent()) {
            throw curve.equals(CurveColumns.ERROR)
                    ? new InputException("curve=error needs track-error=true")
                    : Spelling.unknown("curve", curve, drawable);
        }
        return world;
    }

    public TabularTraining fresh(long seed) {
        World world = world(seed);
        Solution exact = experiment.get(RunSettings.TRACK_ERROR).isOn()
                ? grader.optimum(world, experiment.get(RunSettings.GAMMA).at(0)).orRefuse("track-error")
                : null;
        return new TabularTraining(experiment, world, seed, exact);
    }

    /** Grades a policy that has just been evaluated. */
    public Grade grade(Agent agent, Evaluation played) {
        return grader.grade(agent, experiment, played);
    }

    /** Restores a seed, or trains it again if its table was not kept. */
    public TabularTraining restored(Run run, SeedResult past) {
        TabularTraining loop = fresh(past.seed());
        Optional<SeedArchive.Learned> learned = run.learned(past);
        if (learned.isPresent()) {
            checkSameShape(run, learned.get().table().layout(), loop.agent().world());
            try {
                loop.restore(learned.get().state());
            } catch (IOException e) {
                throw unreadable(run, e);
            }
        } else if (past.started()) {
            replay(run, past, loop, new WorkDone());
            if (!TabularTraining.digest(loop.save()).equals(past.digest())) {
                throw new InputException("run " + run.id() + " did not keep the table of seed " + past.seed()
                        + ", and training it again gives another: a plugin has changed, or is not reproducible");
            }
        }
        return loop;
    }

    /** Trains a fresh loop to where a stored seed stands. */
    void replay(Run run, SeedResult past, TabularTraining loop, WorkDone tally) {
        new Pacer(loop, tally).replay(past, interruption);
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            loop.adoptErrors(run.curve(past));
        }
    }

    /** A stored learner, in this experiment's world. */
    public Agent frozen(Run run, long seed, SeedArchive.Learned learned) {
        World world = world(seed);
        checkSameShape(run, learned.table().layout(), world);
        var agent = new Agent(experiment, world, seed);
        try {
            agent.restore(learned.state());
        } catch (IOException e) {
            throw unreadable(run, e);
        }
        return agent;
    }

    private static InputException unreadable(Run run, IOException cause) {
        return new InputException("the saved state of run " + run.id() + " does not fit its settings", cause);
    }

    private static void checkSameShape(Run run, TableLayout learnedOn, World world) {
        world.tabled().checkFits("run " + run.id(), learnedOn.space(), learnedOn.actions());
    }
}
