package renfort.api.vector;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;

/**
 * A world that is observed as real numbers. It is one copy: the engine makes as many as {@code copies} says. It keeps
 * nothing between episodes, takes all its chance from the generator that it is handed, and leaves the time limit to the
 * engine. A run resumes by playing its unfinished episodes again, so there is nothing to save. One that holds a file or
 * the like implements {@link AutoCloseable}.
 */
public interface Simulator {
    Box observations();

    Actions actions();

    /** Starts an episode. */
    void reset(Rng random);

    /** Plays one action. {@code feedback} takes the reward, which is otherwise 0, and the ending if there is one. */
    void step(Action action, Rng random, Feedback feedback);

    /** Writes what the agent perceives now, into an array of zeros. It changes nothing. */
    void observe(float[] into);

    /** Whether a named action may be played now. One at least must be, as long as the episode goes on. */
    default boolean isLegal(int action) {
        return true;
    }

    /** Whether {@link #isLegal} can ever be false. By default it can if that is overridden. */
    default boolean rulesOutActions() {
        return Stream.of(getClass().getMethods())
                .anyMatch(
                        method -> method.getName().equals("isLegal") && method.getDeclaringClass() != Simulator.class);
    }

    /** How episodes can end. */
    default List<Ending> endings() {
        return List.of();
    }

    /** The names of what {@link Feedback#measure} adds up in an episode, besides the reward. */
    default List<String> measures() {
        return List.of();
    }

    /** Sentences on what may defeat learning in this very world. */
    default List<String> warnings() {
        return List.of();
    }

    /** This world as one of its abilities, such as {@link Visible}. By default it has those that it implements. */
    default <A extends Ability> Optional<A> ability(Class<A> type) {
        return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
    }
}
