package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that no child outlives Renfort, and that none hangs it. Java runs nothing after {@code kill -9}, so the killing is
 * left to a small shell that knows the living children, and strikes when its pipe from Renfort closes.
 */
final class Watchdog {
    static final Duration TICK = Duration.ofMillis(100);

    /** In a session of its own, a process is spared the terminal's Ctrl-C, and leads a group that holds all its own children. */
    static final String DETACHED = "command -v setsid >/dev/null && exec setsid \"$@\"; exec \"$@\"";

    /** Each line is a signal, who gets it, and who is alive after that. */
    private static final String SCRIPT = """
            trap '' INT TERM HUP
            while read -r signal child living; do
                kill -s "$signal" "$child"
                if [ "$signal" = KILL ]; then kill -s KILL -- "-$child"; fi
                last=$living
            done
            for child in $last; do kill -s KILL -- "$child" "-$child"; done
            """;

    private static final Set<Child> LIVING = ConcurrentHashMap.newKeySet();
    private static @Nullable Process shell;
    private static boolean ticking;

    private Watchdog() {}

    static synchronized void adopt(Child child) {
        LIVING.add(child);
        signal("CONT", child);
        if (!ticking) {
            ticking = true;
            var thread = new Thread(Watchdog::tickForEver, "watchdog");
            thread.setDaemon(true);
            thread.start();
            try {
                Runtime.getRuntime()
                        .addShutdownHook(
                                new Thread(() -> LIVING.parallelStream().forEach(Child::dismissIfResting)));
            } catch (IllegalStateException e) {
                // Renfort is ending already, and the shell will see to them.
            }
        }
    }

    static void hurry() {
        LIVING.forEach(Child::hurry);
    }

    /** Kills a child and its own children, once. */
    static synchronized void kill(Child child) {
        if (LIVING.remove(child)) {
            signal("KILL", child);
        }
    }

    static synchronized void signal(String name, Child child) {
        String living = LIVING.stream().map(each -> " " + each.pid()).collect(Collectors.joining());
        try {
            if (shell == null || !shell.isAlive()) {
                shell = new ProcessBuilder("/bin/sh", "-c", DETACHED, "sh", "/bin/sh", "-c", SCRIPT, "renfort-watchdog")
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
            }
            shell.getOutputStream().write((name + " " + child.pid() + living + "\n").getBytes(UTF_8));
            shell.getOutputStream().flush();
        } catch (IOException e) {
            LIVING.remove(child);
            ProcessHandle.of(child.pid()).ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    /** Children count ticks and not the clock's time, so that a suspended process or a sleeping laptop blames nobody. */
    private static void tickForEver() {
        while (true) {
            LockSupport.parkNanos(TICK.toNanos());
            LIVING.forEach(Child::tick);
        }
    }
}
