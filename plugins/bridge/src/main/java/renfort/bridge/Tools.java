package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs that the user's own variables name, and the files that the bridge brings. */
final class Tools {
    private Tools() {}

    static String named(String variable, String otherwise) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(name -> !name.isBlank())
                .orElse(otherwise);
    }

    /** Its absolute path. Links stay as they are, since that is how Python finds its virtual environment. */
    static Optional<String> find(String program) {
        Stream<Path> places = program.contains("/")
                ? Stream.of(Path.of(program).toAbsolutePath())
                : Stream.of(named("PATH", "/usr/bin").split(":", -1))
                        .map(folder -> Path.of(folder, program))
                        .filter(Path::isAbsolute);
        return places.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(Path::toString);
    }

    static String resource(String name) {
        try (InputStream in = Tools.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
