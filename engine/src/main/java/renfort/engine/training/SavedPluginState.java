package renfort.engine.training;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.files.IoConsumer;

/** Each plugin saves itself in a section of its own, so that one that reads too much or too little is caught. */
public final class SavedPluginState {

    private SavedPluginState() {}

    public static void save(Plugin plugin, IoConsumer<DataOutput> save, DataOutput out) throws IOException {
        byte[] section = plugin.call("while saving", () -> {
            var bytes = new ByteArrayOutputStream();
            save.accept(new DataOutputStream(bytes));
            return bytes.toByteArray();
        });
        out.writeInt(section.length);
        out.write(section);
    }

    public static void restore(Plugin plugin, IoConsumer<DataInput> restore, DataInput in) throws IOException {
        byte[] section = new byte[in.readInt()];
        in.readFully(section);
        plugin.call("while restoring", () -> {
            var bytes = new ByteArrayInputStream(section);
            restore.accept(new DataInputStream(bytes));
            if (bytes.available() > 0) {
                throw new PluginFailure.Breach("restore() read less than save() wrote");
            }
            return section;
        });
    }
}
