package renfort.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.Budget;
import renfort.engine.results.Learned;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.training.SeedTraining;

/** A stored run, met with today's plugins. They are looked up only by what has to run them. */
final class ReopenedRun {
    private final Run run;
    private final Workbench workbench;
    private final Monitor monitor;
    private @Nullable Experiment experiment;

    ReopenedRun(Run run, Workbench workbench, Monitor monitor) {
        this.run = run;
        // A run that a built-in plugin trained goes on with that one, even if a user's own now has its id.
        Catalog asTrained = workbench
                .catalog()
                .restoring(builtIn -> run.record().plugins().stream()
                        .anyMatch(stamp -> stamp.mayBe(builtIn) && !stamp.isInstalledIn(workbench.catalog())));
        this.workbench = new Workbench(asTrained, workbench.runs());
        this.monitor = monitor;
    }

    /** The run's experiment, with a word, once, on each plugin whose code is not what it was trained with. */
    Experiment experiment() {
        if (experiment == null) {
            run.record().plugins().forEach(this::check);
            experiment = run.experiment(workbench.catalog());
        }
        return experiment;
    }

    private void check(RunRecord.PluginStamp stamp) {
        Plugin now = workbench.catalog().of(stamp.kind()).stream()
                .filter(stamp::mayBe)
                .findFirst()
                .orElseThrow(() -> new InputException("run " + run.id() + " needs the " + stamp.kind() + " '"
                        + stamp.id()
                        + (workbench.catalog().of(stamp.kind()).stream()
                                        .anyMatch(plugin -> plugin.isBuiltIn()
                                                && plugin.id().equals(stamp.id()))
                                ? "' of your own, and not the built-in one"
                                : "', which is not installed")
                        + "; 'plugin add PATH' adds it"
                        + (stamp.isBuiltIn() ? "" : asItWas())));
        if (!stamp.isCodeOf(now)) {
            monitor.note("The code of " + now + " has changed since run " + run.id() + " was trained"
                    + (stamp.isBuiltIn() ? "" : asItWas()) + ".");
        }
    }

    private String asItWas() {
        return run.keepsSource()
                ? "; 'export " + workbench.runs().reference(run) + " source out=DIR' gives it as it was"
                : "";
    }

    /** What a seed learned, trained again if it was not kept. */
    Learned learned(SeedResult seed) {
        if (!seed.started()) {
            throw new InputException("run " + run.id() + " was stopped before seed " + seed.seed() + " began");
        }
        return run.learned(seed).orElseGet(() -> {
            monitor.note((experiment().learnsInBatches() ? "The network" : "The table") + " of seed " + seed.seed()
                    + " was not kept; training it again.");
            try (SeedTraining training = workbench.seeds(experiment(), monitor).restored(run, seed)) {
                return training.save();
            }
        });
    }

    /** The recorded settings, with the largest of the seeds' new budgets. */
    Experiment continued(List<SeedResult> starts, List<Setting> changes) {
        return workbench.resolve(experiment()
                .draft()
                .with(List.of(
                        largest(RunSettings.EPISODES, starts, Budget::episodeLimit),
                        largest(RunSettings.STEPS, starts, Budget::stepLimit)))
                .with(changes));
    }

    /** Says which default schedules stay as short as the first budget made them. */
    void noteKeptSchedules() {
        experiment().entries().stream()
                .filter(entry ->
                        entry.value() instanceof Schedule schedule && schedule.shape() instanceof Schedule.Linear)
                .filter(entry -> !run.record().chosen().contains(entry.key()))
                .forEach(entry -> monitor.note(
                        "Keeping " + entry.key() + "=" + entry.text() + ", which was sized for the first budget."));
    }

    /** The settings of an evaluation. If the world is changed, the defaults that the old one brought are let go. */
    Experiment changed(List<Setting> changes) {
        Draft draft = experiment().draft();
        if (changes.stream()
                .anyMatch(change ->
                        Slot.ENVIRONMENT.owns(change.key()) && !change.key().equals(Lineup.OPPONENT))) {
            draft = draft.without(key -> (Slot.ENVIRONMENT.owns(key) || key.equals(RunSettings.MAX_STEPS.name()))
                    && !run.record().chosen().contains(key));
        }
        draft = draft.edit(changes, workbench.catalog(), monitor::note)
                .with("track-error=false", "curve=" + RunSettings.AUTO);
        Experiment changed = workbench.resolve(withOpponent(draft, changes));
        noteNewDefaults(changed);
        return changed;
    }

    /** A learner that has one seat leaves none for {@code env.opponent}, which then takes the place of its rivals. */
    private Draft withOpponent(Draft draft, List<Setting> changes) {
        Optional<Setting> opponent = Draft.of(changes).get(Lineup.OPPONENT);
        List<Integer> seats = experiment().learners().values().stream()
                .findFirst()
                .map(first -> first.lineup().seats())
                .orElse(List.of());
        if (opponent.isEmpty() || seats.size() != 1) {
            return draft;
        } else if (opponent.get().value().equalsIgnoreCase(Lineup.SELF.name())) {
            throw new InputException(Lineup.OPPONENT + ": no learner of run " + run.id()
                    + " has learned every side; leave it out to see them play as they trained");
        }
        Draft freed = draft.without(key -> Slot.isOfPlayer(key) && Slot.isOfWorld(key));
        return workbench.resolve(freed).lineup().against(freed, seats.get(0), opponent.get());
    }

    /** Says which of a changed world's defaults differ from the recorded values. */
    private void noteNewDefaults(Experiment changed) {
        Map<String, String> recorded = run.record().experiment();
        String shifted = changed.entries().stream()
                .filter(entry -> entry.source() != Experiment.Source.USER
                        && !recorded.getOrDefault(entry.key(), entry.text()).equals(entry.text()))
                .map(entry -> entry.key() + "=" + entry.text() + " (was " + recorded.get(entry.key()) + ")")
                .collect(Collectors.joining(", "));
        if (!shifted.isEmpty()) {
            monitor.note("This world has other defaults: " + shifted + ".");
        }
    }

    private static Setting largest(Parameter<OptionalLong> key, List<SeedResult> starts, ToLongFunction<Budget> limit) {
        long most =
                starts.stream().map(SeedResult::budget).mapToLong(limit).max().orElseThrow();
        return Setting.typed(key.name(), most == Long.MAX_VALUE ? "none" : Long.toString(most));
    }
}
