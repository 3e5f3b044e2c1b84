package renfort.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.program.ProgramFailure;
import renfort.api.program.ProgramLoader;

/** Loads the worlds of a user's C file, Python file or executable. */
public final class Programs implements ProgramLoader {
    private static final String LISTING = "listing.txt";
    private static final String COMPILED = "world";
    /** Is there if the program's text or symbols speak of the time. */
    private static final String CLOCK = "clock";

    private static final String CURE_IN_C =
            "Take all chance from rand(), in reset and step, and draw no level in main(). Call srand() in neither, or for a fixed level keep a rand() first, and give it to srand() afterwards."
                    + " Have reset set every variable that step changes.";
    private static final String CURE_IN_PYTHON =
            "Begin reset() with super().reset(seed=seed), and take all chance from self.np_random, or from a generator that reset() seeds."
                    + " Have reset() set every attribute that step() changes.";

    public Programs() {}

    @Override
    public String header() {
        return Tools.resource(CCompiler.HEADER);
    }

    @Override
    public String tools() {
        return String.join(
                "\n",
                CCompiler.command(),
                Python.interpreter(),
                System.getProperty("os.arch"),
                header(),
                Python.code().toString());
    }

    @Override
    public void hurry() {
        Watchdog.hurry();
    }

    private static boolean is(Path file, String extension) {
        return file.toString().endsWith(extension);
    }

    @Override
    public Seen prepare(Path root, List<Path> sources, Path folder) throws IOException {
        Path file = sources.get(0);
        Seen seen = Seen.NOTHING;
        if (is(file, ".c")) {
            Set<Path> read = CCompiler.compile(sources, folder.resolve(COMPILED));
            seen = new Seen(
                    read,
                    sources.stream().filter(source -> !read.contains(source)).collect(Collectors.toSet()));
        }
        String code = Files.readString(is(file, ".c") ? folder.resolve(COMPILED) : file, StandardCharsets.ISO_8859_1);
        // A game that does not know of Renfort would be waited for in vain.
        if (!is(file, ".py") && !code.startsWith("#!") && !code.contains("RENFORT_PROTOCOL")) {
            throw new InputException(
                    "this program never calls renfort_serve(); 'plugin new environment ID --c' writes one that does");
        } else if (Pattern.compile("\\btime\\b").matcher(code).find()) {
            Files.createFile(folder.resolve(CLOCK));
        }
        String listing;
        try {
            listing = program(root, file, folder, () -> true).list();
        } catch (ProgramFailure e) {
            throw new ProgramFailure("it failed before it had named its worlds: " + e.getMessage());
        }
        if (Listing.parse(listing).worlds().isEmpty()) {
            throw new InputException("it names no world");
        }
        Files.writeString(folder.resolve(LISTING), listing);
        return is(file, ".py") ? Python.watch(root, file) : seen;
    }

    @Override
    public List<Provider> load(Path root, Path file, Path folder, BooleanSupplier unchanged) throws IOException {
        // What was compiled is a private copy, which no edit can reach.
        Program program = program(root, file, folder, is(file, ".c") ? () -> true : unchanged);
        var habits = new Setup.Habits(
                is(file, ".py") ? CURE_IN_PYTHON : CURE_IN_C, Files.exists(folder.resolve(CLOCK)), Optional.of(folder));
        return Listing.parse(Files.readString(folder.resolve(LISTING))).worlds().stream()
                .<Provider>map(world -> new ProgramProvider(world, program, habits))
                .toList();
    }

    private static Program program(Path root, Path file, Path folder, BooleanSupplier unchanged) {
        return new Program(() -> {
            if (!unchanged.getAsBoolean()) {
                throw new InputException(file + " was changed while this command was using it; give the command again");
            }
            return is(file, ".py")
                    ? Python.host(List.of(root.toString(), file.toString()))
                    : new ProcessBuilder((is(file, ".c") ? folder.resolve(COMPILED) : file).toString())
                            .directory(root.toFile());
        });
    }
}
