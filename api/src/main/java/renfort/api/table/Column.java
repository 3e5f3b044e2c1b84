package renfort.api.table;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.setting.Table;

/**
 * A column that a reader looks for. Letter case, accents, punctuation, a plural and a unit in brackets make no difference.
 *
 * @param name what messages and {@code columns=} call it. A heading that has this name wins over synonyms
 */
public record Column(String name, List<String> synonyms) {
    private static final Pattern UNIT = Pattern.compile("(?<=.)[(\\[][^(\\[]*+$");
    private static final Pattern PRIME = Pattern.compile("(?<=\\p{L})['’′_]$");

    public static final Column STATE = of(
            "state", "état, s, perception, situation, observation, obs, current state, state id, état courant, from");
    public static final Column ACTION = of("action", "a, act, move, choice, action id, coup, choix, décision");
    public static final Column NEXT_STATE = of(
            "next_state",
            "next, s', state', sp, s2, ns, s next, next s, s t+1, state next, new state, next observation, next obs,"
                    + " next perception, successor, to, état suivant, état', suivant, nouvel état, prochain état,"
                    + " état d'arrivée, perception suivante");
    public static final Column REWARD = of("reward", "r, rew, payoff, récompense, gain, renforcement");
    public static final Column PROBABILITY =
            of("probability", "p, prob, proba, pr, probabilities, chance, transition probability, probabilité");
    public static final Column VALUE = of("value", "q, q value, qval, action value, valeur, valeur q");
    public static final Column EPISODE = of(
            "episode",
            "ep, episode id, episode number, episode num, episode no, episode index, episode idx, id épisode,"
                    + " n épisode, no épisode, num épisode, numéro épisode, numéro d'épisode, trial, game, trajectory,"
                    + " essai, partie, trajectoire");
    public static final Column STEP = of("step", "t, time, timestep, tick, pas, étape, temps, instant");
    /** Whether the episode came to an ending. */
    public static final Column TERMINATED =
            of("terminated", "terminal, term, is terminal, ended, terminé, terminée, fin");
    /** Whether the episode is over, at an ending or, where {@link #TRUNCATED} says so, at a time limit. */
    public static final Column DONE = of("done", "is done, finished, fini, finie");
    /** Whether a time limit cut the episode short. */
    public static final Column TRUNCATED =
            of("truncated", "trunc, timeout, timed out, time limit, TimeLimit.truncated, tronqué, interrompu");

    private static final List<Column> USUAL =
            List.of(STATE, ACTION, NEXT_STATE, REWARD, PROBABILITY, VALUE, EPISODE, STEP, TERMINATED, DONE, TRUNCATED);

    public Column {
        synonyms = synonyms.stream().map(Column::word).toList();
    }

    /** A column with these synonyms, and with the usual ones if it has the name of a constant of this class. */
    public static Column named(String name, String... synonyms) {
        return USUAL.stream()
                .filter(usual -> usual.isCalled(name))
                .reduce(new Column(name, List.of(synonyms)), Column::or);
    }

    /** A column with only these synonyms, which a comma and a space keep apart. */
    public static Column of(String name, String synonyms) {
        return new Column(name, List.of(synonyms.split(", ", -1)));
    }

    /** This column, with the synonyms of another too. */
    public Column or(Column other) {
        return new Column(
                name, Stream.concat(synonyms.stream(), other.synonyms.stream()).toList());
    }

    /** Whether a heading is this column's name or one of its synonyms. */
    public boolean matches(String heading) {
        String word = word(UNIT.matcher(heading).replaceFirst(""));
        String singular = word.length() > 3 && word.endsWith("s") ? word.substring(0, word.length() - 1) : word;
        String own = word(name);
        return Stream.of(word, singular).anyMatch(each -> each.equals(own) || synonyms.contains(each))
                || isCalled(heading);
    }

    boolean isCalled(String heading) {
        return word(heading).equals(word(name));
    }

    /** A heading as it is compared. A prime or a last underscore tells s' from s. */
    static String word(String heading) {
        String plain = Table.plain(PRIME.matcher(heading).replaceFirst("prime"));
        return plain.isEmpty() ? Table.folded(heading) : plain;
    }
}
