package renfort.api;

import java.util.List;

/**
 * A task split into units, each with a learner and an explorer of its own. A unit sees some factors of the state, and
 * chooses among actions and other units. A unit that is called decides at every step until its caller sees another
 * state; the caller then learns the whole call as one step. A world cannot have both this and {@link LegalActions}.
 */
public interface Hierarchy extends Ability {
    List<Unit> units();

    /** The index of the unit that is in command in a state. */
    int lead(int state);

    /** The action that trained units play. A world may use them for a task of its own, with rules around them. */
    default int steer(int state, Trained units) {
        return units.decide(state).action();
    }

    /**
     * One part of the task.
     *
     * @param sees names of factors
     * @param choices names of actions and of other units; {@code ties=first} prefers the earlier
     * @param charges the endings that it answers for. A failure goes, with its step's reward, to the innermost active
     *     unit that lists it, and another ending to all that do. The other units see their episode cut short
     */
    record Unit(String name, List<String> sees, List<String> choices, List<Charge> charges) {}

    /**
     * An ending that a unit answers for.
     *
     * @param spared choices that are never charged. The unit's latest other decision of the episode is charged instead,
     *     as a one-step episode of its own
     */
    record Charge(Ending ending, List<String> spared) {
        public static Charge of(Ending ending, String... spared) {
            return new Charge(ending, List.of(spared));
        }
    }

    /** The units as training left them. They learn nothing more. */
    interface Trained {
        /** What their best choices lead to in any state of the world. */
        Decision decide(int state);

        /** Whether a unit's choice was ever charged with an ending, in what that unit sees of this state. */
        boolean wasCharged(int unit, int state, int choice, Ending ending);
    }

    /** An action, and the index of the unit that chose it. */
    record Decision(int unit, int action) {}
}
