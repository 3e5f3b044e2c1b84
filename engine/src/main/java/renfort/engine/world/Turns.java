package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.players.Game;
import renfort.api.players.Payout;
import renfort.api.players.Players;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;
import renfort.api.vector.Simulator;
import renfort.engine.catalog.PluginFailure;

/** A world of several players, whatever its shape, played a move at a time. It adds up what each is paid. */
public final class Turns {
    public static final Ending WIN = Ending.success("win");
    private static final Ending LOSS = Ending.failure("loss");

    final Simulator game;
    /** The same, if it has numbered states. */
    final @Nullable StateGame numbered;
    // Since the game began, or since they were last taken: by player, then by measure.
    final double[] totals;
    final double[] shaping;
    final double[] measures;

    private final List<String> players;
    private final Players.OfNumbers order;
    private final List<Ending> wins;
    private final Actions actions;
    private final Payout payout;
    private final ChosenAction action;
    private final Choices chosen;
    private int mover;

    Turns(List<String> players, Simulator game, Players.OfNumbers order, @Nullable StateGame numbered) {
        if (order.isZeroSum() && players.size() != 2) {
            throw new PluginFailure.Breach("only a world of two players can be zero-sum, and it has " + players.size());
        }
        this.players = players;
        this.game = game;
        this.order = order;
        this.numbered = numbered;
        wins = IntStream.range(0, players.size()).mapToObj(Players::win).toList();
        actions = game.actions();
        action = new ChosenAction(actions);
        chosen = Choices.blank(1, actions);
        totals = new double[players.size()];
        shaping = new double[players.size()];
        measures = new double[game.measures().size()];
        payout = new Payout(players.size(), order.isZeroSum()) {
            @Override
            public void measure(int index, double amount) {
                measures[index] += amount;
            }

            @Override
            public void shape(double amount) {
                shaping[mover] += amount;
            }
        };
    }

    public List<String> players() {
        return players;
    }

    public Actions actions() {
        return actions;
    }

    public boolean isZeroSum() {
        return order.isZeroSum();
    }

    public void begin(Rng random) {
        clear();
        payout.of(0);
        game.reset(random);
        readMover();
    }

    void clear() {
        Arrays.fill(totals, 0);
        Arrays.fill(shaping, 0);
        Arrays.fill(measures, 0);
    }

    /** A player's choice for whoever is to move. It is valid until the next is asked for. */
    public Choices ask(Player player, Rng random) {
        try {
            player.choose(this, chosen, random);
        } catch (RuntimeException e) {
            // A position without a move is the world's fault, though it is the player that trips.
            if (actions instanceof Actions.Named) {
                var unused = legalActions();
            }
            throw e;
        }
        return chosen;
    }

    public void play(Choices move, Rng random) {
        play(action.of(move, 0), random);
    }

    void play(Action move, Rng random) {
        game.step(move, random, payout.of(mover));
        for (int player = 0; player < totals.length; player++) {
            totals[player] += payout.to(player);
        }
        if (payout.ending() == null) {
            readMover();
        }
    }

    /** Asks the world again whose turn it is. */
    public void readMover() {
        mover = order.mover();
        if (mover < 0 || mover >= players.size()) {
            throw new PluginFailure.Breach(
                    "its mover is " + mover + ", and its players are 0 to " + (players.size() - 1));
        }
    }

    /** After an ending, whoever moved last. */
    public int mover() {
        return mover;
    }

    public String moverName() {
        return players.get(mover);
    }

    public boolean isLegal(int named) {
        return game.isLegal(named);
    }

    /** One at least. */
    public int[] legalActions() {
        int[] legal = IntStream.range(0, actions.size()).filter(game::isLegal).toArray();
        if (legal.length == 0) {
            throw new PluginFailure.Breach(moverName() + " has no legal action, yet the episode goes on");
        }
        return legal;
    }

    /** Whether the world has ended or cut the episode. */
    public boolean stopped() {
        return payout.stopped();
    }

    public double total(int player) {
        return totals[player];
    }

    public double measured(int index) {
        return measures[index];
    }

    /** The state that the mover perceives. */
    public int view() {
        return requireNonNull(numbered).view();
    }

    /** Writes what the mover perceives into the first lane. */
    public void observe(Observations into) {
        Arrays.fill(into.numbers()[0], 0);
        game.observe(into.numbers()[0]);
        for (int named = 0; actions instanceof Actions.Named && named < actions.size(); named++) {
            into.legal()[0][named] = game.isLegal(named);
        }
        into.games()[0] = searchable().orElse(null);
    }

    /** The world, if a learner can play ahead in copies of it. */
    public Optional<Game> searchable() {
        return isZeroSum() && actions instanceof Actions.Named ? game.ability(Game.class) : Optional.empty();
    }

    public Simulator simulator() {
        return game;
    }

    /** The world itself, if it has numbered states. */
    public Optional<Environment> environment() {
        return Optional.ofNullable(numbered).map(own -> own.world);
    }

    /** The states and actions of that world. */
    public Problem problem(Problem.Ties ties) {
        return World.problemOf(requireNonNull(numbered).world, ties);
    }

    /** The state of that world, of which the mover may perceive less. */
    public int state() {
        return requireNonNull(numbered).state();
    }

    /** For a world with a model, which tells all from its state. */
    public void goTo(int state) {
        requireNonNull(numbered).goTo(state);
        readMover();
    }

    /** The player whose win has ended the game; otherwise -1. */
    public int winner() {
        return payout.ending() == null ? -1 : wins.indexOf(payout.ending());
    }

    /** How the game has ended, as a player sees that, or else an onlooker. */
    public @Nullable Ending ending(OptionalInt player) {
        Ending ending = payout.ending();
        return ending == null ? null : seen(ending, player);
    }

    Ending seen(Ending ending, OptionalInt player) {
        int winner = wins.indexOf(ending);
        if (winner < 0) {
            // Between rivals, one's good news is the other's bad news.
            return isZeroSum() && ending.kind() != Ending.Kind.NEUTRAL ? Ending.neutral(ending.name()) : ending;
        }
        return player.isEmpty()
                ? Ending.neutral(players.get(winner) + "-wins")
                : player.getAsInt() == winner ? WIN : LOSS;
    }
}
