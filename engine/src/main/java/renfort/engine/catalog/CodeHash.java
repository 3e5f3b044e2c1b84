package renfort.engine.catalog;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.TextFiles;

/** Hashes the code in jars, folders or modules of the image, whatever its packing and its dates. */
public final class CodeHash implements Supplier<String> {
    private final List<Path> roots;
    private final String folder;
    private @Nullable String hash;

    /** Covers the files under {@code folder} in each root. */
    public CodeHash(List<Path> roots, String folder) {
        this.roots = roots;
        this.folder = folder;
    }

    /** Covers a class's package, which is the same in the image and in the shaded jar. */
    static CodeHash around(Class<?> type) {
        URI location = URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString());
        return new CodeHash(List.of(Path.of(location)), type.getPackageName().replace('.', '/'));
    }

    @Override
    public synchronized String get() {
        if (hash == null) {
            var all = new Hash();
            try {
                for (Path root : roots) {
                    add(root, all);
                }
            } catch (IOException e) {
                throw TextFiles.failure("cannot read a plugin's code", e);
            }
            hash = all.hex();
        }
        return hash;
    }

    private void add(Path root, Hash all) throws IOException {
        if (Files.isDirectory(root)) {
            addFiles(root.resolve(folder), all);
        } else {
            try (FileSystem jar = FileSystems.newFileSystem(root)) {
                addFiles(jar.getPath("/" + folder), all);
            }
        }
    }

    private static void addFiles(Path folder, Hash all) throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        Folders.files(folder).forEach(file -> files.put(folder.relativize(file).toString(), file));
        for (Map.Entry<String, Path> file : files.entrySet()) {
            if (!file.getKey().matches("META-INF/(MANIFEST\\.MF|maven/.*)")) {
                all.add(file.getKey()).add(Files.readAllBytes(file.getValue()));
            }
        }
    }
}
