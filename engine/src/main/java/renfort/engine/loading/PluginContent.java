package renfort.engine.loading;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import renfort.engine.catalog.PluginFile;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;

/** What a plugin's files held when it was loaded: their hash, and the copies that runs keep. */
record PluginContent(String hash, List<PluginFile> files) {
    /** Every run of a sweep has its own copy. */
    private static final long MOST_KEPT = 2 << 20;
    /** More than this is read again only once it has changed. */
    private static final long QUICK_TO_HASH = 16 << 20;
    /** Runs get committed and shared. */
    private static final Pattern PRIVATE = Pattern.compile(
            "(?i)(.*/)?\\..*|.*(secret|passw|credential|api.?key|id_rsa|\\btokens?\\.(txt|json)).*|.*\\.(pem|key|env)");

    static PluginContent of(NamedFiles named, PluginCache cache) throws IOException {
        List<PluginFile> files = kept(named.root(), named.all(), named.guessed());
        if (named.all().stream().mapToLong(file -> file.toFile().length()).sum() <= QUICK_TO_HASH) {
            return new PluginContent(hash(named, files), files);
        }
        String key = new Hash().add(PluginFiles.stamp(named.all())).hex();
        Path entry = cache.entry(key, folder -> Files.writeString(folder.resolve("hash"), hash(named, files)));
        return new PluginContent(Files.readString(entry.resolve("hash")), files);
    }

    /** That of one source alone is the hash of its text, as stored runs have it. */
    private static String hash(NamedFiles named, List<PluginFile> files) throws IOException {
        var hash = new Hash();
        for (PluginFile file : files) {
            if (!file.equals(files.get(0))) {
                hash.add(file.name());
            }
            if (named.sources().contains(file.path()) && Language.of(file.path()) != Language.EXECUTABLE) {
                hash.add(Language.text(file.path()));
            } else {
                hash.addContent(file.path());
            }
        }
        return hash.hex();
    }

    /** The earlier files come first for the room. */
    static List<PluginFile> kept(Path root, List<Path> paths, Set<Path> guessed) throws IOException {
        List<PluginFile> files = new ArrayList<>();
        long room = MOST_KEPT;
        for (Path path : paths) {
            boolean inFolder = path.startsWith(root);
            String name = inFolder ? root.relativize(path).toString() : Folders.name(path);
            boolean isCode = Language.of(path) != Language.EXECUTABLE;
            boolean mayBePrivate = !files.isEmpty()
                    && (guessed.contains(path) || PRIVATE.matcher(name).matches());
            Optional<byte[]> content = inFolder && !mayBePrivate && !name.startsWith(".") && Files.size(path) <= room
                    ? Optional.of(Files.readAllBytes(path)).filter(bytes -> isCode || !tellsOfFolder(bytes, root))
                    : Optional.empty();
            room -= content.map(bytes -> bytes.length).orElse(0);
            files.add(new PluginFile(
                    name,
                    path,
                    inFolder,
                    mayBePrivate,
                    content,
                    isCode || files.isEmpty()
                            ? OptionalLong.empty()
                            : OptionalLong.of(path.toFile().lastModified())));
        }
        return files;
    }

    /** A compiler may write the folder, and so the user's name, into an executable. */
    private static boolean tellsOfFolder(byte[] content, Path root) {
        return root.getNameCount() > 1 && new String(content, UTF_8).contains(root.toString());
    }
}
