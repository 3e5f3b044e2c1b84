package renfort.site.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;
import renfort.engine.runs.RunStore;
import renfort.site.project.Project;

/** Refuses a folder that serves for something else, since all that is in the site's folder gets published. */
public final class SiteFolderCheck {
    /** By convention the site's own, whatever the team has put there. */
    public static final String USUAL = "public";

    private SiteFolderCheck() {}

    /** Checks against the folders of the project, and the {@code reserved} ones that Renfort uses. */
    public static void check(Path out, Project project, List<Path> reserved) {
        try {
            Optional<String> use = otherUse(real(out), project, reserved);
            if (use.isPresent()) {
                throw new InputException("out: '" + out + "' " + use.get() + "; name a folder for the site alone");
            }
        } catch (IOException e) {
            throw TextFiles.failure("cannot read " + out, e);
        }
    }

    private static Optional<String> otherUse(Path out, Project project, List<Path> reserved) throws IOException {
        Path home = project.folder();
        if (Files.exists(out) && !Files.isDirectory(out)) {
            return Optional.of("is a file");
        }
        for (String source : List.of(Project.FILE, project.home(), project.pages(), project.slides())) {
            if (overlaps(out, home.resolve(source), home)) {
                return Optional.of("would mix the site with the project's own " + source);
            }
        }
        for (Path folder : Stream.concat(reserved.stream(), Stream.of(home.resolve("runs")))
                .toList()) {
            if (overlaps(out, folder, home)) {
                return Optional.of("would mix the site with '" + folder + "', which Renfort uses");
            }
        }
        if ((out + "/").contains("/.git/")) {
            return Optional.of("is git's own");
        } else if (!new RunStore(out).ids().isEmpty()) {
            return Optional.of("holds runs");
        }
        // Outside the project it may be a web server's folder, which holds other pages.
        boolean isTheTeams =
                out.startsWith(home) ? !out.equals(home.resolve(USUAL)) : Files.exists(out.resolve(Project.FILE));
        return !isTheTeams || !Files.exists(out) || Publisher.hasBuiltIn(out)
                ? Optional.empty()
                : Folders.entries(out).stream()
                        .map(Folders::name)
                        // Some hosts read the site's domain in this file.
                        .filter(name -> !name.equals("CNAME"))
                        .findFirst()
                        .map(name -> "holds other files, such as " + name + ", which would be published too");
    }

    /** One holds the other. Lying in a folder that holds the whole project does not count. */
    private static boolean overlaps(Path out, Path other, Path home) throws IOException {
        Path real = real(other);
        return real.startsWith(out) || (out.startsWith(real) && !home.startsWith(real));
    }

    /** With links resolved, as far as it exists. */
    private static Path real(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        if (parent == null || Files.exists(absolute)) {
            return absolute.toRealPath();
        }
        Path joined = real(parent).resolve(Folders.name(absolute)).normalize();
        return Files.exists(joined) ? joined.toRealPath() : joined;
    }
}
