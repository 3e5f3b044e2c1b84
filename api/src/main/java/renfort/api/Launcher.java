package renfort.api;

import java.nio.file.Path;
import java.util.List;

/** Runs the parts of a sweep on other machines, which share the folder of runs. */
public interface Launcher {
    /**
     * Starts a job without waiting for it, or throws {@link InputException} if it is refused.
     *
     * @return what its user knows the job by, such as its number
     * @throws java.io.UncheckedIOException if no answer came, so that it may have started. It is then looked for
     */
    String submit(Job job);

    /**
     * Whether any task of the job of this name is waiting or running. It may be asked by a later process.
     *
     * @throws java.io.UncheckedIOException if that cannot be known just now
     */
    boolean isAlive(String name);

    /**
     * What Renfort asks. Override it to read what {@link #submit} noted in the job's folder, such as where the job went.
     *
     * @throws java.io.UncheckedIOException if that cannot be known just now
     */
    default boolean isAlive(String name, Path folder) {
        return isAlive(name);
    }

    /**
     * Some runs to train.
     *
     * @param name letters, digits and hyphens, unlike any other job's
     * @param command does a share of them when given {@code part=K}, from 0, {@code parts=N} and {@code threads=T}
     * @param folder the job's own, for a script and for logs
     */
    record Job(String name, int runs, List<String> command, Path folder) {}
}
