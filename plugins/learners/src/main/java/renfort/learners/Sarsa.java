package renfort.learners;

import renfort.api.Learner;
import renfort.api.Transition;

/** SARSA (Rummery and Niranjan, 1994): the target is r + γ Q(s′, a′), where a′ is the next action played. */
public final class Sarsa extends TableProvider implements OnPolicy {
    public Sarsa() {
        super("sarsa", "Learns the values of the policy that it plays, each step once the next action is known");
    }

    @Override
    public Learner create(Request request) {
        var last = new PendingStep();
        return new OnPolicyTable(request) {
            @Override
            public void learn(Transition step) {
                if (last.waiting) {
                    update(last.state, last.action, last.reward + last.gamma * q.get(step.state(), step.action()));
                }
                last.hold(step);
            }

            @Override
            public void endEpisode(Transition step) {
                update(last.state, last.action, last.reward + last.gamma * drawnFuture(step));
                last.waiting = false;
            }
        };
    }
}
