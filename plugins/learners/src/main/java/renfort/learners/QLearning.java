package renfort.learners;

import renfort.api.Learner;
import renfort.api.Transition;

/** Q-learning (Watkins, 1989): the target is r + γ max Q(s′, ·). */
public final class QLearning extends TableProvider {
    public QLearning() {
        super("q-learning", "Learns the best policy's values at every step, whatever it plays");
    }

    @Override
    public Learner create(Request request) {
        return new TableLearner(request) {
            @Override
            public void learn(Transition step) {
                double future = step.ended() ? 0 : q.max(step.next());
                update(step.state(), step.action(), step.reward() + step.gamma() * future);
            }
        };
    }
}
