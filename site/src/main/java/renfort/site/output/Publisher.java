package renfort.site.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.PartialFile;
import renfort.engine.files.TextFiles;

/**
 * Puts a site in its folder, and touches only what it wrote itself: a list there holds each such file's hash. All is
 * checked and written aside first, so that a failure leaves the last good site.
 */
public final class Publisher {
    private static final String LIST = ".renfort-files";
    /** The only names that a build gives, so that a list edited by hand can lead nowhere else. */
    private static final Pattern LINE = Pattern.compile("([0-9a-f]{32}) ((?:figures/|files/)?\\w[\\w.-]*)");

    private final Path folder;
    private final String name;
    // A build that was killed may have left either of two versions of a file.
    private final SortedMap<String, Set<String>> written = new TreeMap<>();

    /** @param name what messages call the folder */
    public Publisher(Path folder, String name) {
        this.folder = folder;
        this.name = name;
        if (hasBuiltIn(folder)) {
            TextFiles.read(folder.resolve(LIST), name + "/" + LIST).lines().stream()
                    .map(LINE::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> written.computeIfAbsent(line.group(2), file -> new TreeSet<>())
                            .add(line.group(1)));
        }
    }

    static boolean hasBuiltIn(Path folder) {
        return Files.isRegularFile(folder.resolve(LIST), LinkOption.NOFOLLOW_LINKS);
    }

    /** A file's content, if it is still as an earlier build wrote it. */
    public Optional<byte[]> published(String file) {
        return content(file)
                .filter(bytes -> written.getOrDefault(file, Set.of()).contains(hash(bytes)));
    }

    /** Returns how many obsolete files it removed. */
    public int publish(SortedMap<String, byte[]> files) {
        List<String> changed = files.keySet().stream()
                .filter(file -> content(file)
                        .filter(old -> Arrays.equals(old, files.get(file)))
                        .isEmpty())
                .toList();
        changed.forEach(this::checkFree);
        List<String> obsolete = written.keySet().stream()
                .filter(file -> !files.containsKey(file) && published(file).isPresent())
                .toList();
        // A file that somebody else put there stays theirs, even if it happens to be the same.
        SortedMap<String, Set<String>> fresh = new TreeMap<>();
        files.forEach((file, content) -> fresh.put(file, Set.of(hash(content))));
        fresh.keySet().removeIf(file -> !changed.contains(file) && !written.containsKey(file));
        PartialFile.clear(folder);
        List<Path> folders = Stream.concat(Stream.of(LIST), changed.stream())
                .map(file -> folder.toAbsolutePath().resolve(file).resolveSibling(""))
                .distinct()
                .toList();
        var additions = new NewPaths(folders);
        try (PartialFile partial = PartialFile.in(folder)) {
            // All that takes room on the disk comes first, and then only renames are left.
            Path staging = Files.createDirectories(partial.path());
            for (String file : changed) {
                Folders.create(staging.resolve(file), requireNonNull(files.get(file)));
            }
            Files.writeString(staging.resolve(LIST), list(List.of(fresh)));
            for (Path needed : folders) {
                Files.createDirectories(needed);
            }
            TextFiles.replace(
                    folder.resolve(LIST), list(List.of(written, fresh)).getBytes(UTF_8));
            // Pages come last, so that none ever points at a picture that is not there yet.
            for (String file : changed.stream()
                    .sorted(Comparator.comparing(each -> each.endsWith(".html")))
                    .toList()) {
                Files.move(staging.resolve(file), folder.resolve(file), StandardCopyOption.ATOMIC_MOVE);
            }
            for (String file : obsolete) {
                Files.deleteIfExists(folder.resolve(file));
            }
            Files.move(staging.resolve(LIST), folder.resolve(LIST), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            additions.takeBack();
            throw TextFiles.failure("cannot write in " + name, e);
        }
        return obsolete.size();
    }

    private void checkFree(String file) {
        Path path = folder.resolve(file);
        Path parent = path.resolveSibling("");
        if (!parent.equals(folder)
                && Files.exists(parent, LinkOption.NOFOLLOW_LINKS)
                && !Files.isDirectory(parent, LinkOption.NOFOLLOW_LINKS)) {
            throw inTheWay(Folders.name(parent), "was not made by a build");
        } else if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                && published(file).isEmpty()) {
            throw inTheWay(
                    file, written.containsKey(file) ? "was changed after it was built" : "was not written by a build");
        }
    }

    private InputException inTheWay(String file, String why) {
        return new InputException(name + "/" + file + " " + why
                + ", so it is left alone and nothing was changed; move it away, or build elsewhere with out=FOLDER");
    }

    /** Nothing is read through a link. */
    private Optional<byte[]> content(String file) {
        Path path = folder.resolve(file);
        try {
            return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                            && !(file.contains("/") && Files.isSymbolicLink(path.resolveSibling("")))
                    ? Optional.of(Files.readAllBytes(path))
                    : Optional.empty();
        } catch (IOException e) {
            throw TextFiles.failure("cannot read " + name + "/" + file, e);
        }
    }

    private static String list(List<SortedMap<String, Set<String>>> versions) {
        var list = new StringBuilder();
        versions.forEach(version -> version.forEach((file, hashes) -> hashes.forEach(
                hash -> list.append(hash).append(' ').append(file).append('\n'))));
        return list.toString();
    }

    private static String hash(byte[] content) {
        return new Hash().add(content).hex();
    }
}
