package renfort.api.program;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import renfort.api.Provider;

/** Makes plugins of a C file, a Python file or an executable. */
public interface ProgramLoader {
    /** Marks the providers whose worlds are programs. */
    interface Made {}

    /** All but the program's own files that {@link #prepare} depends on, such as which compiler is asked for. */
    String tools();

    /**
     * Compiles the program if need be, asks it for its worlds, and keeps the results in an empty folder.
     *
     * @param root the folder that the program runs in
     * @return which of the sources that it seems to name were used
     */
    Predicate<Path> prepare(Path root, Path file, Path folder) throws IOException;

    /** Starts no process. Each that a world starts later is refused unless the files are still {@code unchanged}. */
    List<Provider> load(Path root, Path file, Path folder, BooleanSupplier unchanged) throws IOException;

    /** The text of {@code renfort.h}. */
    String header();
}
