package renfort.engine.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A hidden place for a file or folder that is half written, or half removed. Closing it removes what is still there.
 * Its name tells the machine and the process, so that what a killed one left can be cleared.
 */
public record PartialFile(Path path) implements AutoCloseable {
    public static final String PREFIX = ".partial-";

    /** Longer than a training may go between checkpoints. */
    private static final Duration LONGEST_LIFE = Duration.ofDays(14);

    /** A machine, a process and a count; or a name that tells of no machine, as 0.1.0 left them. */
    private static final Pattern NAME = Pattern.compile(
            Pattern.quote(PREFIX) + "(?:([0-9a-f]{12})-(\\d{1,18})-\\d+|\\d{8}-\\d{6}-[0-9a-z]{6}|site-\\d+)");

    private static final String MACHINE = machine().hex().substring(0, 12);
    // An earlier process of the same number may have left some.
    private static final AtomicLong COUNT = new AtomicLong(System.nanoTime() & Long.MAX_VALUE);

    public static PartialFile in(Path folder) {
        return new PartialFile(
                folder.resolve(PREFIX + MACHINE + "-" + ProcessHandle.current().pid() + "-" + COUNT.incrementAndGet()));
    }

    public static PartialFile beside(Path file) {
        return in(file.resolveSibling(""));
    }

    /** Renames this, in one step, over whatever file is there. A file goes to the disk first, or a power cut could leave neither. */
    public void replace(Path target) throws IOException {
        if (Files.isRegularFile(path)) {
            try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
                file.force(false);
            }
        }
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Folders.delete(path);
    }

    /** Removes a file or folder. It is hidden first, so that no reader meets half of it. */
    public static void discard(Path entry) throws IOException {
        try (PartialFile hidden = beside(entry)) {
            Files.move(entry, hidden.path, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Clears a folder of what dead processes left. One on another machine cannot be asked, so only age tells. */
    public static void clear(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            entries.toList().forEach(PartialFile::clearIfAbandoned);
        } catch (IOException | UncheckedIOException e) {
            // Whoever writes here next reports what is wrong with the folder.
        }
    }

    private static void clearIfAbandoned(Path entry) {
        Matcher name = NAME.matcher(Folders.name(entry));
        try {
            if (name.matches()
                    && (MACHINE.equals(name.group(1))
                            ? ProcessHandle.of(Long.parseLong(name.group(2))).isEmpty()
                            : Files.getLastModifiedTime(entry, LinkOption.NOFOLLOW_LINKS)
                                    .toInstant()
                                    .isBefore(Instant.now().minus(LONGEST_LIFE)))) {
                discard(entry);
            }
        } catch (IOException | UncheckedIOException e) {
            // It is another user's, or another process has just cleared it.
        }
    }

    /** The same for processes that can see each other: of one user, in one container, since one boot. */
    private static Hash machine() {
        try {
            return new Hash()
                    .add(Files.readAllLines(Path.of("/proc/sys/kernel/random/boot_id"))
                            .toString())
                    .add(Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString())
                    .add(System.getProperty("user.name"));
        } catch (IOException e) {
            return new Hash().add(UUID.randomUUID().toString());
        }
    }
}
