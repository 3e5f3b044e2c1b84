package renfort.engine.experiment;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;

/**
 * Who plays each of a world's players. Those that have neither a learner nor a policy of their own are the {@code seats}: in each
 * episode the experiment's learner takes one, and the {@code opponent} the others.
 *
 * @param players none if the world has a lone agent
 * @param learners by player, the experiment in which it alone learns
 * @param policies by player, {@link #RANDOM} or a run. Such a player's learner, if it has one, sits out
 * @param frozen the learners and explorers of the runs among them
 */
public record Lineup(
        List<String> players,
        Mode mode,
        List<Integer> seats,
        SortedMap<Integer, Experiment> learners,
        SortedMap<Integer, Input> policies,
        Input opponent,
        List<Plugin> frozen) {
    /** What is asked of the world's provider. */
    public enum Mode {
        /** It may move the other players itself. */
        ANY,
        /** It must leave every player to the engine. */
        PLAYERS,
        /** The same, but nobody is seated: each step is the move of whoever has the turn. */
        UNSEATED
    }

    public static final Input RANDOM = new Input.Preset("random");
    public static final Input SELF = new Input.Preset("self");
    public static final String OPPONENT = Slot.ENVIRONMENT.key() + ".opponent";

    /** In the table of several learners, the first factor. */
    public static final String FACTOR = "player";

    static final Lineup NONE = of(List.of(), Mode.ANY, List.of());

    /** One learner in some seats, against random play. */
    static Lineup of(List<String> players, Mode mode, List<Integer> seats) {
        return new Lineup(players, mode, seats, new TreeMap<>(), new TreeMap<>(), RANDOM, List.of());
    }

    /** The setting that fixes how a player plays. */
    public static String policyKey(String player) {
        return player + ".policy";
    }

    /** Whether some values are those of several learners. */
    public static boolean isOfSeveral(FrozenValues values) {
        return values.space().factors().get(0).name().equals(FACTOR);
    }

    public List<Integer> everyone() {
        return IntStream.range(0, players.size()).boxed().toList();
    }

    /** A draft in which an opponent plays every player that has no policy yet, but one. */
    public Draft against(Draft draft, int seat, Setting opponent) {
        return draft.without(OPPONENT::equals)
                .with(everyone().stream()
                        .filter(player -> player != seat && !policies.containsKey(player))
                        .map(player -> opponent.under(policyKey(players.get(player))))
                        .toList());
    }

    /** Refuses what training would pass over in silence. */
    void checkTrainable() {
        for (int player : learners.keySet()) {
            if (policies.containsKey(player)) {
                throw new InputException(
                        policyKey(players.get(player)) + ": a player has a policy or a learner, and not both");
            }
        }
        if (!players.isEmpty() && seats.isEmpty() && learners.isEmpty()) {
            throw new InputException(
                    "every player has a policy, so none is left to learn; 'versus' plays runs against each other");
        } else if (seats.size() < 2 && !opponent.equals(RANDOM)) {
            throw new InputException(
                    OPPONENT + ": no player is left for it, since the others have a learner or a policy of their own");
        }
    }
}
