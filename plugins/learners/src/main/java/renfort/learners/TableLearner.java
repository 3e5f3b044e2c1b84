package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Rate;
import renfort.api.Row;
import renfort.api.kit.InitialValues;
import renfort.api.kit.QTable;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;

/** What learners that keep one table of action values have in common: its parameters, reading and saving. */
abstract class TableLearner implements Learner {
    static final Parameter<Schedule> ALPHA =
            Parameter.schedule("alpha", "harmonic(1, power=0.5, per=visit)", Range.UNIT, "the step size");
    static final List<Parameter<?>> PARAMETERS = List.of(ALPHA, InitialValues.PARAMETER);

    final QTable q;
    final Rate alpha;

    TableLearner(LearnerProvider.Request request) {
        q = new QTable(request.problem(), request.get(InitialValues.PARAMETER).draw(request.random()));
        alpha = request.rate(ALPHA);
    }

    final void update(int state, int action, double target) {
        q.moveToward(state, action, target, alpha.next(state, action));
    }

    @Override
    public final Row row(int state) {
        return q.row(state);
    }

    @Override
    public final void save(DataOutput out) throws IOException {
        q.save(out);
    }

    @Override
    public final void restore(DataInput in) throws IOException {
        q.restore(in);
    }
}
