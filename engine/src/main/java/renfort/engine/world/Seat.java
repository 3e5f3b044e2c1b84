package renfort.engine.world;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.vector.Action;
import renfort.api.vector.Choices;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.results.CurveColumns;

/**
 * A world of several players, as one learner meets it: a step is its own move, and those of its rivals until it has the turn again.
 * So every learner has one stream of steps, which ends where it could act, and none need know that there are others.
 *
 * <p>A learner that plays every side has no rivals, and each of its steps is one move.
 */
public final class Seat {
    private static final int MOST_DEALS = 1000;

    final Turns turns;

    private final List<Integer> seats;
    private final boolean everySide;
    private final long longestWait;
    private final Rng luck = new Rng(0);
    private final Choices replayed;
    private List<Player> rivals;
    private int own;
    // What it was paid before its first move, which is part of its return and no effect of that move.
    private double unearned;
    // The rivals' moves in this episode: an index, or the bits of each number. Those beyond 'played' are still to be
    // repeated.
    private int[] moves = new int[64];
    private int noted;
    private int played;
    private boolean restored;

    Seat(Turns turns, List<Integer> seats, boolean everySide, long timeLimit) {
        this.turns = turns;
        this.seats = seats;
        this.everySide = everySide;
        longestWait = timeLimit;
        rivals = Collections.nCopies(turns.players().size(), Player.RANDOM);
        replayed = Choices.blank(1, turns.actions());
    }

    /** Says who moves each player when the learner does not. Until then they play at random. */
    public void face(List<Player> players) {
        rivals = players;
    }

    List<Player> rivals() {
        return rivals;
    }

    boolean playsEverySide() {
        return everySide;
    }

    /** The world's, then each player's return. */
    List<String> measures() {
        return Stream.concat(
                        turns.game.measures().stream(),
                        turns.players().stream().map(name -> CurveColumns.PLAYER + name))
                .toList();
    }

    List<Ending> endings() {
        return turns.game.endings().stream()
                .flatMap(ending -> seats.stream().map(seat -> turns.seen(ending, onlooker(seat))))
                .distinct()
                .toList();
    }

    private OptionalInt onlooker(int player) {
        return everySide ? OptionalInt.empty() : OptionalInt.of(player);
    }

    /** An episode that ends before its first turn has nothing to teach, so another is dealt. */
    void reset(Rng random) {
        played = 0;
        noted = restored ? noted : 0;
        restored = false;
        for (int deal = 0; deal < MOST_DEALS; deal++) {
            own = everySide ? 0 : seats.get(random.nextInt(seats.size()));
            turns.begin(random);
            if (await(random)) {
                unearned = turns.totals[own] + turns.shaping[own];
                return;
            }
        }
        throw new PluginFailure.Breach(
                "in " + MOST_DEALS + " episodes, " + turns.players().get(own) + " never had a turn");
    }

    /** Says whether it has the turn again. If not, the episode is over. */
    boolean step(Action action, Rng random, Feedback feedback) {
        int mover = turns.mover();
        turns.play(action, random);
        await(random);
        // The return is the first player's if it plays every side, and yet it learns from what its mover is paid.
        feedback.reward(turns.totals[own]);
        feedback.shape(turns.totals[mover] - turns.totals[own] + turns.shaping[mover] - unearned);
        for (int index = 0; index < turns.measures.length; index++) {
            feedback.measure(index, turns.measures[index]);
        }
        for (int player = 0; player < turns.totals.length; player++) {
            feedback.measure(turns.measures.length + player, turns.totals[player]);
        }
        turns.clear();
        unearned = 0;
        Ending ending = turns.ending(onlooker(own));
        boolean hasTurn = ending == null && (everySide || turns.mover() == own);
        if (ending != null) {
            feedback.end(ending);
        } else if (turns.stopped() || !hasTurn) {
            feedback.cut();
        }
        return hasTurn;
    }

    /** Has the rivals move, and says whether the episode goes on at its own turn. */
    private boolean await(Rng random) {
        for (long waited = 0; !everySide && !turns.stopped() && turns.mover() != own; waited++) {
            if (waited / turns.totals.length >= longestWait) {
                return false;
            }
            // One number is drawn whatever the rival does, so that a repeated move leaves the world's luck the same.
            luck.restore(random.nextLong());
            if (played == noted) {
                note(turns.ask(rivals.get(turns.mover()), luck));
            }
            turns.play(recall(), random);
        }
        return !turns.stopped();
    }

    private void note(Choices move) {
        if (move.numbers()[0].length == 0) {
            note(move.index()[0]);
        }
        for (float number : move.numbers()[0]) {
            note(Float.floatToRawIntBits(number));
        }
    }

    private void note(int bits) {
        moves = noted < moves.length ? moves : Arrays.copyOf(moves, Math.multiplyExact(2, noted));
        moves[noted++] = bits;
    }

    private Choices recall() {
        float[] numbers = replayed.numbers()[0];
        replayed.index()[0] = numbers.length == 0 ? moves[played++] : 0;
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Float.intBitsToFloat(moves[played++]);
        }
        return replayed;
    }

    /** Writes the rivals' moves in this episode. They have learned since, and would not make them again. */
    public void save(DataOutput out) throws IOException {
        out.writeInt(noted);
        for (int i = 0; i < noted; i++) {
            out.writeInt(moves[i]);
        }
    }

    /** Reads such moves. The next episode repeats them, if that is wanted. */
    public void restore(DataInput in, boolean repeats) throws IOException {
        noted = 0;
        for (int count = in.readInt(); count > 0; count--) {
            note(in.readInt());
        }
        restored = repeats;
    }
}
