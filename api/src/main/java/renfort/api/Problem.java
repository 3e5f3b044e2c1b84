package renfort.api;

import java.util.HashSet;
import java.util.List;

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

    public int actionCount() {
        return actions.size();
    }
}
