package renfort.shell.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import renfort.engine.files.Hash;
import renfort.engine.runs.RunStore;
import renfort.shell.console.Log;
import renfort.shell.console.UserFolders;

/**
 * The files that renderers have drawn for this user, as a list with a size and a hash a line. A renderer may write any
 * format, so nothing in a file could tell; and a hash follows a file that is moved, but not one that is edited.
 */
public record DrawnFiles(Path list) {
    private static final String FILE = "drawings.txt";

    /** The user's own list; or, without a home that can be written, that of a folder of runs. */
    public static DrawnFiles of(RunStore store) {
        return new DrawnFiles(
                UserFolders.writableState().orElseGet(store::local).resolve(FILE));
    }

    public boolean has(Path file) throws IOException {
        String lines = Files.exists(list) ? Files.readString(list, ISO_8859_1) : "";
        // The size spares reading a file that cannot be one of them, however large.
        return lines.contains(Files.size(file) + " ") && lines.contains(line(Files.readAllBytes(file)));
    }

    public void add(byte[] drawing) {
        try {
            Files.createDirectories(list.resolveSibling(""));
            Files.writeString(list, line(drawing), CREATE, APPEND);
        } catch (IOException e) {
            Log.get().warn("Replacing this drawing will take --force", e);
        }
    }

    private static String line(byte[] drawing) {
        return drawing.length + " " + new Hash().add(drawing).hex() + "\n";
    }
}
