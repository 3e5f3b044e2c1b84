package renfort.api.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles C as strictly as a student's course would, with no library of maths. */
public final class Gcc {
    private Gcc() {}

    /** The lines that a program prints. */
    public static List<String> run(Path folder, String program, String... options)
            throws IOException, InterruptedException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(":", -1))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "gcc"))),
                "gcc is not installed");
        Files.writeString(folder.resolve("main.c"), program);
        List<String> gcc = new ArrayList<>(
                List.of("gcc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "main.c", "-o", "main"));
        gcc.addAll(List.of(options));
        output(folder, gcc);
        return output(folder, List.of(folder.resolve("main").toString()))
                .lines()
                .toList();
    }

    private static String output(Path folder, List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(out).isZero();
        return out;
    }

    /** As the rows of an array's initialiser. */
    public static String rows(Stream<float[]> rows) {
        return rows.map(row -> IntStream.range(0, row.length)
                        .mapToObj(i -> Float.toHexString(row[i]) + "f")
                        .collect(Collectors.joining(", ", "{", "}")))
                .collect(Collectors.joining(",\n"));
    }
}
