package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import renfort.api.kit.PlainText;

/** What a child prints, on either stream. It goes on to standard error as plain text, and the last of it is remembered. */
final class Printed {
    private static final int MOST_REMEMBERED = 12;
    private static final int LONGEST_LINE = 1000;

    /** What Python adds of the host's own frames and libraries when it tells where it crashed. */
    private static final Pattern NOT_THE_WORLDS =
            Pattern.compile("  File \"<(renfort|string|frozen .*)>\", line \\d+ in |Extension modules: ");

    private static final String VARIABLE = "RENFORT_PRINTS";
    private static final boolean SHOWS_ALL = "all".equalsIgnoreCase(System.getenv(VARIABLE));
    private static final int BURST = 20;
    private static final int LINES_A_SECOND = 1;

    // For all children together.
    private static double allowance = BURST;
    private static long lastShown = System.nanoTime();
    private static boolean explained;

    private final Deque<String> last = new ArrayDeque<>();
    private final Thread relay;

    Printed(InputStream printed) {
        relay = new Thread(() -> relay(printed), "printed");
        relay.setDaemon(true);
        relay.start();
    }

    private void relay(InputStream printed) {
        var line = new StringBuilder();
        try (var in = new BufferedReader(new InputStreamReader(printed, UTF_8))) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next != '\n' && next != '\r') {
                    line.append((char) next);
                }
                if (next == '\n' || next == '\r' || line.length() == LONGEST_LINE) {
                    pass(line);
                }
            }
        } catch (IOException e) {
            // The child is gone, and its failure is reported where it is awaited.
        }
        pass(line);
    }

    private void pass(StringBuilder line) {
        if (line.isEmpty() || NOT_THE_WORLDS.matcher(line).lookingAt()) {
            line.setLength(0);
        } else {
            // Colours are common, and would read badly as question marks.
            String plain = PlainText.of(line.toString().replaceAll("\\e\\[[0-9;]*m", ""));
            line.setLength(0);
            show(plain);
            remember(plain);
        }
    }

    /** A game that prints at every step would bury the results, so past a burst only a line a second is shown. */
    private static synchronized void show(String line) {
        long now = System.nanoTime();
        allowance = Math.min(BURST, allowance + LINES_A_SECOND * (double) (now - lastShown) / 1e9);
        lastShown = now;
        if (allowance >= 1 || SHOWS_ALL) {
            allowance = Math.max(0, allowance - 1);
            System.err.println(line);
        } else if (!explained) {
            explained = true;
            System.err.println(
                    "(The world prints a lot, so most of its lines are left out. " + VARIABLE + "=all shows them.)");
        }
    }

    private synchronized void remember(String line) {
        last.add(line);
        if (last.size() > MOST_REMEMBERED) {
            last.remove();
        }
    }

    /** Waits a moment for a child that has ended to be heard out. */
    void drain() throws InterruptedException {
        relay.join(1000);
    }

    /** To go after a sentence; empty if it printed nothing. */
    synchronized String lastWords() {
        return last.isEmpty()
                ? ""
                : ". Its last words:" + PlainText.LINE_BREAK + String.join(PlainText.LINE_BREAK, last);
    }
}
