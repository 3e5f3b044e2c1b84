package renfort.shell.console;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import renfort.api.RendererProvider;

/**
 * The whole terminal, with keys read as they are pressed, until it is closed and put back as it was. On Ctrl-C, JLine
 * may close it first from a shutdown hook of its own, and each use then throws {@link IllegalStateException}.
 */
public final class LentTerminal implements AutoCloseable {
    // The other screen, with no cursor and no wrapping of long lines; and the reverse.
    private static final String ENTER = "\033[?1049h\033[?25l\033[?7l";
    private static final String LEAVE = "\033[0m\033[?7h\033[?25h\033[?1049l";
    private static final int ESCAPE = 27;
    private static final int SEQUENCE_MILLIS = 30;
    private static final Map<Integer, String> ARROWS =
            Map.of((int) 'A', "up", (int) 'B', "down", (int) 'C', "right", (int) 'D', "left");

    private final Console console;
    private final @Nullable Terminal terminal;
    private final boolean owned;
    private final @Nullable Attributes before;
    private final boolean whole;
    private int rows;

    /** Takes the prompt's terminal, or opens one. Without a person at a terminal, there are no keys. */
    LentTerminal(Console console, @Nullable Terminal prompts, boolean whole) throws IOException {
        this.console = console;
        this.whole = whole;
        owned = prompts == null && console.isInteractive();
        // Signals stay Java's, so that Ctrl-C ends a command line through its shutdown hook.
        terminal = owned ? Terminals.builder().nativeSignals(false).build() : prompts;
        before = terminal == null ? null : terminal.enterRawMode();
        if (terminal != null) {
            Attributes raw = terminal.getAttributes();
            raw.setLocalFlag(Attributes.LocalFlag.ISIG, true);
            raw.setControlChar(Attributes.ControlChar.VINTR, 3);
            terminal.setAttributes(raw);
        }
        write(ENTER);
    }

    public RendererProvider.Screen screen() {
        RendererProvider.Screen plain = console.screen();
        try {
            rows = terminal == null ? 0 : terminal.getSize().getRows();
        } catch (IllegalStateException e) {
            Log.get().debug("The terminal is closed, and keeps its last size", e);
        }
        return new RendererProvider.Screen(
                plain.out(), plain.columns(), !whole ? 0 : rows > 0 ? rows : 24, plain.colour(), plain.unicode());
    }

    public boolean hasKeys() {
        return terminal != null;
    }

    /** The next key, named as {@link Renderer#key()} names them, without waiting. */
    public Optional<String> key() {
        if (console.isCutOff()) {
            // Nobody is watching any more.
            return Optional.of("q");
        }
        try {
            int read = terminal == null ? -2 : terminal.reader().read(1);
            if (read == ESCAPE) {
                boolean alone = requireNonNull(terminal).reader().read(SEQUENCE_MILLIS) < 0;
                return Optional.of(
                        alone ? "q" : ARROWS.getOrDefault(terminal.reader().read(SEQUENCE_MILLIS), ""));
            }
            return read < -1 ? Optional.empty() : Optional.of(read == -1 || read == 4 ? "q" : Character.toString(read));
        } catch (IOException | IllegalStateException e) {
            return Optional.of("q");
        }
    }

    @Override
    public void close() {
        write(LEAVE);
        if (terminal != null) {
            try {
                terminal.setAttributes(before);
                if (owned) {
                    terminal.close();
                }
            } catch (IOException | IllegalStateException e) {
                Log.get().warn("The terminal did not close", e);
            }
        }
    }

    private void write(String controls) {
        if (whole) {
            console.out().print(controls);
            console.out().flush();
        }
    }
}
