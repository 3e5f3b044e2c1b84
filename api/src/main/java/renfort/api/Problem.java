package renfort.api;

import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;

/** What learners and explorers know of the world that they are in. */
public record Problem(Space space, List<String> actions, LegalActions legal, Ties ties) {
    /** How one of several best actions is picked. */
    public enum Ties {
        RANDOM,
        FIRST
    }

    public Problem {
        actions = List.copyOf(actions);
        if (actions.isEmpty() || new HashSet<>(actions).size() < actions.size()) {
            throw new IllegalArgumentException("a world needs one or more actions, each with its own name");
        }
    }

    /** Refuses a table that was learned on other factors or actions. */
    public void checkFits(String table, Space learnedOn, List<String> learnedWith) {
        boolean states = !learnedOn.equals(space);
        if (states || !learnedWith.equals(actions)) {
            String then = states ? describe(learnedOn) : String.join(", ", learnedWith);
            String now = states ? describe(space) : String.join(", ", actions);
            throw new InputException(table + " was learned on the " + (states ? "states " : "actions ") + then
                    + ", but this world has " + (then.equals(now) ? "others of that number" : now)
                    + "; a table only fits those that it was learned on");
        }
    }

    private static String describe(Space space) {
        return space.factors().stream()
                .map(factor -> factor.name() + " (" + factor.size() + ")")
                .collect(Collectors.joining(" by "));
    }

    public int actionCount() {
        return actions.size();
    }
}
