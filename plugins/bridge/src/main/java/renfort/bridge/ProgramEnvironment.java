package renfort.bridge;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Environment;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.players.Players;
import renfort.api.program.ProgramWorld;
import renfort.api.scene.Scene;
import renfort.api.vector.Action;
import renfort.api.vector.Senses;

/**
 * A program's world of numbered states. Learners ask what is legal in any state, and a program tells only of the present one. So
 * its model answers, or if it has none, the legal actions become a part of the state.
 */
final class ProgramEnvironment extends BridgedWorld
        implements Environment, LegalActions, Drawable, Senses, Players.OfStates {
    private final @Nullable ProgramModel model;
    // How many of the state's last bits are legal actions.
    private final int flags;
    private final Index played = new Index();

    ProgramEnvironment(Copy copy, @Nullable ProgramModel shared) {
        super(copy);
        model = shared == null && description.model() ? new ProgramModel(copy.link(), description) : shared;
        flags = flags(description).size();
    }

    private static List<String> flags(Description description) {
        return description.legal() && !description.model() ? description.names() : List.of();
    }

    static Space space(Description description) {
        var own = new Space(description.factors());
        List<String> flags = flags(description);
        if (Math.scalb((double) own.size(), flags.size()) > Integer.MAX_VALUE) {
            throw new InputException(
                    "without a model, which of its " + flags.size()
                            + " actions are legal is a part of its state, and that makes more than 2,147,483,647 states; give numbers instead of factors, for a network");
        }
        return new Space(Stream.concat(
                        own.factors().stream(),
                        flags.stream().map(action -> Factor.labelled("may-" + action, "no", "yes")))
                .toList());
    }

    @Override
    public ProgramWorld another(int cores) {
        return new ProgramEnvironment(copy.copies.add(cores), model);
    }

    @Override
    public Space space() {
        return space(description);
    }

    @Override
    public List<String> actions() {
        return description.names();
    }

    @Override
    public int reset(Rng random) {
        copy.reset(random);
        return state();
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        played.index = action;
        copy.play(played);
        copy.outcome.tell(feedback);
        return state();
    }

    private int state() {
        int state = copy.outcome.state();
        for (int action = 0; action < flags; action++) {
            state = 2 * state + (copy.outcome.isLegal(action) ? 1 : 0);
        }
        if (model != null && !copy.outcome.isOver()) {
            model.check(copy.outcome);
        }
        return state;
    }

    @Override
    public boolean isLegal(int state, int action) {
        return model != null ? model.isLegal(state, action) : ((state >> (flags - 1 - action)) & 1) == 1;
    }

    @Override
    public int mover(int state) {
        return model == null ? copy.outcome.mover() : model.mover(state);
    }

    @Override
    public void observe(int state, float[] into) {
        copy.outcome.observe(into);
    }

    @Override
    public Scene draw(int state, double progress) {
        return copy.draw();
    }

    @Override
    public <A extends Ability> Optional<A> ability(Class<A> type) {
        if (type == Model.class) {
            return Optional.ofNullable(model).map(type::cast);
        }
        boolean lacks = lacks(type)
                || (type == LegalActions.class && !description.legal())
                || (type == Drawable.class && !description.picture())
                || (type == Senses.class && description.observations().isEmpty());
        return lacks ? Optional.empty() : Environment.super.ability(type);
    }

    /** Unlike {@link Action#named}, it lets a step allocate nothing. */
    private static final class Index implements Action {
        int index;

        @Override
        public int index() {
            return index;
        }

        @Override
        public double number(int at) {
            throw new UnsupportedOperationException("its actions are named");
        }
    }
}
