package renfort.engine.results;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.util.List;
import java.util.Optional;
import renfort.api.scene.Graph;
import renfort.engine.files.Hash;

/**
 * A seed's learned values, and the bytes that its training resumes from.
 *
 * @param table empty for a network that observes more than a state tells
 * @param visits how often training chose an action in each of the table's states; empty if that was not counted
 */
@SuppressWarnings("ArrayRecordComponent") // Told apart by its digest.
public record Learned(Optional<ValueTable> table, List<Graph> graphs, long[] visits, byte[] state) {
    public static String digest(byte[] state) {
        return new Hash().add(state).hex();
    }

    public String digest() {
        return digest(state);
    }

    public DataInput input() {
        return new DataInputStream(new ByteArrayInputStream(state));
    }
}
