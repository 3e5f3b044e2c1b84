package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;

/** Moves single lanes between batches, and to and from a saved state. */
final class Lanes {
    private Lanes() {}

    /** What one observation and its legal actions take. */
    static double bytes(BatchLearnerProvider.Request request) {
        return Rows.bytes(1, request.observations().size())
                + 28
                + request.actions().size();
    }

    /** Lanes that hold nothing until they {@link #point} at others. */
    static Observations view(BatchLearnerProvider.Request request, int lanes) {
        return new Observations(new float[lanes][], new boolean[lanes][], request.ties());
    }

    static void point(Observations from, int lane, Observations view, int at) {
        view.numbers()[at] = from.numbers()[lane];
        view.legal()[at] = from.legal()[lane];
    }

    static void point(Choices from, int lane, Choices view, int at) {
        view.index()[at] = from.index()[lane];
        view.numbers()[at] = from.numbers()[lane];
    }

    static void copy(Observations from, int lane, Observations to, int at) {
        System.arraycopy(from.numbers()[lane], 0, to.numbers()[at], 0, to.numbers()[at].length);
        System.arraycopy(from.legal()[lane], 0, to.legal()[at], 0, to.legal()[at].length);
    }

    static void copy(Choices from, int lane, Choices to, int at) {
        to.index()[at] = from.index()[lane];
        System.arraycopy(from.numbers()[lane], 0, to.numbers()[at], 0, to.numbers()[at].length);
    }

    static void save(Observations seen, int lane, DataOutput out) throws IOException {
        Bytes.write(out, seen.numbers()[lane], seen.numbers()[lane].length);
        for (boolean legal : seen.legal()[lane]) {
            out.writeBoolean(legal);
        }
    }

    static void restore(Observations seen, int lane, DataInput in) throws IOException {
        Bytes.read(in, seen.numbers()[lane], seen.numbers()[lane].length);
        for (int action = 0; action < seen.legal()[lane].length; action++) {
            seen.legal()[lane][action] = in.readBoolean();
        }
    }

    static void save(Choices chosen, int lane, DataOutput out) throws IOException {
        out.writeInt(chosen.index()[lane]);
        Bytes.write(out, chosen.numbers()[lane], chosen.numbers()[lane].length);
    }

    static void restore(Choices chosen, int lane, DataInput in) throws IOException {
        chosen.index()[lane] = in.readInt();
        Bytes.read(in, chosen.numbers()[lane], chosen.numbers()[lane].length);
    }
}
