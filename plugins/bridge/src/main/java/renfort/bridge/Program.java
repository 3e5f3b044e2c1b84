package renfort.bridge;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/** How to start a program's processes. Those that are slow to start, and may be used again, wait here between two worlds. */
final class Program {
    /** Importing a large library from a cluster's disks can take a minute. */
    private static final int SLOWER_TO_START = 4;

    private final Supplier<ProcessBuilder> command;
    private final Deque<Child> resting = new ConcurrentLinkedDeque<>();
    private volatile boolean reusable;

    Program(Supplier<ProcessBuilder> command) {
        this.command = command;
    }

    /** The text of its {@link Listing}, from a process that is started for that alone. */
    String list() {
        Child child = start();
        try {
            return child.receive().accepted().text();
        } finally {
            child.end();
        }
    }

    private Child start() {
        return new Child(command.get(), Child.usualPatience().multipliedBy(SLOWER_TO_START));
    }

    /** A process in which a world is open, and its description. */
    record Opened(Child child, Description description) {}

    /** @param opening the text of the request */
    Opened open(String opening) {
        Child child;
        do {
            child = resting.pollLast();
        } while (child != null && !child.wake());
        boolean fresh = child == null;
        child = child == null ? start() : child;
        try {
            if (fresh) {
                reusable = Listing.parse(child.receive().accepted().text()).reusable();
            }
            child.allow(Child.usualPatience().multipliedBy(SLOWER_TO_START));
            child.request.begin(Request.OPEN).text(opening);
            return new Opened(child, Description.parse(child.exchange().text()));
        } catch (RuntimeException e) {
            child.end();
            throw e;
        }
    }

    /** Closes the world of a process that is in good order, and says whether it has seen its seeds overridden. */
    boolean close(Child child) {
        boolean reseeds;
        try {
            child.request.begin(Request.CLOSE);
            reseeds = child.exchange().text().equals("reseeds");
        } catch (RuntimeException e) {
            child.end();
            throw e;
        }
        if (reusable) {
            child.rest();
            resting.add(child);
        } else {
            child.end();
        }
        return reseeds;
    }

    /** So that the next world is opened in a new process. */
    void dismissResting() {
        for (Child child = resting.poll(); child != null; child = resting.poll()) {
            child.dismissIfResting();
        }
    }
}
