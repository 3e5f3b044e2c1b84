package renfort.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
            "Take all chance from rand(), which Renfort seeds before each reset, and call srand() nowhere but in main(), before renfort_serve()."
                    + " Have reset set every variable that step changes.";
    private static final String CURE_IN_PYTHON =
            "Begin reset() with super().reset(seed=seed), and take all chance from self.np_random, there and in step(), and none in __init__."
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

    private static boolean is(Path file, String extension) {
        return file.toString().endsWith(extension);
    }

    @Override
    public Predicate<Path> prepare(Path root, Path file, Path folder) throws IOException {
        Predicate<Path> used = is(file, ".c") ? CCompiler.compile(file, folder.resolve(COMPILED)) : source -> true;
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
        return used;
    }

    @Override
    public List<Provider> load(Path root, Path file, Path folder, BooleanSupplier unchanged) throws IOException {
        // What was compiled is a private copy, which no edit can reach.
        Program program = program(root, file, folder, is(file, ".c") ? () -> true : unchanged);
        var habits =
                new Setup.Habits(is(file, ".py") ? CURE_IN_PYTHON : CURE_IN_C, Files.exists(folder.resolve(CLOCK)));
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
