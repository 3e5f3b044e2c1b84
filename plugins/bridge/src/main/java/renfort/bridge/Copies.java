package renfort.bridge;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import renfort.api.InputException;

/** Copies of one world whose steps go together. All requests are sent before any reply is read, so that processes work at once. */
final class Copies {
    private static final int MOST_PROCESSES = 256;

    private static final int MOST_SPREAD = 8;
    private static final int DEALT_AT_ONCE = 4;

    final Setup setup;

    private final Duration patience;
    private final List<Link> links = new ArrayList<>();
    private final List<Link> awaited = new ArrayList<>();
    private int added;

    Copies(Setup setup, Duration patience) {
        this.setup = setup;
        this.patience = patience;
    }

    /** A slow world's copies are dealt out to a process for each core, a few at a time. That changes no result. */
    Copy add(int cores) {
        int spread = setup.description.slow() ? Math.min(cores, MOST_SPREAD) : 1;
        int place = Math.max(0, added++ - 1) / DEALT_AT_ONCE % spread;
        while (place < links.size() && links.get(place).isFull()) {
            place++;
        }
        // One of them is for evaluation.
        if (place > MOST_PROCESSES) {
            throw new InputException("copies: this program takes a process for each copy, and the most is "
                    + MOST_PROCESSES + ". Use fewer, or in C give its .memory, so that one process can play them all");
        } else if (place >= links.size()) {
            place = links.size();
            links.add(new Link(setup, patience, links.isEmpty()));
        }
        return new Copy(this, links.get(place));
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
