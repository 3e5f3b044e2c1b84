package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.InitialValues;
import renfort.api.kit.QTable;

/** Two tables, of which a coin names one to learn and the other to estimate. The agent acts on their mean. */
abstract class TwinLearner implements Learner {
    private final QTable[] tables;
    private final Rate[] alphas;
    private final Row mean;
    private final double[] sums;
    final Rng random;
    private int learning;

    TwinLearner(LearnerProvider.Request request) {
        tables = new QTable[] {InitialValues.table(request), InitialValues.table(request)};
        alphas = new Rate[] {request.rate(TableLearner.ALPHA), request.rate(TableLearner.ALPHA)};
        mean = new Row(request.problem());
        sums = new double[mean.size()];
        random = request.random();
    }

    final void tossCoin() {
        learning = random.nextInt(2);
    }

    /** E(s, a). */
    final double estimate(int state, int action) {
        return tables[1 - learning].get(state, action);
    }

    /** E(s, argmax L(s, ·)). */
    final double estimateBest(int state) {
        return estimate(state, tables[learning].row(state).bestAction(random));
    }

    /** Moves L(s, a) toward a target, with its step size scaled. */
    final void update(int state, int action, double target, double scale) {
        tables[learning].moveToward(state, action, target, scale * alphas[learning].next(state, action));
    }

    @Override
    public final Row row(int state) {
        Row one = tables[0].row(state);
        Row other = tables[1].row(state);
        for (int action = 0; action < sums.length; action++) {
            sums[action] = one.value(action) / 2 + other.value(action) / 2;
        }
        return mean.load(state, sums);
    }

    final QTable firstTable() {
        return tables[0];
    }

    @Override
    public Optional<String> shortfall() {
        return Shortfalls.ofCloseActions(this, Shortfalls.learnedStates(tables[0]));
    }

    @Override
    public final void save(DataOutput out) throws IOException {
        tables[0].save(out);
        tables[1].save(out);
    }

    @Override
    public final void restore(DataInput in) throws IOException {
        tables[0].restore(in);
        tables[1].restore(in);
    }
}
