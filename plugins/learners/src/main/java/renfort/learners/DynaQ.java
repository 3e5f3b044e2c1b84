package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import renfort.api.Learner;
import renfort.api.Transition;
import renfort.api.setting.Parameter;

/** Dyna-Q (Sutton, 1990): after each real step, Q-learning on steps drawn from a model of those seen. */
public final class DynaQ extends TableProvider {
    private static final Parameter<Integer> PLANNING =
            Parameter.integer("planning", 5, 0, 100_000, "the imagined steps after each real one");

    public DynaQ() {
        super("dyna-q", "Q-learning that also replays steps from a learned model", PLANNING);
    }

    @Override
    public Learner create(Request request) {
        int planning = request.get(PLANNING);
        var model = new LearnedModel(request.problem());
        return new TableLearner(request) {
            @Override
            public void learn(Transition step) {
                update(step.state(), step.action(), bestTarget(step));
                model.record(step);
                for (int i = 0; i < planning; i++) {
                    LearnedModel.Pair pair =
                            model.pairs().get(random.nextInt(model.pairs().size()));
                    update(pair.state, pair.action, pair.draw(random).target(q, step.gamma()));
                }
            }

            @Override
            public void save(DataOutput out) throws IOException {
                q.save(out);
                model.save(out);
            }

            @Override
            public void restore(DataInput in) throws IOException {
                q.restore(in);
                model.restore(in);
            }
        };
    }
}
