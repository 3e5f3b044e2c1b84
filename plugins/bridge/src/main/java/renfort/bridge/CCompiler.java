package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.kit.PlainText;

/** Compiles one C file into an executable. */
final class CCompiler {
    static final String HEADER = "renfort.h";

    private static final int MOST_LINES = 60;
    private static final Pattern SDL =
            Pattern.compile("#\\s*include\\s*[<\"](?:SDL2/)?SDL(_image|_ttf|_mixer|_net)?\\.h");

    private static final Pattern SYSTEMS = Pattern.compile(".*/include/SDL2/.*|/(usr|opt)/(.*/)?include/.*");

    private CCompiler() {}

    /** It may have options, as make allows. */
    static String command() {
        return Tools.named("CC", "cc").strip();
    }

    /** Returns the files that it read, but for the system's and its own header. */
    static Set<Path> compile(List<Path> sources, Path executable) throws IOException {
        Path file = sources.get(0);
        List<String> command = new ArrayList<>(List.of(command().split("\\s+", -1)));
        command.set(
                0,
                Tools.find(command.get(0))
                        .orElseThrow(() -> new InputException("a world in C needs a compiler, and there is no program '"
                                + command() + "'. Install gcc, or name another in CC")));
        Path own = executable.resolveSibling("");
        Files.writeString(own.resolve(HEADER), Tools.resource(HEADER));
        Path read = own.resolve("headers.d");
        String name = String.valueOf(file.getFileName());
        // Without fused operations, processors agree on each result.
        command.addAll(List.of(
                "-O2",
                "-ffp-contract=off",
                "-DRENFORT",
                "-MMD",
                "-MT",
                "world",
                "-MF",
                read.toString(),
                "-I",
                own.toString(),
                "-o",
                executable.toString(),
                name.matches("[-@].*") ? "./" + name : name));
        command.addAll(sdl(sources));
        command.add("-lm");
        String said = run(command, file.resolveSibling(""));
        said.lines().limit(MOST_LINES).map(PlainText::of).forEach(System.err::println);
        // A rule of make: the target, then names, in which a backslash keeps a space or joins two lines.
        String[] names = Files.readString(read).replace("\\\n", " ").strip().split("(?<!\\\\)\\s+", -1);
        return Stream.of(names)
                .skip(1)
                .map(header -> file.resolveSibling(
                                header.replaceAll("\\\\([ #])", "$1").replace("$$", "$"))
                        .normalize())
                .filter(header -> !header.startsWith(own)
                        && !SYSTEMS.matcher(header.toString()).matches())
                .collect(Collectors.toSet());
    }

    private static List<String> sdl(List<Path> sources) throws IOException {
        List<MatchResult> includes = new ArrayList<>();
        for (Path source : sources) {
            SDL.matcher(new String(Files.readAllBytes(source), UTF_8)).results().forEach(includes::add);
        }
        Optional<String> config = Tools.find("sdl2-config");
        if (includes.isEmpty() || config.isEmpty()) {
            return List.of();
        }
        return Stream.concat(
                        includes.stream()
                                .map(line -> line.group(1))
                                .filter(Objects::nonNull)
                                .map(part -> "-lSDL2" + part),
                        Stream.of(run(
                                        List.of(config.get(), "--cflags", "--libs"),
                                        sources.get(0).resolveSibling(""))
                                .strip()
                                .split("\\s+", -1)))
                .toList();
    }

    private static String run(List<String> command, Path folder) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            Stream<String> advice = Stream.of(
                            "Renfort compiles one file. Build a larger project yourself, and add its executable.")
                    .filter(line -> said.matches("(?s).*(undefined|fatal error).*"));
            throw new InputException(
                    Stream.of(Stream.of("it does not compile:"), said.lines().limit(MOST_LINES), advice)
                            .flatMap(lines -> lines)
                            .collect(Collectors.joining(PlainText.LINE_BREAK)));
        }
        return said;
    }
}
