package renfort.engine.games;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import renfort.engine.experiment.Experiment;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.results.Learned;
import renfort.engine.results.TableLayout;
import renfort.engine.training.StateBytes;
import renfort.engine.world.World;

/**
 * One learner's part of a saved training.
 *
 * @param player empty for the experiment's own learner
 * @param layout the JSON of its table's states and actions; empty for a network, which checks for itself that it fits
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record SavedLearner(String player, String layout, byte[] state) {
    static SavedLearner of(String player, Experiment experiment, Learned learned) {
        String layout = learned.table()
                .filter(table -> !experiment.learnsInBatches())
                .map(table -> Json.write(new TableLayout(
                        table.layout().space(), table.layout().actions(), List.of(), Map.of(), List.of())))
                .orElse("");
        return new SavedLearner(player, layout, learned.state());
    }

    /** Refuses a world that its table does not fit. */
    DataInput input(String origin, World world) {
        if (!layout.isEmpty()) {
            TableLayout learnedOn = JsonBinder.read(layout, TableLayout.class);
            world.tabled().checkFits(origin, learnedOn.space(), learnedOn.actions());
        }
        return new DataInputStream(new ByteArrayInputStream(state));
    }

    static byte[] join(List<SavedLearner> parts) {
        return StateBytes.of(out -> {
            out.writeInt(parts.size());
            for (SavedLearner part : parts) {
                for (byte[] field : List.of(part.player.getBytes(UTF_8), part.layout.getBytes(UTF_8), part.state)) {
                    StateBytes.writeSection(field, out);
                }
            }
        });
    }

    /** Reads what {@link #join} wrote, by player. */
    static Map<String, SavedLearner> split(DataInput in) throws IOException {
        Map<String, SavedLearner> parts = new HashMap<>();
        for (int count = in.readInt(); count > 0; count--) {
            var part = new SavedLearner(
                    new String(StateBytes.readSection(in), UTF_8),
                    new String(StateBytes.readSection(in), UTF_8),
                    StateBytes.readSection(in));
            parts.put(part.player, part);
        }
        return parts;
    }
}
