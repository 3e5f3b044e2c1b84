package renfort.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;

/** A world that can tell when it has been learned. Its tally is all that a world may keep between episodes. */
public interface StoppingRule extends Ability {
    /** Counts the training episode that has just ended. A result ends the training. */
    Optional<Stop> judge();

    /** Writes the tally, between two episodes. */
    void save(DataOutput out) throws IOException;

    /** Reads what {@link #save} wrote into a new world with the same settings. */
    void restore(DataInput in) throws IOException;
}
