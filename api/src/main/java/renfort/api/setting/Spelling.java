package renfort.api.setting;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.InputException;

/** Answers a word that is not known with the one that was probably meant. */
public final class Spelling {
    private static final int MOST_LISTED = 12;
    private static final int MOST_LISTED_ALONE = 60;
    private static final int LONGEST_WORD = 80;

    private Spelling() {}

    /** A complaint such as "unknown learner 'sarza'; did you mean 'sarsa'?", with the choices if they are few or none is close. */
    public static InputException unknown(String what, String word, Collection<String> known) {
        String message = "unknown " + what + " '" + word + "'";
        Optional<String> nearest = nearest(word, known);
        if (nearest.isEmpty()) {
            return new InputException(message + "; there is none to choose from");
        }
        if (isClose(word, nearest.get())) {
            return new InputException(message + "; did you mean '" + nearest.get() + "'?"
                    + (known.size() > 1 && known.size() <= MOST_LISTED ? " Choices: " + String.join(", ", known) : ""));
        }
        return new InputException(message + ". Choices: "
                + known.stream().limit(MOST_LISTED_ALONE).collect(Collectors.joining(", "))
                + (known.size() > MOST_LISTED_ALONE ? ", and " + (known.size() - MOST_LISTED_ALONE) + " more." : "."));
    }

    /** The known word that takes the fewest edits, where a word that holds the typed one counts as close. */
    public static Optional<String> nearest(String word, Collection<String> known) {
        String typed = word.substring(0, Math.min(word.length(), LONGEST_WORD)).toLowerCase(Locale.ROOT);
        return known.stream().min(Comparator.comparingDouble(candidate -> remoteness(typed, candidate)));
    }

    /** The known word that this one could be a slip for. */
    public static Optional<String> meant(String word, Collection<String> known) {
        return nearest(word, known).filter(near -> isClose(word, near));
    }

    /** Whether a word could be a slip for another. */
    public static boolean isClose(String word, String candidate) {
        return word.length() <= LONGEST_WORD
                && remoteness(word.toLowerCase(Locale.ROOT), candidate)
                        <= Math.min(2.5, word.length() / 2.0 - (word.length() <= 2 ? 0.5 : 0));
    }

    private static double remoteness(String typed, String candidate) {
        String lastPart = candidate.substring(candidate.indexOf('.') + 1);
        double edits =
                Math.min(edits(typed, candidate), 0.5 + edits(typed.substring(typed.indexOf('.') + 1), lastPart));
        return typed.length() > 2 && candidate.contains(typed) ? Math.min(edits, 1.75) : edits;
    }

    /** Swapping two neighbours is one edit. */
    private static int edits(String from, String to) {
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        int[] twoAbove = above;
        for (int i = 1; i <= from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = above[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, 1 + Math.min(above[j], row[j - 1]));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
                }
            }
            twoAbove = above;
            above = row;
        }
        return above[to.length()];
    }
}
