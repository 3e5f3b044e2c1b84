package renfort.shell.console;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where this user's own files go, after the XDG conventions. Each is empty if the user has no home. */
public final class UserFolders {
    private UserFolders() {}

    /** For the history, the log and the list of drawings. */
    public static Optional<Path> state() {
        return folder("XDG_STATE_HOME", ".local/state");
    }

    /** As {@link #state()}, made if need be, and empty if it cannot be written. */
    public static Optional<Path> writableState() {
        return state().filter(folder -> folder.toFile().mkdirs() || Files.isWritable(folder));
    }

    /** For this user's plugins, and the list of those that were added. */
    public static Optional<Path> configuration() {
        return folder("XDG_CONFIG_HOME", ".config");
    }

    /** For what can be made again. */
    public static Optional<Path> cache() {
        return folder("XDG_CACHE_HOME", ".cache");
    }

    private static Optional<Path> folder(String variable, String underHome) {
        return absolute(variable)
                .or(() -> absolute("HOME").map(home -> home.resolve(underHome)))
                .map(base -> base.resolve("renfort"));
    }

    private static Optional<Path> absolute(String variable) {
        return Optional.ofNullable(System.getenv(variable)).map(Path::of).filter(Path::isAbsolute);
    }
}
