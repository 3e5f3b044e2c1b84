package renfort.engine.experiment;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.setting.Spelling;
import renfort.api.vector.BatchLearnerProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Experiment.Entry;
import renfort.engine.experiment.Experiment.Source;
import renfort.engine.results.CurveColumns;

/** Gives every setting its value: the user's, else the environment's suggestion, else the learner's, else the declared default. */
final class Resolver {
    private final Draft draft;
    private final Catalog catalog;
    private final List<Slot> slots;
    private final List<Plugin> wrappers;
    private final boolean seats;
    private @Nullable Map<String, String> ofWorld;
    private @Nullable Suggestions suggestions;

    Resolver(Draft draft, Catalog catalog, List<Slot> slots) {
        this(draft, catalog, slots, slots.contains(Slot.ENVIRONMENT));
    }

    /** @param seats false for the settings of one player's own learning, among which no other has any */
    Resolver(Draft draft, Catalog catalog, List<Slot> slots, boolean seats) {
        this.seats = seats;
        this.slots = slots;
        this.draft = draft;
        this.catalog = catalog;
        for (Setting setting : draft.settings()) {
            if (ValueList.isList(setting.value())) {
                throw setting.error(
                        setting.key() + " takes one value, not a list; 'sweep' takes lists, and tries each value");
            } else if (Groups.isOfOne(setting.key())) {
                throw setting.error(setting.key() + " is a setting of a group, and only 'sweep' takes those");
            }
        }
        wrappers = Wrapping.of(draft, catalog);
    }

    Experiment resolve() {
        Map<Slot, Plugin> plugins = new LinkedHashMap<>();
        for (Slot slot : slots) {
            plugin(slot).ifPresent(plugin -> plugins.put(slot, plugin));
        }
        wrappers.forEach(wrapper -> plugins.put(wrapper.usualSlot(), wrapper));
        Map<String, Parameter<?>> parameters = parameters();
        for (Setting setting : draft.settings()) {
            if (!parameters.containsKey(setting.key())) {
                throw unknown(setting.key(), parameters.keySet(), plugins).at(setting.place());
            }
        }

        Map<String, Entry<?>> entries = new LinkedHashMap<>();
        parameters.keySet().removeIf(Slot::isOfPlayer);
        Seating seating = seating();
        parameters.computeIfPresent(Lineup.OPPONENT, (key, own) -> seating.isEmpty() ? own : seating.opponent(own));
        parameters.forEach((key, parameter) -> entries.put(key, entry(key, parameter, plugins)));
        entries.values()
                .removeIf(entry -> entry.parameter().equals(Seating.OPPONENT) && entry.source() == Source.DEFAULT);
        slots.stream().filter(slot -> !plugins.containsKey(slot)).forEach(empty -> entries.remove(empty.key()));
        if (wrappers.isEmpty()) {
            entries.remove(Slot.WRAP);
        }
        leaveOutWhatIsOff(entries);
        var unsettled = new Experiment(draft, plugins, entries, Lineup.NONE);
        var budget = new Budget(unsettled.get(RunSettings.EPISODES), unsettled.get(RunSettings.STEPS));
        if (budget.episodes().isEmpty() && budget.steps().isEmpty()) {
            throw new InputException("episodes and steps are both none: give one of them a number");
        }
        if (unsettled.get(RunSettings.GAMMA).per() == Schedule.Per.VISIT) {
            throw new InputException("gamma: a discount changes per episode or per step, never per visit")
                    .at(draft.get("gamma").map(Setting::place).orElse(""));
        }
        String curve = RunSettings.CURVE.name();
        if (draft.get(curve).isEmpty()
                && unsettled.get(RunSettings.CURVE).equals(CurveColumns.ERROR)
                && !unsettled.get(RunSettings.TRACK_ERROR).isOn()) {
            // The error was suggested as the curve, and the user has chosen not to track it.
            entries.put(curve, new Entry<>(curve, RunSettings.CURVE, RunSettings.AUTO, Source.DEFAULT));
        }
        entries.replaceAll((key, entry) -> settle(entry, budget));
        Lineup lineup = !seats || seating.isEmpty() ? Lineup.NONE : seating.seat(entries, unsettled.playsEverySide());
        return new Experiment(draft, plugins, entries, lineup);
    }

    /** One that the user turned off against a suggestion stays, or the suggestion would hold when the run is opened. */
    private void leaveOutWhatIsOff(Map<String, Entry<?>> entries) {
        for (Parameter<?> optional : RunSettings.OPTIONAL) {
            Entry<?> entry = entries.get(optional.name());
            boolean off = optional.equals(RunSettings.EVAL_EPISODES)
                    ? !entries.containsKey(RunSettings.EVALUATE_EVERY.name())
                    : entry != null
                            && entry.text().equals(optional.defaultText())
                            && suggestions()
                                    .get(optional.name(), Optional.empty())
                                    .isEmpty();
            if (off) {
                entries.remove(optional.name());
            }
        }
    }

    private Seating seating() {
        return new Seating(
                draft, catalog, slots.contains(Slot.ENVIRONMENT) ? plugin(Slot.ENVIRONMENT) : Optional.empty());
    }

    /** The plugin in force. Only a kind that has no default can be missing, and the explorer of a learner that needs none. */
    Optional<Plugin> plugin(Slot slot) {
        if (isUnused(slot)) {
            return Optional.empty();
        }
        Optional<Setting> chosen = draft.get(slot.key())
                .or(() -> seats && slot.equals(Slot.LEARNER) ? seating().standIn() : Optional.empty());
        if (chosen.isPresent()) {
            try {
                return Optional.of(catalog.get(slot.kind(), chosen.get().value()));
            } catch (InputException e) {
                throw e.at(chosen.get().place());
            }
        }
        boolean noTableFits = slot.equals(Slot.LEARNER) && simulates() && !Wrapping.numbersStates(wrappers);
        return (noTableFits ? Optional.of(Defaults.learnerForSimulators()) : Defaults.id(slot.kind()))
                .map(id -> catalog.get(slot.kind(), suggestedId(slot).orElse(id)));
    }

    /** Whether the world, before any wrapper, has no numbered states. */
    private boolean simulates() {
        return plugin(Slot.ENVIRONMENT)
                .filter(world -> world.simulates(draft.values(Slot.ENVIRONMENT)))
                .isPresent();
    }

    private boolean learnsInBatches() {
        return slots.contains(Slot.LEARNER)
                && plugin(Slot.LEARNER).orElseThrow().provider() instanceof BatchLearnerProvider;
    }

    private boolean isUnused(Slot slot) {
        return slot.equals(Slot.EXPLORER) && learnsInBatches();
    }

    Map<String, Parameter<?>> parameters() {
        Map<String, Parameter<?>> parameters = new LinkedHashMap<>();
        for (Slot slot : slots) {
            if (isUnused(slot)) {
                continue;
            }
            Optional<Plugin> plugin = plugin(slot);
            parameters.put(
                    slot.key(),
                    Parameter.text(slot.key(), plugin.map(Plugin::id).orElse(""), "the " + slot.kind()));
            plugin.ifPresent(chosen -> chosen.parameters().forEach(own -> parameters.put(slot.key(own), own)));
            if (slot.equals(Slot.ENVIRONMENT) && !seating().isEmpty()) {
                parameters.putIfAbsent(Lineup.OPPONENT, Seating.OPPONENT);
            }
        }
        RunSettings.ALL.forEach(parameter -> parameters.put(parameter.name(), parameter));
        wrappers.forEach(wrapper -> wrapper.parameters()
                .forEach(own -> parameters.put(wrapper.usualSlot().key(own), own)));
        if (slots.contains(Slot.ENVIRONMENT)) {
            plugin(Slot.ENVIRONMENT)
                    .ifPresent(world -> parameters.put(
                            RunSettings.TARGET.name(), RunSettings.target(Suggestions.policies(world, draft))));
        }
        if (!learnsInBatches()) {
            parameters.remove(RunSettings.COPIES.name());
        }
        if (seats) {
            parameters.putAll(seating().parameters());
        }
        return parameters;
    }

    private Map<String, String> ofWorld() {
        if (ofWorld == null) {
            ofWorld = Suggestions.ofWorld(plugin(Slot.ENVIRONMENT), draft);
        }
        return ofWorld;
    }

    private Suggestions suggestions() {
        if (suggestions == null) {
            suggestions = Suggestions.of(
                    plugin(Slot.ENVIRONMENT),
                    simulates(),
                    ofWorld(),
                    plugin(Slot.LEARNER).orElseThrow(),
                    draft);
        }
        return suggestions;
    }

    /** The other suggestions depend on the learner, so only the world's first answer can choose that. Bins call for a table of values whatever it says, and so does a target unless the criterion is special. */
    private Optional<String> suggestedId(Slot slot) {
        return slot.equals(Slot.LEARNER)
                ? Optional.ofNullable(ofWorld().get(slot.key()))
                        .filter(id -> !Wrapping.numbersStates(wrappers)
                                && (!Suggestions.predicts(draft)
                                        || ofWorld().containsKey(RunSettings.CRITERION.name())))
                : suggestions().get(slot.key(), Optional.empty());
    }

    private <T> Entry<T> entry(String key, Parameter<T> parameter, Map<Slot, Plugin> plugins) {
        Optional<Setting> chosen = draft.get(key);
        if (key.equals(Slot.WRAP)) {
            return new Entry<>(key, parameter, parameter.type().parse(Wrapping.text(wrappers)), Source.USER);
        }
        boolean continuing = draft.get(RunSettings.FROM.name())
                .filter(from -> !from.value().equalsIgnoreCase(RunSettings.FROM.defaultText()))
                .isPresent();
        Optional<String> gentler = Defaults.whenContinuing(key).filter(text -> continuing);
        Optional<String> suggestion = gentler.isPresent() ? Optional.empty() : suggestion(key, plugins);
        Source source = chosen.isPresent() ? Source.USER : suggestion.isPresent() ? Source.SUGGESTED : Source.DEFAULT;
        Setting setting = chosen.orElseGet(() -> suggestion
                .map(text -> new Setting(key, text, "suggested by a plugin", Path.of("")))
                .orElse(Setting.typed(key, isOtherBudgetSet(key) ? "none" : gentler.orElse(parameter.defaultText()))));
        // An id is recorded as the plugin spells it.
        T value = isId(key) ? parameter.type().parse(parameter.defaultText()) : setting.read(parameter, draft.runs());
        return new Entry<>(key, parameter, value, source);
    }

    private Optional<String> suggestion(String key, Map<Slot, Plugin> plugins) {
        if (otherBudget(key).filter(this::isCounted).isPresent()) {
            return Optional.empty();
        }
        Optional<Slot> slot = Slot.owning(key, slots);
        return isId(key) ? slot.flatMap(this::suggestedId) : suggestions().get(key, slot.map(plugins::get));
    }

    private boolean isOtherBudgetSet(String key) {
        return otherBudget(key)
                .filter(other -> isCounted(other)
                        || (draft.get(other).isEmpty()
                                && suggestions().get(other, Optional.empty()).isPresent()))
                .isPresent();
    }

    private boolean isCounted(String budgetKey) {
        return draft.get(budgetKey)
                .filter(setting -> setting.read(RunSettings.STEPS).isPresent())
                .isPresent();
    }

    private static Optional<String> otherBudget(String key) {
        return Optional.ofNullable(
                Map.of("episodes", "steps", "steps", "episodes").get(key));
    }

    private boolean isId(String key) {
        return Slot.owning(key, slots).filter(slot -> slot.key().equals(key)).isPresent();
    }

    private InputException unknown(String key, Set<String> known, Map<Slot, Plugin> plugins) {
        Slot slot = Slot.owning(key, slots).orElse(null);
        if (key.equals(RunSettings.COPIES.name())) {
            return new InputException(key + ": " + plugins.get(Slot.LEARNER)
                    + " learns from one stream of steps. Copies are for networks, as in learner="
                    + Defaults.learnerForSimulators() + "; seeds=N gives independent trainings");
        } else if (plugins.containsKey(Slot.ENVIRONMENT) && seating().concerns(key)) {
            return seating().unknown(key, plugins.get(Slot.ENVIRONMENT));
        } else if (Slot.isOfWrappers(key)) {
            return Wrapping.unknown(key, wrappers, catalog);
        } else if (slot != null && isUnused(slot)) {
            Plugin learner = plugin(Slot.LEARNER).orElseThrow();
            return new InputException(key + ": " + learner + " explores by itself, and takes no explorer; 'help "
                    + learner.id() + "' lists its own parameters");
        } else if (slot == null) {
            return Slot.LAUNCHER.owns(key)
                    ? new InputException(key + " is for 'sweep' and 'tune' alone")
                    : fromElsewhere(key).orElseGet(() -> Spelling.unknown("setting", key, known));
        }
        Plugin plugin = plugins.get(slot);
        if (plugin == null) {
            return new InputException(key + (slot.kind() == Kind.ENVIRONMENT ? " needs an " : " needs a ") + slot.kind()
                    + ": choose one with " + slot.key() + "=ID; 'plugins' lists them");
        }
        Optional<Plugin> usual = Defaults.id(slot.kind()).map(id -> catalog.get(slot.kind(), id));
        if (draft.get(slot.key()).isEmpty()
                && usual.filter(other -> slot.keys(other).contains(key)).isPresent()) {
            return new InputException(key + ": the suggested " + plugin + " has no such parameter; to set it, add "
                    + slot.key() + "=" + usual.get().id());
        }
        Optional<InputException> advice = slot.equals(Slot.LEARNER) ? misplaced(key, known) : Optional.empty();
        return advice.orElseGet(() -> plugin.parameters().isEmpty()
                ? new InputException(key + ": " + plugin + " has no parameters")
                : Spelling.unknown("setting of " + plugin.id(), key, slot.keys(plugin)));
    }

    /** For a key that the learner lacks: the explorer's of that name, another tool's word for it, or other learners'. */
    private Optional<InputException> misplaced(String key, Set<String> known) {
        String ofExplorer =
                Slot.EXPLORER.key() + key.substring(Slot.LEARNER.key().length());
        if (known.contains(ofExplorer)) {
            return Optional.of(new InputException("unknown setting '" + key + "'; use " + ofExplorer));
        }
        String having = catalog.of(Kind.LEARNER).stream()
                .filter(other -> draft.get(Slot.LEARNER.key()).isEmpty()
                        && Slot.LEARNER.keys(other).contains(key))
                .map(Plugin::id)
                .collect(Collectors.joining(", "));
        return having.isEmpty()
                ? fromElsewhere(key)
                : Optional.of(new InputException(
                        "unknown setting '" + key + "' of the default learner; choose one that has it: " + having));
    }

    private static Optional<InputException> fromElsewhere(String key) {
        return Defaults.insteadOf(key).map(ours -> new InputException("unknown setting '" + key + "'; use " + ours));
    }

    /** Turns a share of the budget into a count, so that the record holds plain numbers. */
    private static <T> Entry<T> settle(Entry<T> entry, Budget budget) {
        if (!(entry.value() instanceof Schedule schedule
                && schedule.shape() instanceof Schedule.Linear line
                && line.share())) {
            return entry;
        }
        boolean inEpisodes = schedule.per() == Schedule.Per.EPISODE
                || (schedule.per() == Schedule.Per.BUDGET && budget.episodes().isPresent());
        long total = (inEpisodes ? budget.episodes() : budget.steps())
                .orElseThrow(() -> new InputException(entry.key() + ": 'over' is a share of the "
                        + (inEpisodes ? "episodes" : "steps") + ", but the budget does not count them"));
        var settled = new Schedule(
                new Schedule.Linear(line.from(), line.to(), Math.max(1, Math.ceil(total * line.over() / 100)), false),
                schedule.every(),
                schedule.floor(),
                inEpisodes ? Schedule.Per.EPISODE : Schedule.Per.STEP);
        @SuppressWarnings("unchecked") // The value that it replaces is a Schedule too.
        T value = (T) settled;
        return new Entry<>(entry.key(), entry.parameter(), value, entry.source());
    }

    private record Budget(OptionalLong episodes, OptionalLong steps) {}
}
