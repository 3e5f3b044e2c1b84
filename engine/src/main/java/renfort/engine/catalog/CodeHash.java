package renfort.engine.catalog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.engine.files.Hash;

/** Hashes the files under a provider's package, which are the same in the image and in the shaded jar. */
final class CodeHash implements Supplier<String> {
    private final Class<?> provider;
    private @Nullable String hash;

    CodeHash(Class<?> provider) {
        this.provider = provider;
    }

    @Override
    public synchronized String get() {
        if (hash == null) {
            try {
                hash = compute();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return hash;
    }

    private String compute() throws IOException {
        URI location = URI.create(
                provider.getProtectionDomain().getCodeSource().getLocation().toString());
        String folder = provider.getPackageName().replace('.', '/');
        if (location.getScheme().equals("jrt")) {
            return of(Path.of(location).resolve(folder));
        }
        Path source = Path.of(location);
        if (Files.isDirectory(source)) {
            return of(source.resolve(folder));
        }
        try (FileSystem jar = FileSystems.newFileSystem(source)) {
            return of(jar.getPath("/" + folder));
        }
    }

    /** Hashes the names and contents of a folder's files. */
    static String of(Path folder) throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            all.filter(Files::isRegularFile)
                    .forEach(file -> files.put(folder.relativize(file).toString(), file));
        }
        var hash = new Hash();
        for (Map.Entry<String, Path> file : files.entrySet()) {
            hash.add(file.getKey()).add(Files.readAllBytes(file.getValue()));
        }
        return hash.hex();
    }
}
