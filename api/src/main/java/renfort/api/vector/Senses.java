package renfort.api.vector;

import renfort.api.Ability;

/**
 * What a {@link BatchLearner} observes of an {@link renfort.api.Environment}, such as its whole board. Without this it
 * observes the world's {@link renfort.api.Features}, or else a number for each value of each factor, which is 1 for the
 * values that the state has.
 */
public interface Senses extends Ability {
    Box observations();

    /**
     * Writes what the agent perceives now, into an array of zeros. A world that has a {@link renfort.api.Model} must tell
     * it from the state alone, since grading asks about every state.
     */
    void observe(int state, float[] into);
}
