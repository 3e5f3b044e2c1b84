package renfort.engine.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import renfort.engine.files.PartialFile;

/**
 * Tells git to commit a run whole and as it is, and nothing that belongs to this copy of the folder alone. The deepest
 * {@code .gitignore} wins, so these undo a project's {@code *.zip}, but not its choice to ignore the whole folder.
 */
final class GitFiles {
    private static final String IGNORE = ".gitignore";
    private static final String ATTRIBUTES = ".gitattributes";
    private static final String PARTIALS = PartialFile.PREFIX + "*\n";
    private static final List<String> OF_A_RUN =
            List.of(IGNORE, ATTRIBUTES, Run.RECORD, RunNotes.FILE, "seed-*.zip", Run.INPUTS + "/", Run.INPUTS + "/**");

    private GitFiles() {}

    /** A run carries its own rules, since it may be copied to another project. */
    static void addToRun(Path folder) throws IOException {
        Files.writeString(
                folder.resolve(IGNORE),
                OF_A_RUN.stream().map(name -> "!/" + name + "\n").collect(Collectors.joining()) + PARTIALS);
        Files.writeString(folder.resolve(ATTRIBUTES), "* -text\n");
    }

    /**
     * These cover the sweeps. Each copy of the folder writes its own and keeps them out of git, which would refuse to
     * pull them over the same untracked file. Rules that are there already may be tracked, and are left alone.
     */
    static void addToStore(RunStore store) throws IOException {
        Path rules = store.folder().resolve(IGNORE);
        if (!Files.exists(rules)) {
            store.write(rules, ("/" + IGNORE + "\n!/sweeps/*.json\n" + PARTIALS).getBytes(UTF_8));
        }
        Path local = store.local().resolve(IGNORE);
        if (!Files.exists(local)) {
            Files.createDirectories(store.local());
            // Whoever may add a run to a shared folder must be able to mark it.
            Set<PosixFilePermission> shared = Files.getPosixFilePermissions(store.folder());
            if (!Files.getPosixFilePermissions(store.local()).equals(shared)) {
                Files.setPosixFilePermissions(store.local(), shared);
            }
            store.write(local, "*\n".getBytes(UTF_8));
        }
    }
}
