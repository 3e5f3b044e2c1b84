package renfort.shell.installation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.experiment.Setting;
import renfort.engine.files.TextFiles;
import renfort.shell.console.UserFolders;

/** The places that this user added with {@code plugin add}: a text file with one absolute path a line. */
public final class AddedPlugins {
    private AddedPlugins() {}

    public static List<Path> list() {
        return file().filter(Files::exists).stream()
                .flatMap(file -> TextFiles.read(file, file.toString()).lines().stream())
                .filter(line -> !line.isBlank())
                .map(line -> Setting.path(Path.of("/"), line))
                .toList();
    }

    public static void add(Path place) {
        if (place.toString().lines().count() > 1) {
            throw new InputException("a plugin's path cannot hold a line break");
        }
        write(Stream.concat(list().stream(), Stream.of(place)).distinct());
    }

    public static void remove(Path place) {
        write(list().stream().filter(other -> !other.equals(place)));
    }

    private static void write(Stream<Path> places) {
        Path file = file().orElseThrow(() -> new InputException(
                "HOME is not set, so there is nowhere to remember a plugin; use --plugins PATH instead"));
        try {
            Files.createDirectories(file.resolveSibling(""));
            String lines = places.map(place -> place + "\n").collect(Collectors.joining());
            TextFiles.replace(file, lines.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot write " + file + ": " + TextFiles.cause(e) + "; use --plugins PATH instead", e);
        }
    }

    private static Optional<Path> file() {
        return UserFolders.configuration().map(folder -> folder.resolve("added-plugins.txt"));
    }
}
