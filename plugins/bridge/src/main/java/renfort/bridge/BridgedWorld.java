package renfort.bridge;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import renfort.api.keyboard.Keys;
import renfort.api.program.ProgramWorld;
import renfort.api.vector.Action;

/** What a program's world is, whatever its shape. */
abstract class BridgedWorld implements ProgramWorld, Keys, AutoCloseable {
    final Copy copy;
    final Description description;

    BridgedWorld(Copy copy) {
        this.copy = copy;
        description = copy.description;
    }

    @Override
    public final void announce(Action action) {
        copy.announce(action);
    }

    @Override
    public final Optional<String> ignoredSeed() {
        return copy.copies.setup.ignoredSeed();
    }

    @Override
    public final Map<String, String> keys() {
        Map<String, String> keys = new HashMap<>(description.keys());
        keys.remove(Description.NO_KEY);
        return keys;
    }

    @Override
    public final void close() {
        copy.close();
    }
}
