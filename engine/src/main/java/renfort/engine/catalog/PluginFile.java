package renfort.engine.catalog;

import java.nio.file.Path;
import java.util.Optional;

/**
 * One of the files that a user's plugin is made of.
 *
 * @param name its path from the plugin's folder; for one that lies elsewhere, its last name alone
 * @param kept its content when the plugin was loaded, if runs keep that
 */
public record PluginFile(String name, Path path, boolean inFolder, Optional<byte[]> kept) {}
