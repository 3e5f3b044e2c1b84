package renfort.shell.installation;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;

/** The folder of the self-contained runtime that is running. */
public record RuntimeImage(Path home) {
    private static final List<String> NATIVE_CODE = List.of(
            "bin/java", "lib/libjli.so", "lib/libjava.so", "lib/libzip.so", "lib/libnio.so", "lib/server/libjvm.so");

    /** Empty under the shaded jar. */
    public static Optional<RuntimeImage> current() {
        Path home = Path.of(System.getProperty("java.home"));
        return Optional.of(new RuntimeImage(home)).filter(image -> Files.exists(home.resolve("bin/renfort")));
    }

    /** The runtime, or a refusal in the name of the command that needs it. */
    public static RuntimeImage require(String command) {
        return current()
                .orElseThrow(() -> new InputException(
                        command + " takes files that only the runtime has; run bin/renfort instead of the jar"));
    }

    /** The words that start this program again, on any machine that shares its files. */
    public static List<String> launcher() {
        Path jar = Path.of(System.getProperty("java.class.path", "")).toAbsolutePath();
        return current()
                .map(image -> List.of(image.home + "/bin/renfort"))
                .orElse(List.of(System.getProperty("java.home") + "/bin/java", "-jar", jar.toString()));
    }

    public Path plugins() {
        return home.resolve("plugins");
    }

    public Path examples() {
        return home.resolve("examples");
    }

    /** The API's jar, sources and Javadoc. */
    public Path api() {
        return home.resolve("api");
    }

    /** What a machine needs to run this, read from the names that its native code asks for. */
    public String platform() throws IOException {
        String system = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        int glibc = 0;
        Set<String> libraries = new TreeSet<>();
        for (String file : NATIVE_CODE) {
            if (Files.exists(home.resolve(file))) {
                String code = Files.readString(home.resolve(file), StandardCharsets.ISO_8859_1);
                Matcher version = Pattern.compile("GLIBC_2\\.(\\d+)").matcher(code);
                while (version.find()) {
                    glibc = Math.max(glibc, Integer.parseInt(version.group(1)));
                }
                Stream.of("libstdc++.so.6", "libz.so.1").filter(code::contains).forEach(libraries::add);
            }
        }
        return system
                + (glibc == 0 ? "" : ", with glibc 2." + glibc + " or later")
                + libraries.stream().map(library -> ", " + library).collect(Collectors.joining());
    }
}
