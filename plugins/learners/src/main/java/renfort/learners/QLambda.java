package renfort.learners;

import renfort.api.Learner;
import renfort.api.Row;
import renfort.api.Transition;

/** Watkins's Q(λ): the error of Q-learning also reaches earlier pairs, back to the last action that was not greedy. */
public final class QLambda extends TableProvider {
    public QLambda() {
        super(
                "q-lambda",
                "Watkins's Q-learning with eligibility traces, replacing by default",
                Traces.LAMBDA,
                Traces.VARIANT);
    }

    @Override
    public Learner create(Request request) {
        double lambda = request.get(Traces.LAMBDA);
        var traces = new Traces(request.get(Traces.VARIANT));
        return new TableLearner(request) {
            @Override
            public void learn(Transition step) {
                Row row = q.row(step.state());
                if (row.value(step.action()) < row.max()) {
                    traces.clear();
                }
                traces.visit(row, step.action(), 1, alpha.next(step.state(), step.action()));
                traces.apply(bestTarget(step) - row.value(step.action()), step.gamma() * lambda);
            }

            @Override
            public void endEpisode(Transition last) {
                traces.clear();
            }
        };
    }
}
