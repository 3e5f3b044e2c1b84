package renfort.engine.loading;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;

/** What a plugin that is no jar is written in, by its file's name. */
enum Language {
    JAVA,
    C,
    PYTHON,
    EXECUTABLE;

    /** Text past this is not searched. */
    private static final int MOST_BYTES = 16 << 20;

    private static final Pattern IN_C =
            Pattern.compile("#[ \\t]*include[ \\t]*[\"<][^\\n]*renfort\\.h[\">](?s:.*)renfort_serve");
    private static final Pattern IN_PYTHON = Pattern.compile("(?m)^class\\s+\\w+\\s*\\([^)]*(Env|Wrapper)\\b");
    /** ELF, a script or Mach-O, then the variable that the protocol sets. */
    private static final Pattern IN_EXECUTABLE = Pattern.compile("\\A(?s)(\\x7fELF|#!|\\ufffd).*?RENFORT_PROTOCOL");

    static Language of(Path file) {
        String name = Folders.name(file);
        return name.endsWith(".java")
                ? JAVA
                : name.matches(".*\\.[ch]") ? C : name.endsWith(".py") ? PYTHON : EXECUTABLE;
    }

    /** Whether a file can be a plugin, if the user says that it is. */
    static boolean mayBePlugin(Path file) {
        return Files.isRegularFile(file)
                && (of(file) == EXECUTABLE
                        ? Files.isExecutable(file)
                        : !Folders.name(file).matches("(module|package)-info.java|.*\\.h"));
    }

    /** Loading a program runs it, so one that merely lies among plugins must show that it is one. */
    static boolean looksLikePlugin(Path file) {
        try {
            return mayBePlugin(file)
                    && switch (of(file)) {
                        case JAVA -> true;
                        case C -> IN_C.matcher(text(file)).find();
                        case PYTHON -> IN_PYTHON.matcher(text(file)).find();
                        case EXECUTABLE -> IN_EXECUTABLE.matcher(text(file)).find();
                    };
        } catch (IOException e) {
            return false;
        }
    }

    static String text(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return TextFiles.alike(in.readNBytes(MOST_BYTES));
        }
    }
}
