package renfort.shell.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.terminal.Terminal;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jspecify.annotations.Nullable;
import renfort.api.RendererProvider;
import renfort.api.kit.PlainText;
import renfort.engine.files.TextFiles;

/** Results go to standard output, and messages and progress to standard error. No text here can steer the terminal. */
public final class Console {
    private static final int USUAL_WIDTH = 100;

    private final Output output = new Output();
    private final PrintWriter out = writer(output);
    private final PrintWriter err = writer(new FileOutputStream(FileDescriptor.err));
    private final @Nullable TerminalProvider terminals;
    private final boolean dumb = System.getenv().getOrDefault("TERM", "dumb").equals("dumb");
    private final boolean colourWanted =
            System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    private final boolean utf8 = "UTF-8".equals(System.getProperty("native.encoding"));
    private final boolean outIsScreen;
    private final boolean errIsScreen;
    private boolean statusShown;
    private @Nullable Terminal prompts;

    private Console(@Nullable TerminalProvider terminals) {
        this.terminals = terminals;
        outIsScreen = !dumb && isTerminal(SystemStream.Output);
        errIsScreen = !dumb && isTerminal(SystemStream.Error);
    }

    public static Console system() {
        return new Console(Terminals.provider().orElse(null));
    }

    /** Whether a person is typing. */
    public boolean isInteractive() {
        return terminals == null ? Terminals.isKeyboard() : terminals.isSystemStream(SystemStream.Input);
    }

    /** Standard output as it is, for JSON and CSV. */
    public PrintWriter out() {
        return out;
    }

    /** Sends what was printed, and throws if it could not be. A reader that has left, as {@code head} does, is no fault. */
    public void flush() {
        out.flush();
        IOException failure = output.failure;
        if (failure != null && !isBrokenPipe(failure)) {
            throw new UncheckedIOException("cannot write to standard output: " + failure.getMessage(), failure);
        }
    }

    /** Whether what is printed no longer gets anywhere. */
    public boolean isCutOff() {
        return output.failure != null;
    }

    /** Java gives no error number, only the system's words in the user's language, so this breaks a pipe to learn them. */
    private static boolean isBrokenPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException broken) {
            return Objects.equals(broken.getMessage(), failure.getMessage());
        }
    }

    public RendererProvider.Screen screen() {
        return new RendererProvider.Screen(
                out, width(SystemStream.Output), 0, outIsScreen && colourWanted, isUnicode());
    }

    /** Whether standard output can be redrawn in place. */
    public boolean isScreen() {
        return outIsScreen;
    }

    /** Names the prompt's terminal, which is the one to lend from now on. */
    public void attach(Terminal terminal) {
        prompts = terminal;
    }

    /** Lends the terminal to a moving display. */
    public LentTerminal lend() {
        try {
            clearStatus();
            return new LentTerminal(this, prompts, outIsScreen);
        } catch (IOException e) {
            throw TextFiles.failure("cannot use the terminal", e);
        }
    }

    public boolean isUnicode() {
        return utf8 && !dumb;
    }

    public void line(String text) {
        PlainText.wrapped(text, room()).forEach(out::println);
    }

    /** A line after an empty one. */
    public void paragraph(String text) {
        line("");
        line(text);
    }

    public void heading(String text) {
        PlainText.wrapped(text, room()).forEach(line -> out.println(styled(outIsScreen, "1", line)));
    }

    /** A line for each item, under a margin. */
    public void list(List<String> items) {
        table(items.stream().map(List::of).toList());
    }

    public <T> void table(List<T> items, Function<T, List<String>> row) {
        table(items.stream().map(row).toList());
    }

    public <T> void table(List<String> header, List<T> items, Function<T, List<String>> row) {
        table(Stream.concat(Stream.of(header), items.stream().map(row)).toList());
    }

    public void table(List<List<String>> rows) {
        new TableText(rows, room()).lines().forEach(out::println);
    }

    public void note(String text) {
        message("", text);
    }

    public void warn(String text) {
        message("33", "Warning: " + text);
    }

    public void error(String text) {
        message("31", "Error: " + text);
    }

    public void trace(Throwable failure) {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        trace.toString().lines().forEach(line -> err.println(PlainText.of(line)));
        err.flush();
    }

    /** Shows a line that the next one replaces, if standard error is a screen. */
    public synchronized void status(String text) {
        if (errIsScreen) {
            out.flush();
            err.print("\r" + text.substring(0, Math.min(text.length(), width(SystemStream.Error) - 1)) + "\033[K");
            err.flush();
            statusShown = true;
        }
    }

    public synchronized void clearStatus() {
        if (statusShown) {
            err.print("\r\033[K");
            err.flush();
            statusShown = false;
        }
    }

    private synchronized void message(String colour, String text) {
        clearStatus();
        out.flush();
        for (String line : PlainText.wrapped(text, errIsScreen ? width(SystemStream.Error) : Integer.MAX_VALUE)) {
            err.println(styled(errIsScreen && !colour.isEmpty(), colour, line));
        }
        err.flush();
    }

    private String styled(boolean isScreen, String code, String text) {
        return isScreen && colourWanted ? "\033[" + code + "m" + text + "\033[0m" : text;
    }

    private boolean isTerminal(SystemStream stream) {
        return terminals != null && terminals.isSystemStream(stream);
    }

    /** A pipe or a file has no width to wrap at. */
    private int room() {
        return outIsScreen ? width(SystemStream.Output) : Integer.MAX_VALUE;
    }

    private int width(SystemStream stream) {
        int width = isTerminal(stream) ? requireNonNull(terminals).systemStreamWidth(stream) : 0;
        return width > 0 ? width : USUAL_WIDTH;
    }

    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
    }

    /** Standard output, remembering the failure that a {@link PrintWriter} would swallow. */
    private static final class Output extends FileOutputStream {
        @Nullable
        IOException failure;

        Output() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                if (failure == null) {
                    super.write(bytes, offset, length);
                }
            } catch (IOException e) {
                failure = e;
            }
        }
    }
}
