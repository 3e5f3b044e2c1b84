package renfort.site.output;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The files and folders that a write is about to make, so that a failure can take them back. */
public final class NewPaths {
    private final NavigableSet<Path> absent = new TreeSet<>();

    /** Notes those of these paths, and of the folders that lead to them, that do not exist yet. */
    public NewPaths(Collection<Path> paths) {
        for (Path path : paths) {
            for (Path each = path.toAbsolutePath();
                    each != null && Files.notExists(each, LinkOption.NOFOLLOW_LINKS);
                    each = each.getParent()) {
                absent.add(each);
            }
        }
    }

    /** A folder in which anything else has been put stays. */
    public void takeBack() {
        absent.descendingSet().forEach(path -> path.toFile().delete());
    }
}
