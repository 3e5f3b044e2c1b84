package renfort.jlink.engine;

import java.util.List;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.LegalActions;
import renfort.api.Rng;
import renfort.api.Space;

/** A world given by a lambda, named {@code toy}. It starts in state 0, and its actions are a0, a1 and so on. */
class Toy implements EnvironmentProvider, Environment, LegalActions {
    static final Ending DONE = Ending.success("done");

    interface Rule {
        int step(int state, int action, Feedback feedback);
    }

    private final int states;
    private final int actions;
    private final Rule rule;

    Toy(int states, int actions, Rule rule) {
        this.states = states;
        this.actions = actions;
        this.rule = rule;
    }

    /** One action, and a step for each reward. The last step ends the episode. */
    static Toy line(double... rewards) {
        return new Toy(rewards.length + 1, 1, (state, action, feedback) -> {
            feedback.reward(rewards[state]);
            if (state == rewards.length - 1) {
                feedback.end(DONE);
            }
            return state + 1;
        });
    }

    @Override
    public String id() {
        return "toy";
    }

    @Override
    public String summary() {
        return "A world for tests";
    }

    @Override
    public Environment create(Request request) {
        return this;
    }

    @Override
    public Space space() {
        return Space.of(Factor.numbered("s", states));
    }

    @Override
    public List<String> actions() {
        return IntStream.range(0, actions).mapToObj(action -> "a" + action).toList();
    }

    @Override
    public int reset(Rng random) {
        return 0;
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        return rule.step(state, action, feedback);
    }

    @Override
    public boolean isLegal(int state, int action) {
        return true;
    }
}
