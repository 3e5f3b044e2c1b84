package renfort.engine.experiment;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Experiment.Entry;
import renfort.engine.experiment.Experiment.Source;
import renfort.engine.results.CurveColumns;

/** Gives every setting its value: the user's, else the environment's suggestion, else the learner's, else the declared default. */
final class Resolver {
    private final Draft draft;
    private final Catalog catalog;
    private @Nullable Map<String, String> ofWorld;
    private @Nullable Suggestions suggestions;

    Resolver(Draft draft, Catalog catalog) {
        this.draft = draft;
        this.catalog = catalog;
        draft.settings().stream()
                .filter(setting -> ValueList.isAxis(setting.value()))
                .findFirst()
                .ifPresent(list -> {
                    throw new InputException(list.key()
                                    + " takes one value, not a list; 'sweep' takes lists, and tries each value")
                            .at(list.place());
                });
    }

    Experiment resolve() {
        Map<Kind, Plugin> plugins = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.PARTS) {
            plugin(kind).ifPresent(plugin -> plugins.put(kind, plugin));
        }
        Map<String, Parameter<?>> parameters = parameters();
        draft.settings().forEach(setting -> checkKey(setting, parameters.keySet(), plugins));

        Map<String, Entry<?>> entries = new LinkedHashMap<>();
        parameters.forEach((key, parameter) -> entries.put(key, entry(key, parameter, plugins)));
        if (!plugins.containsKey(Kind.ENVIRONMENT)) {
            entries.remove(Kind.ENVIRONMENT.key());
        }
        var unsettled = new Experiment(draft, plugins, entries);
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
        return new Experiment(draft, plugins, entries);
    }

    /** The plugin in force. Only an environment can be missing. */
    Optional<Plugin> plugin(Kind kind) {
        Optional<Setting> chosen = draft.get(kind.key());
        if (chosen.isPresent()) {
            try {
                return Optional.of(catalog.get(kind, chosen.get().value()));
            } catch (InputException e) {
                throw e.at(chosen.get().place());
            }
        }
        return Defaults.id(kind).map(id -> catalog.get(kind, suggestedId(kind).orElse(id)));
    }

    Map<String, Parameter<?>> parameters() {
        Map<String, Parameter<?>> parameters = new LinkedHashMap<>();
        for (Kind kind : Kind.PARTS) {
            Optional<Plugin> plugin = plugin(kind);
            parameters.put(
                    kind.key(),
                    Parameter.text(kind.key(), plugin.map(Plugin::id).orElse(""), "the " + kind));
            plugin.ifPresent(chosen -> chosen.parameters().forEach(own -> parameters.put(kind.key(own), own)));
        }
        RunSettings.ALL.forEach(parameter -> parameters.put(parameter.name(), parameter));
        return parameters;
    }

    private Map<String, String> ofWorld() {
        if (ofWorld == null) {
            ofWorld = Suggestions.ofWorld(plugin(Kind.ENVIRONMENT), draft);
        }
        return ofWorld;
    }

    private Suggestions suggestions() {
        if (suggestions == null) {
            suggestions = Suggestions.of(
                    plugin(Kind.ENVIRONMENT), ofWorld(), plugin(Kind.LEARNER).orElseThrow(), draft);
        }
        return suggestions;
    }

    /** The other suggestions depend on the learner, so only the world's first answer can choose that. */
    private Optional<String> suggestedId(Kind kind) {
        return kind == Kind.LEARNER
                ? Optional.ofNullable(ofWorld().get(kind.key()))
                : suggestions().get(kind.key(), Optional.empty());
    }

    private <T> Entry<T> entry(String key, Parameter<T> parameter, Map<Kind, Plugin> plugins) {
        Optional<Setting> chosen = draft.get(key);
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
        T value = Kind.isId(key)
                ? parameter.type().parse(parameter.defaultText())
                : setting.read(parameter, draft.runs());
        return new Entry<>(key, parameter, value, source);
    }

    private Optional<String> suggestion(String key, Map<Kind, Plugin> plugins) {
        if (otherBudget(key).filter(this::isCounted).isPresent()) {
            return Optional.empty();
        }
        Optional<Kind> kind = Kind.ofSetting(key);
        return Kind.isId(key) ? kind.flatMap(this::suggestedId) : suggestions().get(key, kind.map(plugins::get));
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

    private void checkKey(Setting setting, Set<String> known, Map<Kind, Plugin> plugins) {
        String key = setting.key();
        if (known.contains(key)) {
            return;
        }
        Optional<Kind> kind = Kind.ofSetting(key);
        if (Kind.LAUNCHER.owns(key)) {
            throw new InputException(key + " is for 'sweep' and 'tune' alone").at(setting.place());
        } else if (kind.isEmpty()) {
            throw Spelling.unknown("setting", key, known).at(setting.place());
        }
        Plugin plugin = plugins.get(kind.get());
        if (plugin == null) {
            throw new InputException(key + " needs an environment: choose one with env=ID").at(setting.place());
        }
        Optional<Plugin> usual = Defaults.id(kind.get()).map(id -> catalog.get(kind.get(), id));
        if (draft.get(kind.get().key()).isEmpty()
                && usual.filter(other -> other.declares(key)).isPresent()) {
            throw new InputException(key + ": the suggested " + plugin + " has no such parameter; to set it, add "
                            + kind.get().key() + "=" + usual.get().id())
                    .at(setting.place());
        }
        List<String> own = plugin.parameters().stream().map(kind.get()::key).toList();
        throw (own.isEmpty()
                        ? new InputException(key + ": " + plugin + " has no parameters")
                        : Spelling.unknown("setting of " + plugin.id(), key, own))
                .at(setting.place());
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
