package renfort.engine.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.setting.Input;

/** Reads users' text files, and writes files so that a crash leaves the old content or the new. */
public final class TextFiles {
    private static final int MOST_MEGABYTES = 64;

    private TextFiles() {}

    /** Reads a user's UTF-8 text. Errors call the file {@code name}. */
    public static Input.Text read(Path file, String name) {
        return read(file, name, MOST_MEGABYTES);
    }

    static Input.Text read(Path file, String name, int mostMegabytes) {
        if (file.toFile().length() > mostMegabytes << 20) {
            throw new InputException(name + ": a file may hold at most " + mostMegabytes + " MB");
        }
        return readAnySize(file, name);
    }

    /** For what Renfort may have written itself, such as a run's copy of another run's values. */
    public static Input.Text readAnySize(Path file, String name) {
        try {
            if (Files.isDirectory(file)) {
                throw new InputException(name + ": this is a folder, not a file");
            }
            String content = Files.readString(file);
            return new Input.Text(name, content.startsWith("\ufeff") ? content.substring(1) : content);
        } catch (IOException e) {
            throw new InputException(name + ": " + cause(e), e);
        }
    }

    public static void replace(Path file, byte[] content) throws IOException {
        replace(file, partial -> Files.write(partial, content));
    }

    /** Has the content written to a path beside the file, then renames that. */
    public static void replace(Path file, IoConsumer<Path> content) throws IOException {
        try (PartialFile partial = PartialFile.beside(file)) {
            content.accept(partial.path());
            partial.replace(file);
        }
    }

    /** A failure in words, after what was being done, as in "cannot write a.json". */
    public static UncheckedIOException failure(String doing, IOException cause) {
        return new UncheckedIOException(doing + ": " + cause(cause), cause);
    }

    /** Why a file operation failed, in words. */
    public static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        } else if (failure instanceof CharacterCodingException) {
            return "this is not UTF-8 text; save it as plain text in UTF-8, which for a table is 'CSV UTF-8' in a"
                    + " spreadsheet, savetxt in numpy, to_csv in pandas and write.csv in R";
        } else if (failure instanceof FileSystemException system && system.getReason() != null) {
            return system.getReason();
        }
        return Objects.requireNonNullElse(failure.getMessage(), "it ends too early");
    }

    /** Code without what differs between teammates' checkouts of it: its line ends, and a byte-order mark. */
    public static String alike(byte[] code) {
        return new String(code, UTF_8).replaceFirst("^\\ufeff", "").lines().collect(Collectors.joining("\n"));
    }
}
