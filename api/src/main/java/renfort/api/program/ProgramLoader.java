package renfort.api.program;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import renfort.api.Provider;

/** Makes plugins of a C file, a Python file or an executable. */
public interface ProgramLoader {
    /** Marks the providers whose worlds are programs. */
    interface Made {}

    /**
     * What building or trying a plugin showed of its files.
     *
     * @param unused those that its text may name, but that it does not compile, or that it writes
     */
    record Seen(Set<Path> read, Set<Path> unused) {
        public static final Seen NOTHING = new Seen(Set.of(), Set.of());
    }

    /** All but the program's own files that {@link #prepare} depends on, such as which compiler is asked for. */
    String tools();

    /**
     * Compiles the program if need be, asks it for its worlds, and keeps the results in an empty folder.
     *
     * @param root the folder that the program runs in
     * @param sources its main file, then those that its text names
     */
    Seen prepare(Path root, List<Path> sources, Path folder) throws IOException;

    /** Starts no process. Each that a world starts later is refused unless the files are still {@code unchanged}. */
    List<Provider> load(Path root, Path file, Path folder, BooleanSupplier unchanged) throws IOException;

    /** Gives up on any running program that takes more than a moment to answer. */
    void hurry();

    /** The text of {@code renfort.h}. */
    String header();
}
