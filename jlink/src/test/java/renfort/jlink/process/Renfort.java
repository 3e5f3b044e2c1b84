package renfort.jlink.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import renfort.shell.parsing.Words;

/** Runs the built image or jar as a user would, in a folder and a home of its own. */
public record Renfort(List<String> launcher, Path folder, Map<String, String> environment) {
    public static final Path IMAGE = Path.of("target/image").toAbsolutePath();
    public static final Path JAR = Path.of("target/renfort.jar").toAbsolutePath();
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    public record Result(int status, String out, String err) {
        /** The one JSON value of a command that succeeded. */
        public JsonValue json() {
            assertThat(status).as(err).isZero();
            return Json.createReader(new StringReader("[" + out + "]")).readArray().stream()
                    .reduce((one, more) -> {
                        throw new AssertionError("more than one JSON value in " + out);
                    })
                    .orElseThrow();
        }

        public JsonObject object() {
            return json().asJsonObject();
        }
    }

    /** A process under way. */
    public record Running(Process process, Path out, Path err) {
        public Result await() {
            try {
                if (!process.waitFor(120, TimeUnit.SECONDS)) {
                    process.destroyForcibly();
                    throw new AssertionError("it did not end: " + Files.readString(out) + Files.readString(err));
                }
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    public static Renfort image(Path folder) {
        return new Renfort(List.of(IMAGE.resolve("bin/renfort").toString()), folder, Map.of());
    }

    public static Renfort jar(Path folder, Path javaHome) {
        return new Renfort(List.of(javaHome.resolve("bin/java").toString(), "-jar", JAR.toString()), folder, Map.of());
    }

    /** This one, and those that RENFORT_TEST_JDKS lists with colons between them. */
    public static List<Path> javaHomes() {
        String homes = System.getProperty("java.home") + ":" + System.getenv().getOrDefault("RENFORT_TEST_JDKS", "");
        return Stream.of(homes.split(":", -1))
                .filter(home -> !home.isEmpty())
                .distinct()
                .map(Path::of)
                .toList();
    }

    public static boolean has(String program) {
        return Stream.of(System.getenv("PATH").split(":", -1))
                .anyMatch(bin -> Files.isExecutable(Path.of(bin, program)));
    }

    public static boolean hasGymnasium() {
        try {
            return new ProcessBuilder(
                                    System.getenv().getOrDefault("RENFORT_PYTHON", "python3"), "-c", "import gymnasium")
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    public Renfort with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Renfort(launcher, folder, more);
    }

    /** The arguments are split as at the prompt. */
    public Result run(String arguments) {
        return start(arguments).await();
    }

    public Result pipe(String arguments, String input) {
        Running running = start(arguments);
        try (OutputStream in = running.process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return running.await();
    }

    public Running start(String arguments) {
        try {
            Path home = Files.createDirectories(folder.resolve(".home"));
            Path out = Files.createTempFile(home, "out", "");
            Path err = Files.createTempFile(home, "err", "");
            var builder = new ProcessBuilder(Stream.concat(launcher.stream(), Words.split(arguments).stream())
                            .toList())
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().keySet().retainAll(Set.of("PATH", "RENFORT_PYTHON"));
            builder.environment().putAll(Map.of("HOME", home.toString(), "LANG", "C.UTF-8", "TERM", "xterm"));
            builder.environment().putAll(environment);
            return new Running(builder.start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path write(String name, String content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits up to a minute for something that another process does. */
    public static void until(Callable<Boolean> condition, Callable<String> otherwise) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            if (tries == 6000) {
                throw new AssertionError(otherwise.call());
            }
            Thread.sleep(10);
        }
    }
}
