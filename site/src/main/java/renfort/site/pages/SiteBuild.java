package renfort.site.pages;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import renfort.api.InputException;
import renfort.engine.Workbench;
import renfort.engine.files.TextFiles;
import renfort.engine.monitor.Monitor;
import renfort.site.git.GitHistory;
import renfort.site.project.HalfDay;
import renfort.site.project.Project;

/** What all the pages of one build draw on, and what they have made so far. */
public final class SiteBuild {
    final Project project;
    final GitHistory history;
    final Workbench workbench;
    final Monitor monitor;
    final Phrases phrases;
    final HalfDay now;
    // The files of the last build that are still as it wrote them.
    final Function<String, Optional<byte[]>> published;
    private final Templates templates;
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final Set<Path> sources = ConcurrentHashMap.newKeySet();
    private final Set<String> missing = Collections.synchronizedSet(new TreeSet<>());

    public SiteBuild(
            Project project,
            GitHistory history,
            Workbench workbench,
            Function<String, Optional<byte[]>> published,
            LocalDateTime now,
            Monitor monitor) {
        this.project = project;
        this.history = history;
        this.workbench = workbench;
        this.published = published;
        this.now = HalfDay.of(now);
        this.monitor = monitor;
        phrases = new Phrases(project.language());
        templates = new Templates(phrases);
        project.unused().forEach(this::ask);
    }

    /** Every file of the site, by its path. */
    public SortedMap<String, byte[]> files() {
        return new TreeMap<>(files);
    }

    /** The project's own files that went in. */
    public Set<Path> sources() {
        return sources;
    }

    /** What the site lacks, and how the team can supply it. */
    public List<String> missing() {
        return List.copyOf(missing);
    }

    void ask(String message) {
        missing.add(message);
    }

    Templates.Filling template(String name) {
        return templates.named(name);
    }

    String updated() {
        return phrases.say("updated", phrases.date(now.day()));
    }

    /** A line that says what is not there. */
    String absent(String phrase, Object... values) {
        return template("absent").with("text", phrases.say(phrase, values)).html();
    }

    /** Adds a file, made only if it is new to this build, and returns its path. */
    String add(String path, Supplier<byte[]> content) {
        if (!files.containsKey(path)) {
            files.put(path, content.get());
        }
        return path;
    }

    /** One that was added. */
    byte[] file(String path) {
        return requireNonNull(files.get(path));
    }

    /** The name that the page gives to a commit's author. */
    String member(String author) {
        return Project.member(project.team(), author).orElse(author);
    }

    /** A file or a folder of the project. One outside it, even through a link, or a hidden one, is refused. */
    Path source(Path from, String relative) {
        try {
            Path named = from.resolve(relative).normalize();
            // Noted first, so that a preview sees a missing file arrive.
            if (named.startsWith(project.folder())) {
                sources.add(named);
            }
            Path real = named.startsWith(project.folder()) ? named.toRealPath() : named;
            if (!real.startsWith(project.folder())) {
                throw new InputException("'" + relative + "' is outside the project; copy it in");
            } else if (("/" + project.folder().relativize(real)).contains("/.")) {
                throw new InputException("'" + relative + "' is hidden, so it is not published");
            }
            sources.add(real);
            return real;
        } catch (IOException e) {
            String folder = project.folder().relativize(from).toString();
            throw new InputException(
                    "'" + relative + "': " + TextFiles.cause(e)
                            + (folder.isEmpty()
                                    ? ""
                                    : " (a path starts from " + folder + "/, or with a / from the project's folder)"),
                    e);
        } catch (InvalidPathException e) {
            throw new InputException("'" + relative + "' cannot name a file", e);
        }
    }
}
