package renfort.engine.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Mapped;
import renfort.api.Model;
import renfort.api.Snapshots;
import renfort.api.vector.Senses;
import renfort.engine.catalog.PluginThread;
import renfort.engine.checks.CheckedRandomPlay.Move;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.play.Evaluator;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.world.Closing;
import renfort.engine.world.UnitRole;
import renfort.engine.world.World;

/** The rules for environments, tried on random play. */
final class EnvironmentRules {
    private static final int MOVES = 30_000;
    private static final int LONGEST_EPISODE = 1000;
    private static final List<Class<? extends Ability>> CHECKED = List.of(
            LegalActions.class,
            Model.class,
            Snapshots.class,
            Hierarchy.class,
            Drawable.class,
            Mapped.class,
            Senses.class);

    private final Experiment experiment;
    private final Interruption interruption;
    private final List<Move> reference = new ArrayList<>();
    private final List<World> built = new ArrayList<>();
    private final Findings findings;
    private List<Class<? extends Ability>> abilities = List.of();

    EnvironmentRules(Experiment experiment, Interruption interruption, Findings findings) {
        this.findings = findings;
        this.experiment = experiment;
        this.interruption = interruption;
    }

    void check() {
        if (!check("states are in range, rewards finite, and live states have a legal action", this::plainPlay)) {
            return;
        }
        if (check("the same seed gives the same episodes", this::sameSeed)) {
            check("instances share no state", this::independent);
            check("nothing is kept between episodes", this::forgetful);
        }
        check(LegalActions.class, "legal actions depend on the state alone", this::steadyLegality);
        check(Model.class, "the model agrees with sampling", () -> ModelCheck.run(player(0), reference));
        check(Snapshots.class, "snapshots replay", this::snapshots);
        check(Hierarchy.class, "its units are charged with its endings, train and steer", this::units);
        check(Drawable.class, "drawing changes nothing", this::drawing);
        check(Mapped.class, "states lie on the map", this::mapped);
    }

    /** Whether {@link #check} found that the world has an ability. */
    boolean found(Class<? extends Ability> ability) {
        return abilities.contains(ability);
    }

    private void check(Class<? extends Ability> ability, String rule, Runnable test) {
        if (found(ability)) {
            check(rule, test);
        }
    }

    /** A rule's worlds are closed with it, and a failure to close is its failure. */
    private boolean check(String rule, Runnable test) {
        return findings.check(rule, () -> {
            try {
                test.run();
            } finally {
                closeAll();
            }
        });
    }

    private void closeAll() {
        List<World> open = new ArrayList<>(built);
        built.clear();
        // A copy is closed before the world that it was made from.
        Collections.reverse(open);
        Closing.all(open, World::close);
    }

    private void plainPlay() {
        CheckedRandomPlay player = player(0);
        player.world.keys();
        abilities = CHECKED.stream().filter(player.world::has).toList();
        reference.addAll(moves(player, MOVES));
    }

    private void mapped() {
        IntStream states = reference.stream().mapToInt(move -> move.outcome().next());
        player(0).world.table(states.distinct().toArray(), (state, row) -> {});
    }

    private CheckedRandomPlay player(long seed) {
        return player(World.build(experiment, 0), seed);
    }

    private CheckedRandomPlay player(World world, long seed) {
        long limit =
                Math.min(LONGEST_EPISODE, experiment.get(RunSettings.MAX_STEPS).orElse(LONGEST_EPISODE));
        built.add(world);
        return new CheckedRandomPlay(world, seed, limit);
    }

    private static List<Move> moves(CheckedRandomPlay player, int count) {
        return Stream.generate(player::play).limit(count).toList();
    }

    private void sameSeed() {
        Findings.require(moves(player(0), MOVES).equals(reference), PluginCheck.PLAYS_DIFFER);
    }

    private void independent() {
        CheckedRandomPlay one = player(0);
        CheckedRandomPlay other = player(one.world.copy(experiment, 0, 1), 1);
        for (Move expected : reference) {
            other.play();
            Findings.require(one.play().equals(expected), PluginCheck.INSTANCES_INTERFERE);
        }
    }

    /** Now and then, a new instance takes over between two episodes, as when a run is resumed. */
    private void forgetful() {
        CheckedRandomPlay player = player(0);
        int due = 1;
        for (int i = 0; i < MOVES; i++) {
            if (i >= due && player.isBetweenEpisodes()) {
                closeAll();
                CheckedRandomPlay heir = player(0);
                heir.random.restore(player.random.state());
                heir.choices.restore(player.choices.state());
                player = heir;
                due = 2 * i;
            }
            Findings.require(player.play().equals(reference.get(i)), PluginCheck.REMEMBERS);
        }
    }

    private void drawing() {
        CheckedRandomPlay player = player(0);
        for (Move expected : reference.subList(0, MOVES / 100)) {
            Findings.require(
                    player.play().equals(expected),
                    "An episode that is drawn differs from one that is not. draw() must change no field.");
            requireNonNull(player.world.as(Drawable.class).draw(player.state(), 1), "draw() returned null");
        }
    }

    private void units() {
        World world = player(0).world;
        List<Ending> endings = Stream.concat(
                        world.environment().endings().stream(),
                        reference.stream().map(move -> move.outcome().ending()).filter(Objects::nonNull))
                .toList();
        for (UnitRole role : world.units().orElseThrow().roles()) {
            role.endings()
                    .forEach(ending -> Findings.require(
                            endings.contains(ending),
                            "The unit " + role.name() + " is charged with '" + ending.name()
                                    + "', which endings() does not list with that kind."));
        }
        var training = new TabularTraining(experiment, world, 0, null);
        for (long step = 1; step <= MOVES; step++) {
            PluginThread.progress();
            training.advance(step, Long.MAX_VALUE);
        }
        training.breakOff();
        Evaluator.evaluate(training.policy(), 3, interruption);
    }

    private void steadyLegality() {
        CheckedRandomPlay player = player(0);
        CheckedRandomPlay idle = player(0);
        for (int i = 0; i < MOVES; i++) {
            int state = player.play().outcome().next();
            Findings.require(
                    Arrays.equals(player.legalActions(state), idle.legalActions(state)),
                    () -> "The legal actions of " + player.name(state)
                            + " change. isLegal() must read its arguments, not fields that step() changes.");
        }
    }

    /** Plays ahead twice from one snapshot, then goes on; neither trial may differ from the other or leave a trace. */
    private void snapshots() {
        CheckedRandomPlay player = player(0);
        String advice =
                " Have snapshot() copy every field that step() changes, arrays included, and copy again when it restores.";
        for (Move expected : reference.subList(0, MOVES / 10)) {
            Findings.require(player.play().equals(expected), "A trial changed the real episode." + advice);
            if (!player.isBetweenEpisodes()) {
                Runnable restore = player.world.as(Snapshots.class).snapshot();
                List<Move> first = playAhead(player, restore);
                Findings.require(
                        playAhead(player, restore).equals(first), "Two trials from one snapshot differ." + advice);
            }
        }
    }

    private static List<Move> playAhead(CheckedRandomPlay player, Runnable restore) {
        var scout = new CheckedRandomPlay(player.world, player.random.state(), Long.MAX_VALUE);
        List<Move> moves = new ArrayList<>();
        int state = player.state();
        do {
            moves.add(scout.step(state, scout.anyAction(state), scout.random));
            state = moves.get(moves.size() - 1).outcome().next();
        } while (moves.size() < 5 && moves.get(moves.size() - 1).outcome().ending() == null);
        restore.run();
        return moves;
    }
}
