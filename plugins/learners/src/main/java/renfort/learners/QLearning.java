package renfort.learners;

import java.util.List;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Transition;
import renfort.api.setting.Parameter;

/** Q-learning (Watkins, 1989): the target is r + γ max Q(s′, ·). */
public final class QLearning implements LearnerProvider {
    @Override
    public String id() {
        return "q-learning";
    }

    @Override
    public String summary() {
        return "Learns the best policy's values at every step, whatever it plays";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return TableLearner.PARAMETERS;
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
