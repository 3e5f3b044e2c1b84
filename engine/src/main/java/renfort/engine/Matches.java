package renfort.engine;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.players.Goban;
import renfort.api.setting.Input;
import renfort.api.setting.Numbers;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.CountType;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.games.FrozenPlayers;
import renfort.engine.games.Gtp;
import renfort.engine.games.PlayersPacker;
import renfort.engine.games.Tournament;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.training.SeedTraining;
import renfort.engine.vector.MemoryBudget;
import renfort.engine.world.Closing;
import renfort.engine.world.RandomStream;
import renfort.engine.world.World;

/** The front door to games between stored runs, or between a run and somebody else. */
public record Matches(Workbench workbench) {
    /** One seed of a run, as {@code RUN} or {@code RUN:SEED} names it. */
    public record Named(Run run, SeedResult seed) {
        public static Named find(RunStore runs, String reference) {
            String[] parts = reference.split(":", 2);
            Run run = runs.find(parts[0]);
            return new Named(
                    run,
                    run.seed(
                            parts.length == 1
                                    ? OptionalLong.empty()
                                    : OptionalLong.of(Numbers.parseWhole(parts[1], 0, CountType.LARGEST))));
        }

        String fileName() {
            return run.id() + "-seed-" + seed.seed();
        }
    }

    Input.File players(Named named, Monitor monitor) {
        var reopened = new ReopenedRun(named.run, workbench, monitor);
        if (reopened.experiment().lineup().players().isEmpty()) {
            throw new InputException(
                    "run " + named.run.id() + " is of " + reopened.experiment().plugin(Slot.ENVIRONMENT)
                            + ", which has one agent. Built-in environments that have several players: "
                            + Defaults.worldsWithPlayers());
        }
        Input.File file = PlayersPacker.pack(
                named.fileName() + "-players.json", reopened.experiment(), reopened.learned(named.seed));
        if (!fitsGame(reopened.experiment(), file)) {
            throw new InputException("run " + named.run.id()
                    + " met its world's own rival, and does not fit its game of several players; train one with "
                    + Lineup.policyKey(reopened.experiment().lineup().players().get(1)) + "=random, or with "
                    + Lineup.OPPONENT + "=self");
        }
        return file;
    }

    private boolean fitsGame(Experiment experiment, Input.File players) {
        try (FrozenPlayers trial = frozen(experiment, experiment.get(RunSettings.SEED))) {
            return experiment.lineup().mode() != Lineup.Mode.ANY
                    || !trial.sides(players).isEmpty();
        } catch (InputException e) {
            return false;
        }
    }

    FrozenPlayers frozen(Experiment experiment, long seed) {
        return frozen(experiment, seed, Draft.EMPTY);
    }

    private FrozenPlayers frozen(Experiment experiment, long seed, Draft playing) {
        return new FrozenPlayers(
                experiment, seed, playing, workbench.catalog(), Workbench.alone(MemoryBudget.forReading()));
    }

    /**
     * Plays each of some runs against each other, in the world of the first. {@code random} stands for random play.
     *
     * @param otherwise the world, if they are all {@code random}
     */
    public Tournament versus(
            List<String> references, Draft otherwise, List<Setting> given, Tournament.Terms terms, Monitor monitor) {
        List<Setting> changes =
                Draft.of(given).without(Defaults::changesOnlyPlay).settings();
        Map<String, Optional<Named>> entrants = new LinkedHashMap<>();
        for (String reference : references) {
            int twins = Collections.frequency(references.subList(0, entrants.size()), reference);
            entrants.put(
                    twins == 0 ? reference : reference + " (" + (twins + 1) + ")",
                    Optional.of(reference)
                            .filter(word -> !word.equalsIgnoreCase(Lineup.RANDOM.name()))
                            .map(word -> Named.find(workbench.runs(), word)));
        }
        List<Named> runs = entrants.values().stream().flatMap(Optional::stream).toList();
        Experiment game =
                game(runs.isEmpty() ? workbench.resolve(otherwise.with(changes)) : shared(runs, changes, monitor));
        Map<Named, Input> policies = new HashMap<>();
        runs.forEach(named -> policies.computeIfAbsent(named, unused -> players(named, monitor)));
        long seed =
                runs.isEmpty() ? game.get(RunSettings.SEED) : runs.get(0).seed.seed();
        try (World world = World.build(game, seed);
                FrozenPlayers frozen =
                        frozen(game, seed, Draft.of(given).without(key -> !Defaults.changesOnlyPlay(key)))) {
            List<Tournament.Entrant> playing = entrants.entrySet().stream()
                    .map(each -> new Tournament.Entrant(
                            each.getKey(),
                            frozen.sides(each.getValue().map(policies::get).orElse(Lineup.RANDOM))))
                    .toList();
            return Tournament.of(game, world, playing, terms, monitor);
        }
    }

    private Experiment game(Experiment given) {
        Plugin world = given.plugin(Slot.ENVIRONMENT);
        int players = given.lineup().players().size();
        if (players != 2) {
            throw new InputException("versus needs a game of two players, and " + world + " has " + Math.max(1, players)
                    + "; 'compare' sets other runs side by side");
        }
        return workbench.resolve(given.world()).among(Lineup.Mode.PLAYERS);
    }

    /** The first run's experiment, with a word on each other run that was trained in another version of its world. */
    private Experiment shared(List<Named> runs, List<Setting> changes, Monitor monitor) {
        Run first = runs.get(0).run;
        for (Run other : runs.stream().map(Named::run).distinct().toList()) {
            List<String> differing = first.record().experiment().keySet().stream()
                    .filter(key -> Slot.ENVIRONMENT.owns(key)
                            && !key.equals(Lineup.OPPONENT)
                            && other.record().experiment().containsKey(key))
                    .filter(key -> !first.input(key)
                            .orElse(first.caption().value(key))
                            .equals(other.input(key).orElse(other.caption().value(key))))
                    .toList();
            if (differing.contains(Slot.ENVIRONMENT.key())) {
                throw new InputException("runs " + first.id() + " and " + other.id() + " are of different worlds: "
                        + first.caption().value(Slot.ENVIRONMENT.key()) + " and "
                        + other.caption().value(Slot.ENVIRONMENT.key()));
            } else if (!differing.isEmpty()) {
                monitor.note("They play in the world of run " + first.id() + ". Run " + other.id()
                        + " was trained with another " + String.join(" and ", differing) + ".");
            }
        }
        return new ReopenedRun(first, workbench, Monitor.silent()).changed(changes);
    }

    /**
     * The settings in which a person plays a run's world. Where it has several players, the run plays all but one.
     *
     * @param side the person's; if empty, one that the run has not learned, or else as luck has it
     */
    public Draft facing(Named named, String side, long luck, Monitor monitor) {
        var reopened = new ReopenedRun(named.run, workbench, monitor);
        Experiment experiment = reopened.experiment();
        Draft world = experiment.world().with(RunSettings.SEED.name() + "=" + named.seed.seed());
        List<String> players = experiment.lineup().players();
        if (side.isEmpty()
                && (players.isEmpty()
                        || !fitsGame(experiment, PlayersPacker.pack("", experiment, reopened.learned(named.seed))))) {
            return world;
        }
        List<Integer> unlearned = experiment.lineup().everyone().stream()
                .filter(player -> !experiment.sides().containsKey(player))
                .toList();
        List<Integer> open = unlearned.isEmpty() ? experiment.lineup().everyone() : unlearned;
        int seat = side.isEmpty() ? open.get(new Rng(luck).nextInt(open.size())) : seat(experiment, side);
        return world.with(experiment.lineup().everyone().stream()
                .filter(player -> player != seat)
                .map(player -> Setting.typed(
                        Lineup.policyKey(players.get(player)),
                        unlearned.contains(player) && players.size() > 2
                                ? Lineup.RANDOM.name()
                                : workbench.runs().reference(named.run) + ":" + named.seed.seed()))
                .toList());
    }

    /** The same settings, in which {@code env.opponent} plays every player but one. */
    public Draft leaving(Draft draft, String side) {
        Experiment experiment = workbench.resolve(draft);
        Lineup lineup = experiment.lineup();
        int seat = seat(experiment, side);
        Setting opponent = draft.get(Lineup.OPPONENT).orElse(Setting.typed(Lineup.OPPONENT, Lineup.RANDOM.name()));
        return lineup.opponent().equals(Lineup.SELF) ? draft : lineup.against(draft, seat, opponent);
    }

    private static int seat(Experiment experiment, String side) {
        List<String> players = experiment.lineup().players();
        int seat = players.indexOf(side.toLowerCase(Locale.ROOT));
        if (players.isEmpty()) {
            throw new InputException("side: " + experiment.plugin(Slot.ENVIRONMENT) + " has one agent, and no sides");
        } else if (seat < 0) {
            throw Spelling.unknown("side", side, players);
        }
        return seat;
    }

    /** One seed of a run of Go, ready for the commands of the Go Text Protocol. */
    public Gtp gtp(Run run, SeedResult seed, List<Setting> changes, Monitor monitor) {
        var reopened = new ReopenedRun(run, workbench, monitor);
        Experiment experiment = reopened.changed(changes);
        try (World world = World.build(experiment, seed.seed())) {
            if (world.turns()
                    .flatMap(game -> game.simulator().ability(Goban.class))
                    .isEmpty()) {
                throw new InputException("gtp needs a run of Go, and run " + run.id() + " is of " + world.plugin()
                        + "; 'play' lets you play any run");
            }
        }
        SeedTraining stored = workbench.stored(experiment, monitor).frozen(run, seed.seed(), reopened.learned(seed));
        Rng ties = RandomStream.EVALUATION_TIES.random(seed.seed());
        return Closing.onFailure(stored::close, () -> new Gtp(stored.policy(), ties, stored::close));
    }
}
