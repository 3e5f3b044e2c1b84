package renfort.api;

import java.util.List;

/**
 * A world to learn in. It keeps nothing between episodes but what its settings built, and leaves the time limit to the
 * engine.
 */
public interface Environment {
    /** What the agent can perceive. */
    Space space();

    /** The actions' names. An action is an index into this list. */
    List<String> actions();

    /** Starts an episode and returns its first state. */
    int reset(Rng random);

    /**
     * Plays one action and returns the next state.
     *
     * @param state what the last {@code reset} or {@code step} returned
     * @param feedback takes the reward, which is otherwise 0, and the ending if there is one
     */
    int step(int state, int action, Rng random, Feedback feedback);

    /** How episodes can end. Listing a success lets the engine point out that it never comes. */
    default List<Ending> endings() {
        return List.of();
    }

    /** The names of what {@link Feedback#measure} adds up in an episode, besides the reward. */
    default List<String> measures() {
        return List.of();
    }

    /** Throws {@link InputException} if these settings make a task that only a trained policy can take on. */
    default void checkTrainable() {}

    /** Sentences on what may defeat learning in this very world. They are said before training, and kept with the run. */
    default List<String> warnings() {
        return List.of();
    }
}
