package renfort.shell.console;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jline.nativ.JLineNativeLoader;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.TerminalProvider;
import org.jline.utils.InfoCmp;

/** Sets JLine up for whatever terminal and folders this machine has. */
public final class Terminals {
    private static final String PROVIDER = "jni";

    // JLine would log to standard error, over the prompt. Only a logger that is held keeps its handlers.
    private static final Logger JLINE = Logger.getLogger("org.jline");

    private Terminals() {}

    /** Empty if JLine's native library can be loaded from nowhere. */
    static Optional<TerminalProvider> provider() {
        JLINE.setUseParentHandlers(false);
        JLINE.addHandler(new ToLog());
        // JLine unpacks its library in the temporary folder, which may be missing, full, or closed to programs.
        return load().or(() -> UserFolders.cache().flatMap(Terminals::loadFrom));
    }

    private static Optional<TerminalProvider> loadFrom(Path folder) {
        folder.toFile().mkdirs();
        System.setProperty("jline.tmpdir", folder.toString());
        return load();
    }

    private static Optional<TerminalProvider> load() {
        try {
            // The provider's own classes would remember a failure, and allow no second try.
            JLineNativeLoader.initialize();
            return Optional.of(TerminalProvider.load(PROVIDER));
        } catch (IOException | RuntimeException | LinkageError e) {
            Log.get().warn("No terminal support from this folder", e);
            return Optional.empty();
        }
    }

    /** Whether standard input is a terminal, asked without the native library. */
    static boolean isKeyboard() {
        try {
            Process test = new ProcessBuilder("test", "-t", "0").inheritIO().start();
            return test.onExit().join().exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Probing for grapheme clusters would delay the first prompt and swallow keys typed ahead. */
    public static TerminalBuilder builder() {
        // A terminal too new for this machine's terminfo, such as kitty or foot, understands what xterm does.
        InfoCmp.setDefaultInfoCmp(
                System.getenv().getOrDefault("TERM", "dumb"), InfoCmp.getDefaultInfoCmp("xterm-256color"));
        return TerminalBuilder.builder()
                .provider(PROVIDER)
                .graphemeCluster(false)
                .dumb(true);
    }

    private static final class ToLog extends Handler {
        @Override
        public void publish(LogRecord entry) {
            Log.get().warn(entry.getMessage(), entry.getThrown());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
