package renfort.shell.console;

import java.util.Locale;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;

/** Follows one command: a bar with the time left, and its notes. */
public final class ProgressBar implements Monitor {
    private static final int CELLS = 20;

    private final Console console;
    private final Interruption interruption;
    private long began = System.nanoTime();
    private double shown;

    public ProgressBar(Console console, Interruption interruption) {
        this.console = console;
        this.interruption = interruption;
    }

    @Override
    public Interruption interruption() {
        return interruption;
    }

    @Override
    public void progress(double share, long steps) {
        // A command with several stages starts each from nothing.
        began = share < shown ? System.nanoTime() : began;
        shown = share;
        double seconds = (double) (System.nanoTime() - began) / 1e9;
        int done = (int) (CELLS * Math.max(0, Math.min(1, share)));
        String bar = console.isUnicode()
                ? "█".repeat(done) + "░".repeat(CELLS - done)
                : "#".repeat(done) + "-".repeat(CELLS - done);
        String outlook;
        if (interruption.requested()) {
            outlook = "stopping";
        } else if (share > 0.9999) {
            outlook = "scoring";
        } else if (share > 0 && seconds > 0.5) {
            outlook = NumberText.duration(Math.ceil(seconds * (1 - share) / share)) + " left  (Ctrl-C stops)";
        } else {
            outlook = "";
        }
        String taken = steps == 0 ? "" : NumberText.compact((double) steps) + " steps  ";
        console.status(String.format(Locale.ROOT, "%s %3d%%  %s%s", bar, (int) (100 * share), taken, outlook));
    }

    @Override
    public void note(String message) {
        console.note(message);
    }
}
