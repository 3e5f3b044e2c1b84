package renfort.learners;

import renfort.api.Learner;
import renfort.api.Row;
import renfort.api.Transition;

/** Expected SARSA (van Seijen and others, 2009): the target is r + γ Σ π(a | s′) Q(s′, a). */
public final class ExpectedSarsa extends TableProvider implements OnPolicy {
    public ExpectedSarsa() {
        super("expected-sarsa", "SARSA with the next action averaged out");
    }

    @Override
    public Learner create(Request request) {
        double[] chances = new double[request.problem().actionCount()];
        return new OnPolicyTable(request) {
            @Override
            public void learn(Transition step) {
                double future = step.ended() ? 0 : expected(step.next());
                update(step.state(), step.action(), step.reward() + step.gamma() * future);
            }

            private double expected(int state) {
                policy.probabilities(state, chances);
                Row row = q.row(state);
                double sum = 0;
                for (int action = 0; action < chances.length; action++) {
                    sum += chances[action] == 0 ? 0 : chances[action] * row.value(action);
                }
                return sum;
            }
        };
    }
}
