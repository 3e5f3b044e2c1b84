package renfort.shell.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import renfort.api.InputException;
import renfort.engine.files.PartialFile;
import renfort.engine.files.TextFiles;

/** Decides whether a command may write the file that its user named. */
public final class OutputFile {
    /** Tells whether a file holds something that Renfort wrote. */
    @FunctionalInterface
    public interface Recogniser {
        boolean knows(Path file) throws IOException;
    }

    private OutputFile() {}

    /** The path to write, which is what a link points to; or a refusal, if writing would lose something. */
    public static Path claim(Invocation call, Path file, Recogniser own) {
        try {
            if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
                throw new InputException("there is no folder for " + file);
            }
            PartialFile.clear(file.resolveSibling(""));
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                return file;
            } else if (!Files.isRegularFile(file)) {
                throw new InputException(file + " is not an ordinary file, so it is left alone; choose another name");
            } else if (isReadOnly(file)) {
                throw new InputException(file + " is read-only, so it is left alone; choose another name");
            } else if (!call.options().force() && Files.size(file) > 0 && !own.knows(file)) {
                throw new InputException(file + " exists and is not as Renfort wrote it, so it is left alone;"
                        + " choose another name, or add --force to replace it");
            }
            return Files.isSymbolicLink(file) ? file.toRealPath() : file;
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    public static InputException failure(Path file, IOException cause) {
        return new InputException("cannot write " + file + ": " + TextFiles.cause(cause), cause);
    }

    /** The system lets root write to anything. */
    private static boolean isReadOnly(Path file) throws IOException {
        return !Files.isWritable(file)
                || !Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE);
    }
}
