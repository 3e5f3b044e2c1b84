package renfort.engine;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Model;
import renfort.api.scene.Board;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.api.setting.InputType;
import renfort.api.setting.Table;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.FrozenValuesFile;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.games.FrozenPlayers;
import renfort.engine.games.GamePlaythrough;
import renfort.engine.games.GameTraining;
import renfort.engine.importing.ImportOptions;
import renfort.engine.importing.ImportedTable;
import renfort.engine.importing.MissingStates;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Plan;
import renfort.engine.planning.Planner;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.play.Grader;
import renfort.engine.play.Replay;
import renfort.engine.play.TracedTraining;
import renfort.engine.results.Budget;
import renfort.engine.results.Learned;
import renfort.engine.results.PolicyScore;
import renfort.engine.results.Reproduction;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.runs.RunWriter;
import renfort.engine.tabular.StepTracer;
import renfort.engine.tabular.TabularPlaythrough;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.training.Reproducer;
import renfort.engine.training.RunTrainer;
import renfort.engine.training.SeedThreads;
import renfort.engine.training.SeedTraining;
import renfort.engine.training.TrainingFactory;
import renfort.engine.training.WorkDone;
import renfort.engine.vector.MemoryBudget;
import renfort.engine.vector.VectorPlaythrough;
import renfort.engine.vector.VectorTraining;
import renfort.engine.views.CHeader;
import renfort.engine.world.Compatibility;
import renfort.engine.world.Observed;
import renfort.engine.world.World;

/**
 * The engine's front door. Bad input throws {@link InputException}, a plugin that misbehaves {@link PluginFailure}, and
 * an interruption that leaves nothing to return {@link CancellationException}.
 */
public record Workbench(Catalog catalog, RunStore runs) {
    /** What to tell a user after an {@link OutOfMemoryError}. */
    public static final String OUT_OF_MEMORY =
            "out of memory; stored runs are safe. Use fewer threads or copies, or give Java more, as in RENFORT_OPTS=-Xmx8g";

    private static final String IMPORTED = "imported";

    /** The run that holds an imported table, and what was left out of its file or had to be assumed. */
    public record Import(Run run, List<String> warnings) {}

    /**
     * A world's optimum or the values of a target, as numbers and as a table to show.
     *
     * @param gamma null if the plan is for the gain
     * @param improved under a target, the value of taking each action once and then following it
     */
    public record Solved(
            Plan solution,
            @Nullable Double gamma,
            ValueTable table,
            Optional<ValueTable> improved,
            List<String> warnings) {}

    /** A world before any training: its maps if it has some, and whether it can be solved. */
    public record Preview(List<Board> maps, boolean solvable) {}

    /** Resolves a draft. The runs that it names are looked up in this workbench's store. */
    public Experiment resolve(Draft draft) {
        return Experiment.resolve(amongRuns(draft), catalog);
    }

    /** The draft, able to find the runs that it names. Each is read once, so {@code last} keeps its meaning. */
    public Draft amongRuns(Draft draft) {
        Map<String, Input.File> read = new ConcurrentHashMap<>();
        return draft.among((reference, content) ->
                read.computeIfAbsent(content + reference, unused -> frozen(reference, content)));
    }

    private Input.File frozen(String reference, InputType.Content content) {
        Matches.Named named = Matches.Named.find(runs, reference);
        return content == InputType.Content.PLAYER
                ? new Matches(this).players(named, Monitor.silent())
                : FrozenValuesFile.of(named.fileName() + ".json", table(named.run(), named.seed(), Monitor.silent()));
    }

    /** Records a table that another program learned as a run of no steps, so that it is evaluated and graded. */
    public Import importTable(Table table, Draft draft, ImportOptions options, Monitor monitor) {
        Experiment given = resolve(draft);
        try (World world = World.build(given)) {
            return importTable(table, draft, world, options, monitor);
        }
    }

    private Import importTable(Table table, Draft draft, World world, ImportOptions options, Monitor monitor) {
        Compatibility.requireStates("import", world);
        ImportedTable imported = ImportedTable.read(table, world.tabled(), options);
        FrozenValues values = FrozenValuesFile.of(Folders.name(Path.of(table.name())) + ".json", imported.values());
        if (imported.assumedOrder()) {
            monitor.note("The columns were read as actions=" + String.join(",", values.actions())
                    + "; give that option if yours differ.");
        }
        // Whatever the world suggests, the table is held by the default learner, as it is built in.
        String learner = Defaults.id(Kind.LEARNER).orElseThrow();
        Draft holding = draft.without(key -> Slot.LEARNER.owns(key) || key.equals(RunSettings.COPIES.name()))
                .with("from=" + IMPORTED, "steps=0", "episodes=none", "seeds=1", "learner=" + learner)
                .among((reference, content) -> reference.equals(IMPORTED) ? values : frozen(reference, content));
        Run run =
                train(Experiment.resolve(holding, catalog.restoring(plugin -> plugin.kind() == Kind.LEARNER)), monitor);
        List<String> warnings = new ArrayList<>(imported.warnings());
        warnings.addAll(MissingStates.warnings(values, world, monitor.interruption()::check));
        return new Import(run, warnings);
    }

    /** A training of the first seed to step through. */
    public TracedTraining trace(Draft draft, Monitor monitor) {
        Experiment experiment = resolve(draft);
        return World.build(experiment).handTo(world -> {
            Compatibility.checkTracing(experiment, world);
            Compatibility.checkTraining(experiment, world, catalog);
            long seed = experiment.get(RunSettings.SEED);
            if (world.seat().isEmpty()) {
                var training = new TabularTraining(experiment, world, seed, null);
                return new StepTracer(training, training::close);
            }
            var game = new GameTraining(experiment, world, seed, catalog, alone(MemoryBudget.forReading()));
            return new StepTracer((TabularTraining) game.lead(), game::close);
        });
    }

    public Preview preview(Experiment experiment) {
        try (World world = World.build(experiment)) {
            return new Preview(
                    world.hasStates()
                            ? world.table(new int[0], (state, row) -> {})
                                    .layout()
                                    .maps()
                            : List.of(),
                    world.has(Model.class));
        }
    }

    /** The world of the first seed, for a person to play with the chance that another seed gives. */
    public Replay play(Experiment experiment, long luck) {
        FrozenPlayers rivals = new Matches(this).frozen(experiment, experiment.get(RunSettings.SEED));
        World world = World.build(experiment);
        return Replay.of(
                world,
                () -> world.seat().isPresent()
                        ? GamePlaythrough.byHand(experiment, world, luck, rivals)
                        : world.hasStates()
                                ? TabularPlaythrough.byHand(experiment, world, luck)
                                : VectorPlaythrough.byHand(experiment, world, luck),
                Optional.empty(),
                () -> {
                    try (world) {
                        rivals.close();
                    }
                });
    }

    /** Resolves a draft, and builds its world if it names one, so that any fault shows now. */
    public Experiment check(Draft draft) {
        Experiment experiment = resolve(draft);
        if (experiment.hasEnvironment()) {
            World.build(experiment).close();
        }
        return experiment;
    }

    /** Trains, grades and records. If interrupted, it returns a run that is not finished and can be resumed. */
    public Run train(Draft draft, Monitor monitor) {
        return train(resolve(draft), monitor);
    }

    private Run train(Experiment experiment, Monitor monitor) {
        TrainingFactory seeds = seeds(experiment, monitor);
        return train(seeds, seeds.unstarted(monitor), null, monitor);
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
                        .noneMatch(seed -> seed.training().stopReason().isEmpty())) {
            throw new InputException("run " + run.id() + " was stopped by a plugin, as '"
                    + run.record().seeds().get(0).training().stopReason() + "', so more budget would train nothing");
        }
        List<SeedResult> starts = run.record().seeds().stream()
                .map(past -> more == null ? past : past.toward(more.after(past)))
                .toList();
        var reopened = new ReopenedRun(run, this, monitor);
        Experiment experiment = reopened.continued(starts, settings);
        if (more != null) {
            reopened.noteKeptSchedules();
        }
        if (!run.record().claimsToReproduce()) {
            monitor.note("This cannot be exact, since the world of run " + run.id()
                    + " ignores its seed. What was learned is kept, and new episodes begin.");
        }
        return train(seeds(experiment, monitor), starts, run, monitor);
    }

    /** Trains every seed again from the record alone, and stores nothing. */
    public Reproduction reproduce(Run run, Monitor monitor) {
        Experiment experiment = new ReopenedRun(run, this, monitor).experiment();
        // A resumed run may have changed 'grade', and kept seeds that were graded before.
        boolean insists = experiment.get(RunSettings.GRADE) != RunSettings.Grading.AUTO;
        var grader = new Grader(insists ? RunSettings.Grading.TRUE : RunSettings.Grading.AUTO, monitor.interruption());
        return new Reproducer(run, seeds(experiment, grader, monitor), monitor).reproduce();
    }

    /**
     * Plays one seed's greedy policy.
     *
     * @param changes to the world, the time limit or the ties; a changed world's defaults are resolved anew
     */
    public PolicyScore evaluate(Run run, SeedResult seed, long episodes, List<Setting> changes, Monitor monitor) {
        var reopened = new ReopenedRun(run, this, monitor);
        TrainingFactory seeds = stored(reopened.changed(changes), monitor);
        Learned learned = reopened.learned(seed);
        Experiment experiment = seeds.experiment();
        try (SeedTraining stored = seeds.frozen(run, seed.seed(), learned)) {
            PolicyScore score = seeds.grader().score(stored.policy(), experiment, episodes);
            boolean hasOwnRival = !experiment.lineup().players().isEmpty()
                    && stored.policy().sides().isEmpty();
            return hasOwnRival ? score.exploitedBy(exploitability(run, seed, learned, experiment, monitor)) : score;
        }
    }

    /** For a policy that met its world's own rival. It has none if the game of several players has other states. */
    private @Nullable Double exploitability(
            Run run, SeedResult seed, Learned learned, Experiment experiment, Monitor monitor) {
        TrainingFactory seeds = stored(experiment.among(Lineup.Mode.PLAYERS), monitor);
        try (SeedTraining stored = seeds.frozen(run, seed.seed(), learned)) {
            return seeds.grader().grade(stored.policy()).exact().exploitability();
        } catch (InputException e) {
            return null;
        }
    }

    /** One seed's greedy policy, ready to play the episodes of {@link #evaluate} a step at a time. */
    public Replay replay(Run run, SeedResult seed, List<Setting> changes, Monitor monitor) {
        var reopened = new ReopenedRun(run, this, monitor);
        TrainingFactory seeds = stored(reopened.changed(changes), monitor);
        Learned learned = reopened.learned(seed);
        SeedTraining stored = seeds.frozen(run, seed.seed(), learned);
        FrozenPolicy policy = stored.policy();
        return Replay.of(policy.world(), policy::playthrough, Optional.of(learned), stored::close);
    }

    /** What one seed learned. It takes the run's plugins only if that was not kept and must be trained again. */
    public Learned learned(Run run, SeedResult seed, Monitor monitor) {
        return new ReopenedRun(run, this, monitor).learned(seed);
    }

    public ValueTable table(Run run, SeedResult seed, Monitor monitor) {
        return table(run, learned(run, seed, monitor));
    }

    /** Refuses what has no values by state. */
    public static ValueTable table(Run run, Learned learned) {
        return learned.table()
                .orElseThrow(
                        () -> new InputException(
                                "run " + run.id()
                                        + " has no values by state, since its network observes real numbers; 'watch' shows its policy"));
    }

    /** One seed's greedy policy as a header of C. */
    public String inC(Run run, SeedResult seed, Monitor monitor) {
        var reopened = new ReopenedRun(run, this, monitor);
        Experiment experiment = reopened.experiment();
        String origin = "The greedy policy of Renfort's run " + run.id() + ", seed " + seed.seed() + ": "
                + run.caption().outline() + ".";
        if (!experiment.lineup().learners().isEmpty()
                && experiment.learners().values().stream().anyMatch(Experiment::learnsInBatches)) {
            throw new InputException(
                    "export c: run " + run.id()
                            + " has a network among several learners, and a header holds one policy; train that player alone, with the others' policy set to this run");
        } else if (!experiment.learnsInBatches()
                || !experiment.lineup().learners().isEmpty()) {
            try (World world = World.build(experiment, seed.seed())) {
                Compatibility.checkTableIsPolicy("export c", experiment, world);
                return CHeader.ofTable(origin, table(run, seed, monitor));
            }
        }
        try (SeedTraining stored = stored(experiment, monitor).frozen(run, seed.seed(), reopened.learned(seed))) {
            String outputs = stored.policy()
                    .inC()
                    .orElseThrow(
                            () -> new InputException(
                                    "export c: " + experiment.plugin(Slot.LEARNER)
                                            + " cannot write itself in C; tables can, and so can ppo, dqn, pqn and any NetworkLearner"));
            Observed observed = stored.policy().world().observed();
            return CHeader.ofNetwork(origin, observed.observations(), observed.layout(), observed.actions(), outputs);
        }
    }

    /**
     * Plans exactly, in the world of the first seed. A discount that changes is taken at the end of the budget. With a
     * horizon, the plan is for the moment when so many steps are left.
     */
    public Solved solve(Draft draft, Planner.Method method, OptionalLong horizon, Monitor monitor) {
        return new Solver(resolve(draft), method, horizon, monitor.interruption()).solve();
    }

    TrainingFactory seeds(Experiment experiment, Monitor monitor) {
        return seeds(experiment, grader(experiment, monitor), monitor);
    }

    private static Grader grader(Experiment experiment, Monitor monitor) {
        return new Grader(experiment.get(RunSettings.GRADE), monitor.interruption());
    }

    /** For stored policies that are only played. */
    TrainingFactory stored(Experiment experiment, Monitor monitor) {
        return seeds(experiment, grader(experiment, monitor), MemoryBudget::forReading, monitor);
    }

    private TrainingFactory seeds(Experiment experiment, Grader grader, Monitor monitor) {
        int atOnce = SeedThreads.count(experiment.get(RunSettings.THREADS), experiment.get(RunSettings.SEEDS));
        return seeds(experiment, grader, () -> MemoryBudget.forTraining(atOnce), monitor);
    }

    /** Says which {@link SeedTraining} an experiment gets. */
    TrainingFactory seeds(Experiment experiment, Grader grader, Supplier<MemoryBudget> memory, Monitor monitor) {
        SeedTraining.Start start = (of, world, seed, exact) -> world.seat().isPresent()
                ? new GameTraining(of, world, seed, catalog, alone(memory.get()))
                : alone(memory.get()).of(of, world, seed, exact);
        return new TrainingFactory(experiment, catalog, start, grader, monitor.interruption());
    }

    /** The training of one learner. Those of a seed share its memory. */
    static SeedTraining.Start alone(MemoryBudget memory) {
        return (of, world, seed, exact) -> of.learnsInBatches()
                ? new VectorTraining(of, world, seed, exact, memory)
                : new TabularTraining(of, world, seed, exact);
    }

    private Run train(TrainingFactory seeds, List<SeedResult> starts, @Nullable Run parent, Monitor monitor) {
        var writer = new RunWriter(runs, seeds.experiment(), parent, "");
        return new RunTrainer(seeds, starts, parent, writer, monitor, new WorkDone()).run();
    }
}
