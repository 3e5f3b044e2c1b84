package renfort.bridge;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.program.ProgramFailure;

/** One process, and the copies that it plays. It is started when the first needs it, and let go with the last. */
final class Link {
    private final Setup setup;
    // For a step, and for anything else.
    private final Duration patience;
    private final Duration usual = Child.usualPatience();
    private final boolean draws;
    // Those whose steps are in the request, in order.
    private final List<Copy> stepping = new ArrayList<>();
    private @Nullable Child child;
    private @Nullable RuntimeException failure;
    private int numbered;
    private int open;

    /** @param draws whether its first copy may be asked for pictures */
    Link(Setup setup, Duration patience, boolean draws) {
        this.draws = draws;
        this.setup = setup;
        this.patience = patience;
    }

    boolean isFull() {
        return numbered == setup.description.copies();
    }

    /** Takes a copy on, and returns its number. */
    int join() {
        open++;
        return numbered++;
    }

    void leave() {
        if (--open == 0 && child != null) {
            Child last = child;
            child = null;
            if (failure == null) {
                if (setup.program.close(last)) {
                    setup.reseeds = true;
                }
            } else {
                last.end();
            }
        }
    }

    private Child child() {
        if (failure != null) {
            throw failure;
        } else if (child == null) {
            Program.Opened opened = setup.program.open(setup.opening + (draws ? "draws\n" : ""));
            child = opened.child();

            if (!opened.description().equals(setup.description)) {
                failure = new ProgramFailure(
                        "it describes its world otherwise each time that it is started; its actions and spaces must not depend on chance");
                throw failure;
            }
        }
        return child;
    }

    /** Begins a request, which {@link #ask} sends. */
    Request request(char kind) {
        return child().request.begin(kind);
    }

    /** Has the whole of the reply read. After a failure, the process is not spoken to again. */
    void ask(Consumer<Reply> reader) {
        try {
            child().allow(usual);
            Reply reply = child().exchange();
            reader.accept(reply);
            reply.finish();
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    boolean hasSteps() {
        return !stepping.isEmpty();
    }

    /** The request in which a copy's step goes. */
    Request step(Copy copy) {
        Request request = hasSteps() ? child().request : request(Request.STEP);
        stepping.add(copy);
        return request;
    }

    void sendSteps() {
        try {
            child().allow(patience);
            child().send();
        } catch (ProgramFailure e) {
            failure = e;
        }
    }

    /** A failure goes to the copy that met it, so that it is told with the right episode and step. */
    void receiveSteps() {
        int done = 0;
        try {
            Reply reply = receive();
            for (; done < stepping.size(); done++) {
                stepping.get(done).outcome.read(reply.accepted());
            }
            done = 0;
            reply.finish();
        } catch (ProgramFailure | InputException e) {
            failure = e;
            stepping.subList(done, stepping.size()).forEach(copy -> copy.fail(e));
        }
        stepping.clear();
    }

    private Reply receive() {
        try {
            return child().receive();
        } catch (ProgramFailure e) {
            throw stepping.size() == 1
                    ? e
                    : new ProgramFailure("in one of the " + stepping.size() + " copies that its process was stepping, "
                            + e.getMessage());
        }
    }
}
