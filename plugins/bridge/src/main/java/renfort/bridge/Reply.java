package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.kit.PlainText;
import renfort.api.program.ProgramFailure;

/** The latest frame from a program. Whatever its bytes, reading it gives values or a failure in words. */
final class Reply {
    private static final int MOST_BYTES = 256 << 20;
    private static final int LONGEST_COMPLAINT = 4000;
    private static final int FAILED = 1;
    private static final int REFUSED = 2;

    private ByteBuffer bytes = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    static ProgramFailure broken(String how) {
        return new ProgramFailure("it broke the protocol: " + how);
    }

    /** Grows only as the bytes come, so that a wrong length costs nothing. */
    void readFrom(InputStream in) throws IOException {
        fill(in, 0, Integer.BYTES);
        int length = bytes.clear().getInt(0);
        if (length < 1 || length > MOST_BYTES) {
            throw broken(
                    "a frame holds 1 byte to 256 MB, and it announced " + Integer.toUnsignedString(length) + " bytes");
        }
        for (int read = 0; read < length; ) {
            if (read == bytes.capacity()) {
                bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), Math.min(length, 4 * read)))
                        .order(ByteOrder.LITTLE_ENDIAN);
            }
            int end = Math.min(length, bytes.capacity());
            fill(in, read, end - read);
            read = end;
        }
        bytes.clear().limit(length);
    }

    private void fill(InputStream in, int from, int count) throws IOException {
        if (in.readNBytes(bytes.array(), from, count) < count) {
            throw new EOFException();
        }
    }

    /** Reads a status, and throws in the program's own words unless it is 0. */
    Reply accepted() {
        int status = need(1).get();
        if (status == 0) {
            return this;
        } else if (status != FAILED && status != REFUSED) {
            throw broken("a status is 0, 1 or 2, and it sent " + status);
        }
        String text = text().strip();
        // The end of a traceback says the most.
        String shown = text.length() <= LONGEST_COMPLAINT
                ? text
                : text.substring(0, 200) + "\n...\n" + text.substring(text.length() - LONGEST_COMPLAINT);
        String words = shown.lines().collect(Collectors.joining(PlainText.LINE_BREAK));
        throw status == REFUSED ? new InputException(words) : new ProgramFailure(words);
    }

    boolean flag() {
        return need(1).get() != 0;
    }

    int integer() {
        return need(Integer.BYTES).getInt();
    }

    double number() {
        return need(Double.BYTES).getDouble();
    }

    void floats(float[] into) {
        need((long) Float.BYTES * into.length);
        for (int at = 0; at < into.length; at++) {
            into[at] = bytes.getFloat();
        }
    }

    /** Opaque pixels, from a byte each of red, green and blue. */
    int[] pixels(int count) {
        need(3L * count);
        int[] pixels = new int[count];
        for (int at = 0; at < count; at++) {
            pixels[at] = 0xff000000 | ((bytes.get() & 0xff) << 16) | ((bytes.get() & 0xff) << 8) | (bytes.get() & 0xff);
        }
        return pixels;
    }

    /** The rest of the frame. */
    String text() {
        return UTF_8.decode(bytes).toString();
    }

    boolean hasMore() {
        return bytes.hasRemaining();
    }

    void finish() {
        if (hasMore()) {
            throw broken("its answer is " + bytes.remaining() + " bytes longer than its description calls for");
        }
    }

    private ByteBuffer need(long count) {
        if (bytes.remaining() < count) {
            throw broken("its answer is shorter than its description calls for");
        }
        return bytes;
    }
}
