package renfort.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.program.ProgramFailure;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;
import renfort.api.scene.SpriteSheet;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;

/** One copy of a program's world, and what came of its latest reset or step. */
final class Copy implements AutoCloseable, Consumer<Reply> {
    private static final int CUT = -1;
    private static final int LONGEST_SIDE = 4096;
    /** Smaller pictures are enlarged, so that a pixel for each cell can be seen. */
    private static final int COMFORTABLE = 400;

    final Copies copies;
    final Description description;

    private final Link link;
    private final int number;
    private final double[] measures;
    private final float[] observed;
    private final boolean[] legal;
    private @Nullable Ending ending;
    private boolean cut;
    private double reward;
    private int state;
    private boolean announced;
    private @Nullable RuntimeException failure;
    private boolean closed;

    Copy(Copies copies, Link link) {
        this.copies = copies;
        this.link = link;
        number = link.join();
        description = copies.setup.description;
        measures = new double[description.measures().size()];
        observed = new float[description.observations().map(Box::size).orElse(0)];
        legal = new boolean[description.legal() ? description.actions().size() : 0];
    }

    Link link() {
        return link;
    }

    void reset(Rng random) {
        link.request(Request.RESET).integer(number).integer(random.nextInt(Integer.MAX_VALUE));
        link.ask(this);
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

    void step(Action action, Feedback feedback) {
        play(action);
        feedback.reward(reward);
        for (int at = 0; at < measures.length; at++) {
            feedback.measure(at, measures[at]);
        }
        if (ending != null) {
            feedback.end(ending);
        } else if (cut) {
            feedback.cut();
        }
    }

    /** Reads an outcome. */
    @Override
    public void accept(Reply reply) {
        int how = reply.integer();
        cut = how == CUT;
        ending = cut ? null : description.ending(how);
        reward = reply.number();
        for (int at = 0; at < measures.length; at++) {
            measures[at] = reply.number();
        }
        state = description.state(reply, ending != null);
        reply.floats(observed);
        for (int action = 0; action < legal.length; action++) {
            legal[action] = reply.flag();
        }
    }

    void fail(RuntimeException cause) {
        failure = cause;
    }

    boolean isOver() {
        return cut || ending != null;
    }

    /** Of the program's own factors. */
    int state() {
        return state;
    }

    void observe(float[] into) {
        System.arraycopy(observed, 0, into, 0, observed.length);
    }

    boolean isLegal(int action) {
        return legal.length == 0 || legal[action];
    }

    int outcomeHash() {
        return Objects.hash(isOver(), reward, state, Arrays.hashCode(observed), Arrays.hashCode(legal));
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
