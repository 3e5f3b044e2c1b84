package renfort.engine.catalog;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One of the files that a user's plugin is made of.
 *
 * @param name its path from the plugin's folder; for one that lies elsewhere, its last name alone
 * @param mayBePrivate by its name, or because the code names only its extension
 * @param kept its content when the plugin was loaded, if runs keep that
 * @param modified its time then, if it is data, which a world may read at any moment
 */
public record PluginFile(
        String name, Path path, boolean inFolder, boolean mayBePrivate, Optional<byte[]> kept, OptionalLong modified) {
    /** Whether it is data that has changed since the plugin was loaded. */
    public boolean hasChanged() {
        return modified.isPresent() && modified.getAsLong() != path.toFile().lastModified();
    }
}
