package renfort.bridge;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.program.ProgramFailure;
import renfort.api.setting.Numbers;

/** A running program, which answers each request with a reply. One thread uses it at a time. */
final class Child {
    /** The variable that says how many seconds a reply may take. */
    static final String PATIENCE = "RENFORT_PATIENCE";

    /** The protocol moves to descriptors 3 and 4 before the program starts, so that nothing that it prints can get into it. */
    private static final String START = "trap '' INT HUP; exec 3<&0 4>&1 1>&2 </dev/null; " + Watchdog.DETACHED;

    private static final Duration LONGEST_IDLE = Duration.ofSeconds(5);
    private static final Duration LAST_BREATH = Duration.ofSeconds(1);
    private static final Duration HURRIED = Duration.ofSeconds(2);
    private static final int SIGNALLED = 128;
    private static final Map<Integer, String> SIGNALS = Map.of(
            4, "an illegal instruction",
            6, "an abort, as a failed assert() makes",
            8, "an arithmetic error, such as a whole number divided by 0",
            9, "a kill, as the system gives when memory runs out",
            11, "a segmentation fault");

    final Request request = new Request();

    private final Reply reply = new Reply();
    private final Lookout lookout = new Lookout();
    private final Process process;
    private final Printed printed;
    // Null unless a thread is waiting on it.
    private volatile @Nullable Thread waiter;
    private volatile Duration patience;
    private final AtomicLong ticks = new AtomicLong();
    private final AtomicBoolean idle = new AtomicBoolean();
    private volatile boolean hung;
    private volatile boolean hurried;

    Child(ProcessBuilder program, Duration patience) {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", START, "sh"));
        command.addAll(program.command());
        // A game that is trained opens no window, and makes no sound.
        program.environment()
                .putAll(Map.of(
                        "RENFORT_PROTOCOL",
                        Listing.VERSION,
                        "SDL_VIDEODRIVER",
                        "dummy",
                        "SDL_AUDIODRIVER",
                        "dummy",
                        "SDL_RENDER_DRIVER",
                        "software"));
        try {
            process = program.command(command).start();
        } catch (IOException e) {
            throw new ProgramFailure("it cannot be started: " + e.getMessage());
        }
        this.patience = patience;
        printed = new Printed(process.getErrorStream());
        Watchdog.adopt(this);
        // Its own children could hold its pipes open.
        var unused = process.onExit().thenRun(() -> Watchdog.kill(this));
    }

    static Duration usualPatience() {
        try {
            return Duration.ofSeconds(Numbers.parseWhole(System.getenv().getOrDefault(PATIENCE, "30"), 1, 1_000_000));
        } catch (InputException e) {
            throw e.at(PATIENCE);
        }
    }

    long pid() {
        return process.pid();
    }

    void allow(Duration time) {
        patience = hurried ? HURRIED : time;
    }

    void hurry() {
        hurried = true;
        patience = HURRIED;
    }

    /** Sends the request that was built, and does not wait for the reply. */
    void send() {
        await();
        try {
            request.writeTo(process.getOutputStream());
        } catch (IOException e) {
            throw death();
        } finally {
            waiter = null;
        }
    }

    Reply receive() {
        await();
        try {
            lookout.watch(process.getInputStream());
            reply.readFrom(process.getInputStream());
            return reply;
        } catch (IOException e) {
            throw death();
        } finally {
            waiter = null;
        }
    }

    /** The reply to the request that was built, past its status. */
    Reply exchange() {
        send();
        return receive().accepted();
    }

    private void await() {
        ticks.lazySet(0);
        waiter = Thread.currentThread();
    }

    /** Called by the watchdog's thread. A Python that gets USR1 prints where it is, and any program then ends. */
    void tick() {
        Thread waiting = waiter;
        Duration waited = Watchdog.TICK.multipliedBy(ticks.incrementAndGet());
        if (waiting == null) {
            if (waited.compareTo(LONGEST_IDLE) > 0) {
                dismissIfResting();
            }
        } else if (hung) {
            if (waited.compareTo(LAST_BREATH) > 0) {
                Watchdog.kill(this);
            }
        } else if (waited.compareTo(patience) > 0 || waiting.isInterrupted()) {
            hung = true;
            ticks.set(0);
            Watchdog.signal("USR1", this);
        }
    }

    private ProgramFailure death() {
        waiter = null;
        boolean ended = end();
        String how;
        if (hung) {
            how = "it gave no answer for " + patience.toSeconds() + (patience.toSeconds() == 1 ? " second" : " seconds")
                    + ", and was stopped. Look for an endless loop, or a wait for a key"
                    + (hurried ? "" : "; if it is merely slow, set " + PATIENCE + " to more seconds");
        } else if (!ended) {
            how = "it closed the descriptors that Renfort speaks to it on, 3 and 4";
        } else if (process.exitValue() > SIGNALLED && process.exitValue() < SIGNALLED + 32) {
            int signal = process.exitValue() - SIGNALLED;
            how = "it crashed with " + SIGNALS.getOrDefault(signal, "signal " + signal);
        } else {
            how = "it exited with the status " + process.exitValue();
        }
        return new ProgramFailure(how + printed.lastWords());
    }

    /** Ends it and all that it started, and says whether it went by itself. */
    boolean end() {
        // Some may have left its group.
        List<ProcessHandle> descendants = process.descendants().toList();
        try {
            try {
                process.getOutputStream().close();
            } catch (IOException e) {
                // It has stopped listening already.
            }
            boolean ended = process.waitFor(LAST_BREATH.toMillis(), TimeUnit.MILLISECONDS);
            Watchdog.kill(this);
            descendants.forEach(ProcessHandle::destroyForcibly);
            printed.drain();
            return ended;
        } catch (InterruptedException e) {
            Watchdog.kill(this);
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Leaves it to be ended in a few seconds, unless it is woken first. */
    void rest() {
        ticks.set(0);
        idle.set(true);
    }

    /** It ends by itself if it can, so that the files that it writes are whole. */
    void dismissIfResting() {
        if (wake()) {
            end();
        }
    }

    /** Whether it was still there to be used. */
    boolean wake() {
        hurried = false;
        return idle.compareAndSet(true, false) && process.isAlive();
    }
}
