package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Saves arrays a row at a time, which is many times quicker than a number at a time. */
final class Bytes {
    private Bytes() {}

    static void write(DataOutput out, float[] row, int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * count);
        bytes.asFloatBuffer().put(row, 0, count);
        out.write(bytes.array());
    }

    static void read(DataInput in, float[] row, int count) throws IOException {
        byte[] bytes = new byte[Float.BYTES * count];
        in.readFully(bytes);
        ByteBuffer.wrap(bytes).asFloatBuffer().get(row, 0, count);
    }
}
