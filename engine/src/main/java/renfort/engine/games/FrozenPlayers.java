package renfort.engine.games;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.Problem;
import renfort.api.kit.QTable;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.PlayersFile;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.training.SeedTraining;
import renfort.engine.world.Closing;
import renfort.engine.world.Player;
import renfort.engine.world.World;

/** Brings stored runs back as players of an experiment's world. Each has a world of its own, which closing this closes. */
public final class FrozenPlayers implements AutoCloseable {
    private final Experiment experiment;
    private final long seed;
    private final Draft playing;
    private final Catalog catalog;
    private final SeedTraining.Start start;
    private final Map<Input, Map<Integer, Player>> loaded = new HashMap<>();
    private final List<SeedTraining> trainings = new ArrayList<>();

    /**
     * @param playing changes to those of the runs' learners that have such a setting
     * @param start makes the training of one learner
     */
    public FrozenPlayers(Experiment experiment, long seed, Draft playing, Catalog catalog, SeedTraining.Start start) {
        this.playing = playing;
        this.experiment = experiment;
        this.seed = seed;
        this.catalog = catalog;
        this.start = start;
    }

    /** Who moves a player that has a policy of its own. */
    Player fixed(int player) {
        Lineup lineup = experiment.lineup();
        return player(
                Lineup.policyKey(lineup.players().get(player)),
                requireNonNull(lineup.policies().get(player)),
                player);
    }

    /** Who moves a player as {@code env.opponent} says, unless that is {@code self}. */
    Player opponent(int player) {
        return player(Lineup.OPPONENT, experiment.lineup().opponent(), player);
    }

    private Player player(String key, Input policy, int player) {
        try {
            Player found = sides(policy).get(player);
            if (found == null) {
                throw new InputException(origin(policy) + " has not learned to play "
                        + experiment.lineup().players().get(player));
            }
            return found;
        } catch (InputException e) {
            throw e.at(key);
        }
    }

    /** By player, for those that it can play. */
    public Map<Integer, Player> sides(Input policy) {
        return loaded.computeIfAbsent(
                policy,
                unused -> policy instanceof FrozenValues values
                        ? everywhere(ofValues(values))
                        : policy instanceof Input.File file ? load(file) : everywhere(Player.RANDOM));
    }

    private Map<Integer, Player> everywhere(Player player) {
        return experiment.lineup().everyone().stream().collect(Collectors.toMap(any -> any, any -> player));
    }

    /** For a world whose own parameter {@code opponent} takes a run's values. */
    private Player ofValues(FrozenValues values) {
        try (World world = World.build(experiment, seed)) {
            Problem problem = world.turns().orElseThrow().problem(Problem.Ties.RANDOM);
            return Player.of(
                    world.plugin(), new QTable(problem, values.over(problem, (state, action) -> 0)), problem.ties());
        }
    }

    private static String origin(Input policy) {
        return "run " + Folders.name(Path.of(policy.name())).replaceFirst("-seed-\\d+-players\\.json$", "");
    }

    private Map<Integer, Player> load(Input.File file) {
        Map<Integer, Player> sides = new TreeMap<>();
        List<String> players = experiment.lineup().players();
        for (PlayersFile.Side side : PlayersFile.read(file).learners()) {
            if (!players.containsAll(side.players())) {
                throw new InputException(
                        origin(file) + " is of another world, with the players " + String.join(", ", side.players()));
            }
            Player player = restore(file, side);
            side.players().forEach(name -> sides.put(players.indexOf(name), player));
        }
        return sides;
    }

    private Player restore(Input.File file, PlayersFile.Side side) {
        Map<String, String> given = new LinkedHashMap<>(side.settings());
        side.plugins(catalog)
                .forEach(plugin -> plugin.formerValues()
                        .forEach((name, value) ->
                                given.putIfAbsent(plugin.usualSlot().key() + "." + name, value)));
        List<Setting> settings = given.entrySet().stream()
                .map(each -> playing.get(each.getKey())
                        .orElse(new Setting(each.getKey(), each.getValue(), file.name(), Path.of(""))))
                .toList();
        Experiment alone =
                Experiment.resolve(experiment.world().with(settings), catalog).among(Lineup.Mode.PLAYERS);
        if (alone.entries().stream()
                .anyMatch(entry -> PlayersFile.isKept(entry.key()) && entry.value() instanceof Input.File)) {
            throw file.error("a learner that reads a file cannot be a frozen player");
        }
        SeedTraining training = start.inOwnWorld(alone, seed, catalog);
        trainings.add(training);
        try {
            training.restorePolicy(PlayersPacker.unpack(side)
                    .input(origin(file), training.policy().world()));
        } catch (IOException e) {
            throw new InputException("the saved state of " + origin(file) + " does not fit its settings", e);
        }
        return training.policy().player(false);
    }

    @Override
    public void close() {
        Closing.all(trainings, SeedTraining::close);
    }
}
