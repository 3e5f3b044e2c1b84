package renfort.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Features;
import renfort.api.InputException;
import renfort.api.Model;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Numbers;
import renfort.api.setting.Schedule;
import renfort.api.setting.Table;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.CountType;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.FrozenValuesFile;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.importing.ImportOptions;
import renfort.engine.importing.ImportedTable;
import renfort.engine.importing.MissingStates;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Planner;
import renfort.engine.planning.Solution;
import renfort.engine.play.Evaluator;
import renfort.engine.play.Grader;
import renfort.engine.results.Budget;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.runs.RunWriter;
import renfort.engine.runs.SeedArchive;
import renfort.engine.tabular.Agent;
import renfort.engine.tabular.StepTracer;
import renfort.engine.tabular.TabularPlaythrough;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.training.Reproducer;
import renfort.engine.training.RunTrainer;
import renfort.engine.training.SeedFactory;
import renfort.engine.training.WorkDone;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/**
 * The engine's front door. Bad input throws {@link InputException}, a plugin that misbehaves {@link PluginFailure}, and
 * an interruption that leaves nothing to return {@link CancellationException}.
 */
public record Workbench(Catalog catalog, RunStore runs) {
    private static final String IMPORTED = "imported";

    /**
     * Whether training again gave all that the run holds.
     *
     * @param differingResults the names of what differs; where a seed's digest does, its other results are not compared
     */
    public record Reproduction(
            boolean identical, String digest, List<Long> differingSeeds, List<String> differingResults) {}

    /** The run that holds an imported table, and what was left out of its file or had to be assumed. */
    public record Import(Run run, List<String> warnings) {}

    /** A frozen policy's episodes, and its exact value in the same world. */
    public record Trial(Evaluation evaluation, Grade grade) {}

    /** A frozen policy's episodes to step through, and the table that it learned. */
    public record Replay(TabularPlaythrough match, ValueTable table) {}

    /** A world's optimum, as numbers and as a table to show. */
    public record Plan(Solution solution, ValueTable table, List<String> warnings) {}

    /** Resolves a draft. The runs that it names are looked up in this workbench's store. */
    public Experiment resolve(Draft draft) {
        return Experiment.resolve(amongRuns(draft), catalog);
    }

    /** The draft, able to find the runs that it names. Each is read once, so {@code last} keeps its meaning. */
    public Draft amongRuns(Draft draft) {
        Map<String, FrozenValues> read = new ConcurrentHashMap<>();
        return draft.among(reference -> read.computeIfAbsent(reference, this::frozen));
    }

    private FrozenValues frozen(String reference) {
        String[] parts = reference.split(":", 2);
        Run run = runs.find(parts[0]);
        SeedResult seed = run.seed(
                parts.length == 1
                        ? OptionalLong.empty()
                        : OptionalLong.of(Numbers.parseWhole(parts[1], 0, CountType.LARGEST)));
        return FrozenValuesFile.of(run.id() + "-seed-" + seed.seed() + ".json", table(run, seed, Monitor.silent()));
    }

    /** Records a table that another program learned as a run of no steps, so that it is evaluated and graded. */
    public Import importTable(Table table, Draft draft, ImportOptions options, Monitor monitor) {
        Experiment given = resolve(draft);
        World world = World.build(given, given.get(RunSettings.SEED));
        ImportedTable imported = ImportedTable.read(table, world.tabled(), options);
        FrozenValues values = FrozenValuesFile.of(Folders.name(Path.of(table.name())) + ".json", imported.values());
        if (imported.assumedOrder()) {
            monitor.note("The columns were read as actions=" + String.join(",", values.actions())
                    + "; give that option if yours differ.");
        }
        // Whatever the world suggests, the table is held by the default learner.
        Draft holding = draft.without(Slot.LEARNER::owns)
                .with(Draft.parse(
                                "from=" + IMPORTED,
                                "steps=0",
                                "episodes=none",
                                "seeds=1",
                                "learner=" + Defaults.id(Kind.LEARNER).orElseThrow())
                        .settings());
        Run run = train(
                Experiment.resolve(
                        holding.among(reference -> reference.equals(IMPORTED) ? values : frozen(reference)), catalog),
                monitor);
        return new Import(
                run,
                Stream.concat(
                                imported.warnings().stream(),
                                MissingStates.warnings(values, world, monitor.interruption()::check).stream())
                        .toList());
    }

    /** A training of the first seed to step through. */
    public StepTracer trace(Draft draft, Monitor monitor) {
        Experiment experiment = resolve(draft);
        if (Compatibility.needs(experiment.plugin(Slot.LEARNER)).contains(Features.class)) {
            throw new InputException("step shows a table of values by state, and " + experiment.plugin(Slot.LEARNER)
                    + " keeps weights of features instead; choose another learner");
        }
        TabularTraining loop = SeedFactory.of(experiment, catalog, monitor).fresh(experiment.get(RunSettings.SEED));
        Compatibility.refuseUnits("step", loop.agent().world());
        return new StepTracer(loop);
    }

    /** Resolves a draft, and builds its world if it names one, so that any fault shows now. */
    public Experiment check(Draft draft) {
        Experiment experiment = resolve(draft);
        if (experiment.hasEnvironment()) {
            World.build(experiment, experiment.get(RunSettings.SEED));
        }
        return experiment;
    }

    /** Trains, grades and records. If interrupted, it returns a run that is not finished and can be resumed. */
    public Run train(Draft draft, Monitor monitor) {
        return train(resolve(draft), monitor);
    }

    private Run train(Experiment experiment, Monitor monitor) {
        SeedFactory seeds = SeedFactory.of(experiment, catalog, monitor);
        return train(seeds, seeds.plans(monitor), null, monitor);
    }

    /**
     * Continues a run as a new one.
     *
     * @param more how much further each seed goes; null to finish the run's own budget
     * @param settings changes that do not shape the result, such as {@code threads}
     */
    public Run resume(Run run, @Nullable Budget more, List<Setting> settings, Monitor monitor) {
        if (more == null && run.record().finished()) {
            throw new InputException("run " + run.id() + " is finished; give episodes=N or steps=N to train it more");
        }
        if (run.record().finished()
                && run.record().seeds().stream()
                        .noneMatch(seed -> seed.stopReason().isEmpty())) {
            throw new InputException("run " + run.id() + " was stopped by a plugin, as '"
                    + run.record().seeds().get(0).stopReason() + "', so more budget would train nothing");
        }
        List<SeedResult> plans = run.record().seeds().stream()
                .map(past -> more == null ? past : past.toward(more.after(past)))
                .toList();
        var reopened = new ReopenedRun(run, catalog, monitor);
        Experiment experiment = resolve(reopened.continued(plans).with(settings));
        if (more != null) {
            reopened.noteKeptSchedules();
        }
        return train(SeedFactory.of(experiment, catalog, monitor), plans, run, monitor);
    }

    /** Trains every seed again from the record alone, and stores nothing. */
    public Reproduction reproduce(Run run, Monitor monitor) {
        return new Reproducer(run, new ReopenedRun(run, catalog, monitor).experiment(), catalog, monitor).reproduce();
    }

    /**
     * Plays one seed's greedy policy.
     *
     * @param changes to the world, the time limit or the ties; a changed world's defaults are resolved anew
     */
    public Trial evaluate(Run run, SeedResult seed, long episodes, List<Setting> changes, Monitor monitor) {
        FrozenSeed frozen = freeze(run, seed, changes, monitor);
        Evaluation evaluation = Evaluator.evaluate(
                frozen.seeds.experiment(), frozen.agent, seed.seed(), episodes, monitor.interruption());
        return new Trial(evaluation, frozen.seeds.grade(frozen.agent, evaluation));
    }

    /** One seed's greedy policy, ready to play the episodes of {@link #evaluate} a step at a time. */
    public Replay replay(Run run, SeedResult seed, List<Setting> changes, Monitor monitor) {
        FrozenSeed frozen = freeze(run, seed, changes, monitor);
        return new Replay(
                new TabularPlaythrough(frozen.seeds.experiment(), frozen.agent.world(), frozen.agent, seed.seed()),
                frozen.table);
    }

    /** A stored learner in the world that it is to play in. */
    private record FrozenSeed(SeedFactory seeds, Agent agent, ValueTable table) {}

    private FrozenSeed freeze(Run run, SeedResult seed, List<Setting> changes, Monitor monitor) {
        var reopened = new ReopenedRun(run, catalog, monitor);
        SeedFactory seeds = SeedFactory.of(resolve(reopened.changed(changes)), catalog, monitor);
        reopened.noteNewDefaults(seeds.experiment());
        SeedArchive.Learned learned = reopened.learned(seed);
        return new FrozenSeed(seeds, seeds.frozen(run, seed.seed(), learned), learned.table());
    }

    /** What one seed learned. It takes the run's plugins only if that was not kept and must be trained again. */
    public SeedArchive.Learned learned(Run run, SeedResult seed, Monitor monitor) {
        return new ReopenedRun(run, catalog, monitor).learned(seed);
    }

    public ValueTable table(Run run, SeedResult seed, Monitor monitor) {
        return learned(run, seed, monitor).table();
    }

    /** Plans exactly, in the world of the first seed. A discount that changes is taken at the end of the budget. */
    public Plan solve(Draft draft, Planner.Method method, Monitor monitor) {
        return solve(draft, method, OptionalLong.empty(), monitor);
    }

    /** With a horizon, the plan is for the moment when so many steps are left. */
    public Plan solve(Draft draft, Planner.Method method, OptionalLong horizon, Monitor monitor) {
        Experiment experiment = resolve(draft);
        World world = World.build(experiment, experiment.get(RunSettings.SEED));
        Compatibility.require("solve", Model.class, world, catalog);
        Schedule gamma = experiment.get(RunSettings.GAMMA);
        OptionalLong end = experiment.get(gamma.per() == Schedule.Per.STEP ? RunSettings.STEPS : RunSettings.EPISODES);
        var grader = new Grader(RunSettings.Grading.TRUE, monitor.interruption());
        double discount = gamma.at(end.orElse(Long.MAX_VALUE));
        Grader.Optimum optimum = horizon.isPresent()
                ? grader.solve(world, discount, horizon.getAsLong())
                : grader.solve(world, discount, method);
        Solution solution = optimum.orRefuse("solve");
        return new Plan(
                solution,
                world.table(solution.states(), solution::values),
                Stream.concat(world.warnings().stream(), optimum.unreachable().stream())
                        .toList());
    }

    private Run train(SeedFactory seeds, List<SeedResult> plans, @Nullable Run parent, Monitor monitor) {
        return new RunTrainer(
                        seeds,
                        plans,
                        parent,
                        new RunWriter(runs, seeds.experiment(), parent, ""),
                        monitor,
                        new WorkDone())
                .run();
    }
}
