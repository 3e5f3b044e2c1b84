package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.QTable;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/**
 * R-max (Brafman and Tennenholtz, 2002): a pair is worth the most that it could be until it has been tried often enough,
 * and then what planning on a learned model says. Unlike the original, it plans again whenever a pair's count doubles.
 */
public final class RMax extends Described implements LearnerProvider {
    private static final Parameter<Integer> KNOWN =
            Parameter.integer("known", 10, 1, 1_000_000, "the tries after which a pair counts as known");
    private static final Parameter<Double> OPTIMISM = Parameter.number(
            "optimism", 100, Range.ANY, "an unknown pair's value; at least the best reward over 1 - gamma");
    private static final int MOST_BACKUPS_A_STEP = 200;
    private static final double SETTLED = 1e-6;

    public RMax() {
        super("r-max", "Explores by optimism, and plans on a learned model", KNOWN, OPTIMISM);
    }

    @Override
    public Learner create(Request request) {
        int known = request.get(KNOWN);
        double optimism = request.get(OPTIMISM);
        var q = new QTable(request.problem(), (state, action) -> optimism);
        var sweeper = new Sweeper(request.problem(), q, known, SETTLED);
        return new Learner() {
            @Override
            public Row row(int state) {
                return q.row(state);
            }

            @Override
            public void learn(Transition step) {
                LearnedModel.Pair pair = sweeper.model.record(step);
                if (pair.count % known == 0 && Long.bitCount(pair.count / known) == 1) {
                    sweeper.examine(pair, step.gamma());
                }
                sweeper.sweep(MOST_BACKUPS_A_STEP, step.gamma());
            }

            @Override
            public void save(DataOutput out) throws IOException {
                sweeper.save(out);
            }

            @Override
            public void restore(DataInput in) throws IOException {
                sweeper.restore(in);
            }
        };
    }
}
