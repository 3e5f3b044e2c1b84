package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A part of a learner that outlives a step. */
public interface Saved {
    void save(DataOutput out) throws IOException;

    /** Reads what {@link #save} wrote into a part that was made in the same way. */
    void restore(DataInput in) throws IOException;
}
