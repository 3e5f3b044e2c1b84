package renfort.engine.training;

import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import renfort.engine.monitor.Monitor;

/** Does a task for each seed on several threads, while the caller's thread reports progress. */
public final class SeedThreads {
    private SeedThreads() {}

    /** How many seeds train at once. */
    public static int count(OptionalLong wanted, int seeds) {
        return (int) Math.min(wanted.orElse(Runtime.getRuntime().availableProcessors()), seeds);
    }

    /** Returns when every thread has. A failure stops the other seeds, and that of the lowest seed is thrown. */
    public static void run(OptionalLong wanted, int seeds, WorkDone work, Monitor monitor, IntConsumer task) {

        var next = new AtomicInteger();
        var failures = new ConcurrentSkipListMap<Integer, Throwable>();
        var running = new CountDownLatch(count(wanted, seeds));
        Runnable worker = () -> {
            int index = 0;
            try {
                while (!monitor.interruption().requested() && (index = next.getAndIncrement()) < seeds) {
                    task.accept(index);
                }
            } catch (CancellationException e) {
                // The interruption that caused it has already been requested.
            } catch (RuntimeException | Error e) {
                failures.put(index, e);
                monitor.interruption().request();
            } finally {
                running.countDown();
            }
        };
        for (long count = running.getCount(); count > 0; count--) {
            var thread = new Thread(worker, "renfort-seeds");
            thread.setDaemon(true);
            thread.start();
        }
        while (!await(running, monitor)) {
            try {
                monitor.progress(work.shares() / seeds, work.steps());
            } catch (RuntimeException e) {
                // A display that fails must not cost the training.
                failures.putIfAbsent(seeds, e);
                monitor.interruption().request();
            }
        }
        for (Throwable failure : failures.values()) {
            if (failure instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) failure;
        }
    }

    private static boolean await(CountDownLatch running, Monitor monitor) {
        try {
            return running.await(100, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            monitor.interruption().request();
            return false;
        }
    }
}
