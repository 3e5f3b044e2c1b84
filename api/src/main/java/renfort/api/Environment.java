package renfort.api;

import java.util.List;
import java.util.Optional;

/**
 * A world to learn in. It keeps nothing between episodes but what its settings built, and leaves the time limit to the
 * engine. One that holds a file, a process or the like implements {@link AutoCloseable}, and is closed after its use.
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

    /**
     * This world as one of its abilities, if it has that one. By default it has those that it implements. Override this
     * where that depends on the settings, or to pass on some abilities of a world that this one wraps.
     */
    default <A extends Ability> Optional<A> ability(Class<A> type) {
        return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
    }
}
