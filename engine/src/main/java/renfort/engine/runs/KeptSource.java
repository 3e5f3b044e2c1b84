package renfort.engine.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.*;
import renfort.api.InputException;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFile;
import renfort.engine.files.Folders;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.files.PartialFile;

/**
 * The files of the user's own plugins, as a run keeps them in {@code source.zip}. Nothing here loads or runs them.
 *
 * @param plugins each place that plugins were loaded from, once
 */
public record KeptSource(List<Code> plugins) {
    static final String FILE = "source.zip";

    private static final String CONTENTS = "contents.json";
    /** Far above what is ever kept, so that only a forged archive meets it. */
    private static final int MOST_BYTES = 64 << 20;

    /**
     * One plugin's files. Those of the first are under {@code 1/} in the archive, and so on.
     *
     * @param main the file to load, or empty if that is their folder
     * @param omitted those that its hash covers, but that were too large, private or elsewhere
     */
    public record Code(String id, String main, List<String> files, List<String> omitted) {}

    /** Empty if all of them are built in. */
    static Optional<byte[]> pack(List<Plugin> all) throws IOException {
        Map<String, Plugin> bySource = new LinkedHashMap<>();
        all.stream()
                .filter(plugin -> !plugin.files().isEmpty())
                .forEach(plugin -> bySource.putIfAbsent(plugin.source(), plugin));
        List<Code> listed = new ArrayList<>();
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Plugin plugin : bySource.values()) {
                List<String> kept = new ArrayList<>();
                List<String> omitted = new ArrayList<>();
                for (PluginFile file : plugin.files()) {
                    (file.kept().isPresent() ? kept : omitted).add(file.name());
                    if (file.kept().isPresent()) {
                        add(
                                zip,
                                (listed.size() + 1) + "/" + file.name(),
                                file.kept().get());
                    }
                }
                PluginFile first = plugin.files().get(0);
                listed.add(new Code(
                        plugin.id(),
                        first.path().toString().equals(plugin.source()) ? first.name() : "",
                        kept,
                        omitted));
            }
            add(zip, CONTENTS, Json.write(new KeptSource(listed)).getBytes(UTF_8));
        }
        return Optional.of(bytes.toByteArray()).filter(any -> !listed.isEmpty());
    }

    /** With no date of its own, so that git stores the archives of a sweep once. */
    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(content);
    }

    /** Writes a run's files in a new folder: straight in it if they are of one plugin, else in a subfolder for each. */
    public static KeptSource export(Run run, Path out) throws IOException {
        Path archive = run.folder().resolve(FILE);
        if (!Files.exists(archive)) {
            boolean builtIn = run.record().plugins().stream().allMatch(RunRecord.PluginStamp::isBuiltIn);
            throw new InputException("run " + run.id() + " keeps no source"
                    + (builtIn ? ", since all its plugins are built in" : ", only a hash of its plugins' code"));
        }
        try (var zip = new ZipFile(archive.toFile());
                PartialFile partial = PartialFile.beside(out)) {
            KeptSource source = JsonBinder.read(new String(read(zip, CONTENTS, MOST_BYTES), UTF_8), KeptSource.class);
            Files.createDirectory(partial.path());
            int room = MOST_BYTES;
            for (int index = 0; index < source.plugins.size(); index++) {
                Code code = source.plugins.get(index);
                for (String name : code.files) {
                    byte[] content = read(zip, (index + 1) + "/" + name, room);
                    room -= content.length;
                    Path file = source.place(code, partial.path(), name);
                    Folders.create(file, content);
                    if (name.equals(code.main) && !name.matches(".*\\.(java|jar|c|py)")) {
                        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
                    }
                }
                source.place(code, out, code.main);
            }
            partial.replace(out);
            return source;
        } catch (ZipException | InputException e) {
            throw Run.damaged(archive, String.valueOf(e.getMessage()), e);
        }
    }

    /** Where one of a plugin's files goes. A name from a run may not lead elsewhere, or to a hidden file that a tool would obey. */
    public Path place(Code code, Path out, String name) {
        String path = (plugins.size() == 1 ? "" : code.id + "/") + name;
        if (path.matches("(?s)/.*|(.*/)?\\..*|.*\\p{Cc}.*")) {
            throw new InputException("it names the file '" + path + "', which no run keeps");
        }
        return out.resolve(path);
    }

    private static byte[] read(ZipFile zip, String name, int most) throws IOException {
        return SeedArchive.read(zip, name, in -> {
            byte[] content = in.readNBytes(most);
            if (in.read() >= 0) {
                throw new ZipException("it holds more than a run ever keeps");
            }
            return content;
        });
    }
}
