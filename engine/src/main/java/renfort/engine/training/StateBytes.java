package renfort.engine.training;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import renfort.api.Stop;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.files.IoConsumer;

/** The pieces that every kind of saved training is made of. Digests cover them, so their form never changes. */
public final class StateBytes {
    private StateBytes() {}

    public static byte[] of(IoConsumer<DataOutput> save) {
        var bytes = new ByteArrayOutputStream();
        try {
            save.accept(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Some bytes, after their count. */
    public static void writeSection(byte[] section, DataOutput out) throws IOException {
        out.writeInt(section.length);
        out.write(section);
    }

    public static byte[] readSection(DataInput in) throws IOException {
        byte[] section = new byte[in.readInt()];
        in.readFully(section);
        return section;
    }

    /** Each plugin saves itself in a section of its own, so that one that reads too much or too little is caught. */
    public static void savePlugin(Plugin plugin, IoConsumer<DataOutput> save, DataOutput out) throws IOException {
        byte[] section = plugin.call("while saving", () -> {
            var bytes = new ByteArrayOutputStream();
            save.accept(new DataOutputStream(bytes));
            return bytes.toByteArray();
        });
        writeSection(section, out);
    }

    public static void restorePlugin(Plugin plugin, IoConsumer<DataInput> restore, DataInput in) throws IOException {
        byte[] section = readSection(in);
        plugin.call("while restoring", () -> {
            var bytes = new ByteArrayInputStream(section);
            restore.accept(new DataInputStream(bytes));
            if (bytes.available() > 0) {
                throw new PluginFailure.Breach("restore() read less than save() wrote");
            }
            return section;
        });
    }

    public static void writeStop(@Nullable Stop stop, DataOutput out) throws IOException {
        out.writeBoolean(stop != null);
        if (stop != null) {
            out.writeUTF(stop.reason());
            out.writeUTF(stop.warning());
        }
    }

    public static @Nullable Stop readStop(DataInput in) throws IOException {
        return in.readBoolean() ? new Stop(in.readUTF(), in.readUTF()) : null;
    }
}
