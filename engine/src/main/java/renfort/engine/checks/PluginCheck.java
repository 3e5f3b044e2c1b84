package renfort.engine.checks;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import renfort.api.LauncherProvider;
import renfort.api.program.ProgramLoader;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.vector.Senses;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginThread;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.Setting;
import renfort.engine.monitor.Interruption;
import renfort.engine.world.World;

/** What every plugin promises, as checks that run. */
public final class PluginCheck {
    static final String HIDDEN_CHANCE = "Take all chance from the Rng that you are handed: not from Math.random(), a"
            + " Random of your own, the clock, or the order of a HashSet. A static field that changes does this too.";
    static final String SHARED_STATE =
            "They share something that changes: look for a static field or a global variable, or for a create()"
                    + " that returns the same object each time.";

    static final String PLAYS_DIFFER = "Two plays from the same seed differ. " + HIDDEN_CHANCE;
    static final String INSTANCES_INTERFERE = "Playing a second instance changes the first. " + SHARED_STATE;
    static final String REMEMBERS =
            "An episode depends on those before it, so a resumed run would differ. Have reset() set"
                    + " every field that step() changes, and keep no Random of your own: use the Rng that you are handed.";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private PluginCheck() {}

    /**
     * Checks a plugin of the catalog. A rule that depends on one that failed is not tried.
     *
     * @param settings values for the plugin's parameters
     */
    public static List<Finding> check(
            Plugin plugin, List<Setting> settings, Catalog catalog, Interruption interruption) {
        return check(plugin, settings, catalog, interruption, PATIENCE);
    }

    /** As above. A call that takes longer than {@code patience} fails the rule under way, and ends the check. */
    public static List<Finding> check(
            Plugin plugin, List<Setting> settings, Catalog catalog, Interruption interruption, Duration patience) {
        var findings = new Findings();
        try {
            PluginThread.run(() -> tryRules(plugin, settings, catalog, interruption, findings), interruption, patience);
            return findings.all();
        } catch (PluginThread.Stuck e) {
            return findings.cutShort("A call has not returned after " + Numbers.format(patience.toMillis() / 1000.0)
                    + " seconds" + e.line().map(line -> " (" + line + ")").orElse("")
                    + ". Look for an endless loop there, or a wait for something that never comes.");
        }
    }

    private static void tryRules(
            Plugin plugin, List<Setting> settings, Catalog catalog, Interruption interruption, Findings findings) {
        Draft draft =
                Draft.of(settings).with(List.of(Setting.typed(plugin.usualSlot().key(), plugin.id())));
        switch (plugin.kind()) {
            case ENVIRONMENT -> tryWorld(draft, catalog, interruption, findings);
            case LEARNER, EXPLORER -> new AgentRules(plugin, draft, catalog, interruption).check(findings);
            case RENDERER -> new RendererRules(Experiment.resolve(draft, catalog)).check(findings);
            case LAUNCHER ->
                findings.check(
                        "it starts on its settings",
                        () -> requireNonNull(
                                ((LauncherProvider) plugin.provider()).create(draft.values(Slot.LAUNCHER)),
                                "create() returned null"));
            case WRAPPER -> new WrapperRules(plugin, settings, catalog, interruption).check(findings);
            case COMMAND ->
                findings.check(
                        "its parameters leave 'out' to the shell",
                        () -> plugin.parameters().stream().map(Parameter::name).noneMatch("out"::equals),
                        "The shell gives every command an 'out' of its own. Rename yours.");
        }
    }

    /** A program is tried first by the bridge, which knows how its language takes a seed. */
    private static boolean obeysSeed(Experiment experiment, Findings findings) {
        return !(experiment.plugin(Slot.ENVIRONMENT).provider() instanceof ProgramLoader.Made)
                || findings.check("it starts, and obeys its seed", () -> {
                    try (World world = World.build(experiment, 0)) {
                        world.ignoredSeed()
                                .ifPresent(cure -> Findings.require(
                                        false,
                                        "It ignores its seed, so its runs may not reproduce, and their scores may mislead. "
                                                + cure));
                    }
                });
    }

    /** The rules of a world's shape, as its wrappers leave it. */
    static void tryWorld(Draft draft, Catalog catalog, Interruption interruption, Findings findings) {
        Experiment experiment = Experiment.resolve(draft, catalog);
        if (!obeysSeed(experiment, findings)) {
            return;
        }
        boolean simulates = experiment.plugin(Slot.ENVIRONMENT).simulates(experiment.settings(Slot.ENVIRONMENT))
                && !experiment.numbersStates();
        String table = "learner=" + Defaults.id(Kind.LEARNER).orElseThrow();
        if (simulates) {
            new SimulatorRules(experiment, findings).checkSimulator();
        } else {
            Experiment tabular =
                    experiment.learnsInBatches() ? Experiment.resolve(draft.with(table), catalog) : experiment;
            var rules = new EnvironmentRules(tabular, interruption, findings);
            rules.check();
            if (rules.found(Senses.class) && findings.allPassed()) {
                new SimulatorRules(
                                Experiment.resolve(draft.with("learner=" + Defaults.learnerForSimulators()), catalog),
                                findings)
                        .checkSenses();
            }
        }
        if (!experiment.lineup().players().isEmpty() && findings.allPassed()) {
            Draft alone = simulates ? experiment.world() : experiment.world().with(table);
            tryPlayers(Experiment.resolve(alone, catalog), interruption, findings);
        }
    }

    /** So far it was tried as a learner meets it, which shows neither its model nor its copies. */
    private static void tryPlayers(Experiment experiment, Interruption interruption, Findings findings) {
        findings.about("move by move, ");
        if (!experiment.learnsInBatches()) {
            new EnvironmentRules(experiment.among(Lineup.Mode.UNSEATED), interruption, findings).check();
        }
        new GameRules(experiment.among(Lineup.Mode.PLAYERS), findings).check();
    }
}
