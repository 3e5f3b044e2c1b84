package renfort.learners;

import renfort.api.Learner;
import renfort.api.Row;
import renfort.api.Transition;

/** SARSA(λ) (Sutton and Barto, 12.7): each error δ = r + γ Q(s′, a′) − Q(s, a) also reaches earlier pairs. */
public final class SarsaLambda extends TableProvider implements OnPolicy {
    public SarsaLambda() {
        super("sarsa-lambda", "SARSA with eligibility traces, replacing by default", Traces.LAMBDA, Traces.VARIANT);
    }

    @Override
    public Learner create(Request request) {
        double lambda = request.get(Traces.LAMBDA);
        var traces = new Traces(request.get(Traces.VARIANT));
        var last = new PendingStep();
        return new OnPolicyTable(request) {
            @Override
            public void learn(Transition step) {
                if (last.waiting) {
                    learnPending(q.get(step.state(), step.action()));
                }
                last.hold(step);
            }

            @Override
            public void endEpisode(Transition step) {
                learnPending(drawnFuture(step));
                last.waiting = false;
                traces.clear();
            }

            private void learnPending(double future) {
                Row row = q.row(last.state);
                traces.visit(row, last.action, 1, alpha.next(last.state, last.action));
                traces.apply(last.reward + last.gamma * future - row.value(last.action), last.gamma * lambda);
            }
        };
    }
}
