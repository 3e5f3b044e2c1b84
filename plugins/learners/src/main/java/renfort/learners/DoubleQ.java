package renfort.learners;

import renfort.api.Learner;
import renfort.api.Transition;

/** Double Q-learning (van Hasselt, 2010): with a coin at each step, L moves toward r + γ E(s′, argmax L(s′, ·)). */
public final class DoubleQ extends TableProvider {
    public DoubleQ() {
        super("double-q", "Q-learning with two tables, so that noise does not inflate the max; shows their mean");
    }

    @Override
    public Learner create(Request request) {
        return new TwinLearner(request) {
            @Override
            public void learn(Transition step) {
                tossCoin();
                double future = step.ended() ? 0 : estimateBest(step.next());
                update(step.state(), step.action(), step.reward() + step.gamma() * future, 1);
            }
        };
    }
}
