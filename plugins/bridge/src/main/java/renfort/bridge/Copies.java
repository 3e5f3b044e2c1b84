package renfort.bridge;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import renfort.api.InputException;

/** Copies of one world whose steps go together. All requests are sent before any reply is read, so that processes work at once. */
final class Copies {
    private static final int MOST_PROCESSES = 256;

    final Setup setup;

    private final Duration patience;
    private final List<Link> links = new ArrayList<>();
    private final List<Link> awaited = new ArrayList<>();

    Copies(Setup setup, Duration patience) {
        this.setup = setup;
        this.patience = patience;
    }

    Copy add() {
        if (links.isEmpty() || links.get(links.size() - 1).isFull()) {
            // One of them is for evaluation.
            if (links.size() > MOST_PROCESSES) {
                throw new InputException(
                        "copies: this program takes a process for each copy, and the most is " + MOST_PROCESSES
                                + ". Use fewer, or in C give its .memory, so that one process can play them all");
            }
            links.add(new Link(setup, patience));
        }
        return new Copy(this, links.get(links.size() - 1));
    }

    void await(Link link) {
        awaited.add(link);
    }

    /** Plays all that was announced. Each copy then holds its outcome, or its failure. */
    void play() {
        for (int at = 0; at < awaited.size(); at++) {
            awaited.get(at).sendSteps();
        }
        for (int at = 0; at < awaited.size(); at++) {
            awaited.get(at).receiveSteps();
        }
        awaited.clear();
    }
}
