package renfort.learners;

import java.util.List;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Policy;
import renfort.api.Rng;
import renfort.api.Transition;
import renfort.api.setting.Parameter;

/** SARSA (Rummery and Niranjan, 1994): the target is r + γ Q(s′, a′), where a′ is the next action played. */
public final class Sarsa implements LearnerProvider {
    @Override
    public String id() {
        return "sarsa";
    }

    @Override
    public String summary() {
        return "Learns the values of the policy that it plays, exploration included";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return TableLearner.PARAMETERS;
    }

    @Override
    public Learner create(Request request) {
        return new Rule(request);
    }

    private static final class Rule extends TableLearner {
        private final Policy policy;
        private final Rng random;

        // A step waits here until the next action is known.
        private boolean waiting;
        private int state;
        private int action;
        private double reward;
        private double gamma;

        Rule(Request request) {
            super(request);
            policy = request.policy();
            random = request.random();
        }

        @Override
        public void learn(Transition step) {
            if (waiting) {
                update(state, action, reward + gamma * q.get(step.state(), step.action()));
            }
            waiting = true;
            state = step.state();
            action = step.action();
            reward = step.reward();
            gamma = step.gamma();
        }

        @Override
        public void endEpisode(Transition last) {
            double future = last.ended() ? 0 : q.get(last.next(), policy.draw(last.next(), random));
            update(state, action, reward + gamma * future);
            waiting = false;
        }
    }
}
