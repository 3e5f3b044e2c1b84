package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A frame for a program, built again and again in one buffer. */
final class Request {
    static final char OPEN = 'o';
    static final char RESET = 'r';
    static final char STEP = 's';
    static final char DRAW = 'd';
    static final char STARTS = 'b';
    static final char OUTCOMES = 'm';
    static final char CLOSE = 'c';

    private ByteBuffer bytes = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    Request begin(char kind) {
        bytes.clear().putInt(0).put((byte) kind);
        return this;
    }

    Request integer(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    Request number(double value) {
        room(Double.BYTES).putDouble(value);
        return this;
    }

    Request text(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        room(encoded.length).put(encoded);
        return this;
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes.putInt(0, bytes.position() - Integer.BYTES).array(), 0, bytes.position());
        out.flush();
    }

    private ByteBuffer room(int more) {
        if (bytes.remaining() < more) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + more)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
        return bytes;
    }
}
