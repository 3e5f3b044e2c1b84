package renfort.engine.experiment;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.EnvironmentProvider;
import renfort.api.InputException;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.api.setting.InputType;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;

/** Reads the settings that say who plays: {@code env.opponent}, and those that start with a player's name. */
final class Seating {
    /** An experiment has no entry for this unless it is given, since a world may have a rival of its own. */
    static final Parameter<Input> OPPONENT = new Parameter<>(
            "opponent",
            new InputType(InputType.Content.PLAYER, List.of(Lineup.RANDOM.name(), Lineup.SELF.name())),
            Lineup.RANDOM.name(),
            "who plays the other side: random play, the learner itself, or a run");

    private static final Parameter<Input> POLICY = new Parameter<>(
            "policy",
            new InputType(InputType.Content.PLAYER, List.of(Lineup.RANDOM.name())),
            Lineup.RANDOM.name(),
            "has this player play at random or as a run does, and learn nothing");

    private static final int MOST_PLAYERS = 100;

    private final Draft draft;
    private final Catalog catalog;
    private final List<String> players;

    Seating(Draft draft, Catalog catalog, Optional<Plugin> world) {
        this.draft = draft;
        this.catalog = catalog;
        players = world.map(plugin -> plugin.call(
                        "while naming its players",
                        () -> checked(
                                ((EnvironmentProvider) plugin.provider()).players(draft.values(Slot.ENVIRONMENT)))))
                .orElse(List.of());
    }

    private static List<String> checked(List<String> names) {
        if (names.size() == 1
                || names.size() > MOST_PLAYERS
                || Set.copyOf(names).size() < names.size()
                || !names.stream().allMatch(name -> Slot.isOfPlayer(Lineup.policyKey(name)) && !name.contains("."))) {
            throw new PluginFailure.Breach("it needs 2 to " + MOST_PLAYERS
                    + " players, each with a name of its own in lower-case words joined by hyphens, and none named as a kind of plugin, unlike "
                    + names);
        }
        return List.copyOf(names);
    }

    /** Whether a key is meant to say who plays, be it right or not. */
    boolean concerns(String key) {
        return Slot.isOfPlayer(key)
                || key.equals(Lineup.OPPONENT)
                || players.stream().anyMatch(player -> key.startsWith(player + "."));
    }

    boolean isEmpty() {
        return players.isEmpty();
    }

    static boolean isOfLearning(String key) {
        return Slot.LEARNER.owns(key) || Slot.EXPLORER.owns(key) || key.equals(RunSettings.COPIES.name());
    }

    /** Every player's keys. */
    Map<String, Parameter<?>> parameters() {
        Map<String, Parameter<?>> parameters = new LinkedHashMap<>();
        for (String player : players) {
            parameters.put(Lineup.policyKey(player), POLICY);
            named(player, () -> resolver(alone(player)).parameters()).forEach((key, parameter) -> {
                if (isOfLearning(key)) {
                    parameters.put(player + "." + key, parameter);
                }
            });
        }
        return parameters;
    }

    private List<Setting> own(String player) {
        return draft.settings().stream()
                .filter(setting -> setting.key().startsWith(player + "."))
                .map(setting -> setting.under(setting.key().substring(player.length() + 1)))
                .filter(setting -> isOfLearning(setting.key()))
                .toList();
    }

    /** The settings of a player's own learning. It shares the experiment's, for as long as it has the same plugins. */
    private Draft alone(String player) {
        Draft shared = draft.without(
                key -> (concerns(key) && !key.equals(Lineup.OPPONENT)) || key.equals(RunSettings.CURVE.name()));
        Resolver usual = resolver(shared);
        for (Slot slot : List.of(Slot.LEARNER, Slot.EXPLORER)) {
            if (!resolver(shared.with(own(player))).plugin(slot).equals(usual.plugin(slot))) {
                shared = shared.without(
                        key -> slot.owns(key) || (slot.equals(Slot.LEARNER) && key.equals(RunSettings.COPIES.name())));
            }
        }
        return shared.with(own(player));
    }

    private Resolver resolver(Draft of) {
        return new Resolver(of, catalog, Slot.OF_EXPERIMENT, false);
    }

    private static <T> T named(String player, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw e.at(player);
        }
    }

    /** Adds the players' entries to an experiment's. A player has some only if the user gave it one. */
    Lineup seat(Map<String, Experiment.Entry<?>> entries, boolean playsEverySide) {
        // All learners share the budget and the discount, whatever each would suggest.
        List<Setting> common = Stream.of(
                        RunSettings.GAMMA, RunSettings.EPISODES, RunSettings.STEPS, RunSettings.MAX_STEPS)
                .map(parameter -> Setting.typed(
                        parameter.name(),
                        requireNonNull(entries.get(parameter.name())).text()))
                .toList();
        SortedMap<Integer, Experiment> learners = new TreeMap<>();
        SortedMap<Integer, Input> policies = new TreeMap<>();
        for (String player : players) {
            int number = players.indexOf(player);
            draft.get(Lineup.policyKey(player)).ifPresent(setting -> {
                Input policy = setting.read(POLICY, draft.runs());
                policies.put(number, policy);
                entries.put(
                        setting.key(), new Experiment.Entry<>(setting.key(), POLICY, policy, Experiment.Source.USER));
            });
            if (!own(player).isEmpty()) {
                Experiment learning =
                        named(player, () -> resolver(alone(player).with(common)).resolve());
                learners.put(number, learning.seated(Lineup.of(players, Lineup.Mode.PLAYERS, List.of(number))));
                learning.entries().stream()
                        .filter(entry -> isOfLearning(entry.key()))
                        .map(entry -> prefixed(player, entry))
                        .forEach(entry -> entries.put(entry.key(), entry));
            }
        }
        Experiment.Entry<?> given = entries.get(Lineup.OPPONENT);
        Input opponent = given != null && given.value() instanceof Input input ? input : Lineup.RANDOM;
        boolean needed = playsEverySide
                || !learners.isEmpty()
                || !policies.isEmpty()
                || opponent.equals(Lineup.SELF)
                || (given != null && given.parameter().equals(OPPONENT));
        List<Integer> seats = IntStream.range(0, players.size())
                .filter(player -> !learners.containsKey(player) && !policies.containsKey(player))
                .boxed()
                .toList();
        List<Plugin> frozen = entries.values().stream()
                .filter(entry ->
                        entry.parameter().equals(OPPONENT) || entry.parameter().equals(POLICY))
                .flatMap(entry -> named(entry.key(), () -> plugins((Input) entry.value())).stream())
                .toList();
        return new Lineup(
                players, needed ? Lineup.Mode.PLAYERS : Lineup.Mode.ANY, seats, learners, policies, opponent, frozen);
    }

    private List<Plugin> plugins(Input policy) {
        return policy instanceof Input.File file
                ? PlayersFile.read(file).learners().stream()
                        .flatMap(side -> side.plugins(catalog).stream())
                        .toList()
                : List.of();
    }

    /** If no player is left for the experiment's own learner, the first that one has stands in for it: in captions, and to suggest a budget. */
    Optional<Setting> standIn() {
        return players.stream()
                        .allMatch(player -> !own(player).isEmpty()
                                || draft.get(Lineup.policyKey(player)).isPresent())
                ? players.stream()
                        .filter(player -> !own(player).isEmpty())
                        .findFirst()
                        .flatMap(player -> draft.get(player + "." + Slot.LEARNER.key()))
                : Optional.empty();
    }

    /** A world's own {@code opponent} takes a run's table of values. A run that has no such table is seated by the engine instead. */
    Parameter<?> opponent(Parameter<?> own) {
        Setting given = draft.get(Lineup.OPPONENT).orElse(null);
        if (given == null || !(own.type() instanceof InputType input && input.content() == InputType.Content.RUN)) {
            return own;
        }
        try {
            return given.read(own, draft.runs()) instanceof FrozenValues values && Lineup.isOfSeveral(values)
                    ? OPPONENT
                    : own;
        } catch (InputException e) {
            // If it is no run at all, reading it again says so.
            return OPPONENT;
        }
    }

    private <T> Experiment.Entry<T> prefixed(String player, Experiment.Entry<T> entry) {
        String key = player + "." + entry.key();
        boolean inherited =
                entry.source() == Experiment.Source.USER && draft.get(key).isEmpty();
        return new Experiment.Entry<>(
                key, entry.parameter(), entry.value(), inherited ? Experiment.Source.DEFAULT : entry.source());
    }

    /** The refusal of a key that is written as a player's, and that none has. */
    InputException unknown(String key, Plugin world) {
        String name = key.substring(0, key.indexOf('.'));
        if (players.isEmpty()) {
            return new InputException(key + ": " + world
                    + " has one agent, since it names no players. Built-in environments that have several: "
                    + Defaults.worldsWithPlayers());
        } else if (!players.contains(name)) {
            return new InputException(key + ": the players of " + world + " are " + String.join(", ", players));
        }
        named(name, () -> resolver(alone(name)).resolve());
        List<String> known = parameters().keySet().stream()
                .filter(own -> own.startsWith(name + "."))
                .toList();
        return known.stream()
                .filter(own -> own.endsWith(key.substring(name.length())))
                .findFirst()
                .map(meant -> new InputException("unknown setting '" + key + "'; did you mean '" + meant + "'?"))
                .orElseGet(() -> Spelling.unknown("setting", key, known));
    }
}
