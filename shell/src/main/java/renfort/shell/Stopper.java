package renfort.shell;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.loading.ProgramPlugin;
import renfort.engine.monitor.Interruption;
import renfort.shell.console.Console;
import renfort.shell.session.ExitStatus;

/** Stops the running command on Ctrl-C or when the process ends, and gives it time to save its work. */
final class Stopper {
    private static final int SECONDS_TO_STOP = 3;
    private static final int SECONDS_TO_SAVE = 12;

    private final Console console;
    private final ReentrantLock busy = new ReentrantLock();
    private volatile Interruption interruption = new Interruption();
    private volatile boolean warnedOfForce;

    Stopper(Console console) {
        this.console = console;
    }

    Interruption interruption() {
        return interruption;
    }

    /** Forgets an earlier Ctrl-C, before a new line from the prompt. */
    void reset() {
        interruption = new Interruption();
        warnedOfForce = false;
    }

    /** Runs a command that the end of the process waits for. */
    int whileBusy(IntSupplier command) {
        busy.lock();
        try {
            return command.getAsInt();
        } finally {
            busy.unlock();
        }
    }

    /** A plugin caught in a loop never returns, and only ending the process gets out of that. */
    void onCtrlC() {
        if (interruption.overdue()) {
            if (warnedOfForce) {
                Runtime.getRuntime().halt(ExitStatus.INTERRUPTED);
            }
            warnedOfForce = true;
            console.note(stillBusy() + " Ctrl-C once more quits Renfort, without waiting for the save.");
        }
        interruption.request();
        ProgramPlugin.hurry();
    }

    void onShutdown() {
        interruption.request();
        Optional<String> quitter = pluginLine(stack -> Stream.of(stack)
                .anyMatch(frame -> frame.getClassName().equals("java.lang.Runtime")
                        && frame.getMethodName().equals("exit")));
        if (quitter.isPresent()) {
            console.error(
                    "a plugin called System.exit (" + quitter.get() + "); have it end the episode, or throw, instead");
            Runtime.getRuntime().halt(ExitStatus.FAILED);
        }
        if (busy.isLocked()) {
            ProgramPlugin.hurry();
        }
        try {
            boolean done = busy.tryLock(SECONDS_TO_STOP, TimeUnit.SECONDS);
            if (!done) {
                console.note(stillBusy());
            }
            if (done || busy.tryLock(SECONDS_TO_SAVE, TimeUnit.SECONDS)) {
                console.out().flush();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static String stillBusy() {
        return pluginLine(stack -> true)
                .map(line -> "A plugin has not returned (" + line + "); is it in an endless loop?")
                .orElse("Still saving.");
    }

    private static Optional<String> pluginLine(Predicate<StackTraceElement[]> wanted) {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread ->
                        thread.getKey().getName().matches("main|renfort-.*") && wanted.test(thread.getValue()))
                .flatMap(thread -> PluginFailure.pluginLine(thread.getValue()).stream())
                .findFirst();
    }
}
