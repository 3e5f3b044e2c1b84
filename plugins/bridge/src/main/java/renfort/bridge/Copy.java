package renfort.bridge;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import renfort.api.Rng;
import renfort.api.program.ProgramFailure;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;
import renfort.api.scene.SpriteSheet;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;

/** One copy of a program's world. */
final class Copy implements AutoCloseable {

    private static final int LONGEST_SIDE = 4096;
    /** Smaller pictures are enlarged, so that a pixel for each cell can be seen. */
    private static final int COMFORTABLE = 400;

    final Copies copies;
    final Description description;
    final Outcome outcome;

    private final Link link;
    private final int number;
    private boolean announced;
    private @Nullable RuntimeException failure;
    private boolean closed;

    Copy(Copies copies, Link link) {
        this.copies = copies;
        this.link = link;
        number = link.join();
        description = copies.setup.description;
        outcome = new Outcome(description);
    }

    Link link() {
        return link;
    }

    void reset(Rng random) {
        link.request(Request.RESET).integer(number).integer(random.nextInt(Integer.MAX_VALUE));
        link.ask(outcome::read);
    }

    void announce(Action action) {
        if (!link.hasSteps()) {
            copies.await(link);
        }
        Request request = link.step(this).integer(number);
        if (description.actions() instanceof Actions.Real real) {
            for (int at = 0; at < real.size(); at++) {
                request.number(action.number(at));
            }
        } else {
            request.integer(action.index());
        }
        announced = true;
    }

    void play(Action action) {
        if (!announced) {
            announce(action);
        }
        announced = false;
        copies.play();
        if (failure != null) {
            throw failure;
        }
    }

    void fail(RuntimeException cause) {
        failure = cause;
    }

    Scene draw() {
        List<Scene> drawn = new ArrayList<>();
        link.request(Request.DRAW).integer(number);
        link.ask(reply -> drawn.add(picture(reply)));
        return drawn.get(0);
    }

    private static Scene picture(Reply reply) {
        int width = reply.integer();
        int height = reply.integer();
        if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) {
            throw new ProgramFailure("its picture is " + width + " by " + height
                    + " pixels, and each side must be from 1 to " + LONGEST_SIDE);
        }
        double scale = Math.max(1, COMFORTABLE / Math.max(width, height));
        var sheet = SpriteSheet.of(width, height, reply.pixels(width * height));
        return Picture.of(
                scale * width,
                scale * height,
                List.of(new Mark.Sprite(sheet, 0, scale * width / 2, scale * height / 2, scale, 0)));
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            link.leave();
        }
    }
}
