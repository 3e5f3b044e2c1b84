package renfort.engine.loading;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.engine.files.Folders;
import renfort.engine.files.IoConsumer;

/** Private copies of jars and compiled sources, named by their content. A loaded jar breaks if it is overwritten. */
final class PluginCache {
    private static final Duration UNUSED_LIFE = Duration.ofDays(30);

    private final Optional<Path> preferred;
    private @Nullable Path root;

    /** Without a folder that can be written, the copies last as long as the process. */
    PluginCache(Optional<Path> preferred) {
        this.preferred = preferred;
    }

    /** The folder for a key, made if it is not there. Several processes may do so at once. */
    Path entry(String key, IoConsumer<Path> fill) throws IOException {
        Path entry = root().resolve(key);
        if (!Files.isDirectory(entry)) {
            prune();
            Path partial = Files.createTempDirectory(root(), "partial-");
            try {
                fill.accept(partial);
                Files.move(partial, entry, StandardCopyOption.ATOMIC_MOVE);
            } catch (FileSystemException e) {
                if (!Files.isDirectory(entry)) {
                    throw e;
                }
            } finally {
                Folders.delete(partial);
            }
        }
        Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
        return entry;
    }

    private void prune() {
        Instant limit = Instant.now().minus(UNUSED_LIFE);
        try {
            for (Path entry : Folders.entries(root())) {
                if (Files.getLastModifiedTime(entry).toInstant().isBefore(limit)) {
                    Folders.delete(entry);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // Another process is at work here; a later entry will prune.
        }
    }

    private Path root() throws IOException {
        if (root == null) {
            root = preferred
                    .filter(folder ->
                            (folder.toFile().mkdirs() || Files.isDirectory(folder)) && Files.isWritable(folder))
                    .orElse(null);
        }
        if (root == null) {
            Path temporary = Files.createTempDirectory("renfort-plugins-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(temporary)));
            root = temporary;
        }
        return root;
    }

    private static void discard(Path folder) {
        try {
            Folders.delete(folder);
        } catch (IOException e) {
            // The system clears its temporary folder in the end.
        }
    }
}
