package renfort.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Chooses actions from a learner's values. */
public interface Explorer {
    /** Picks one of the row's legal actions. */
    int choose(Row row, Rng random);

    /** Writes the probability that {@link #choose} gives to every action, and changes nothing else. */
    void probabilities(Row row, double[] chances);

    /** Sees each step after it is played. */
    default void observe(Transition step) {}

    /** Writes what this explorer remembers, between two episodes. */
    default void save(DataOutput out) throws IOException {}

    /** Reads what {@link #save} wrote into a new explorer with the same settings. */
    default void restore(DataInput in) throws IOException {}
}
