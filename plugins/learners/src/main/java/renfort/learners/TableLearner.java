package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Policy;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.InitialValues;
import renfort.api.kit.QTable;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;

/** What learners that keep one table of action values have in common: its parameters, reading and saving. */
abstract class TableLearner implements Learner {
    static final Parameter<Schedule> ALPHA =
            Parameter.schedule("alpha", "harmonic(1, power=0.5, per=visit)", Range.UNIT, "the step size");
    static final Parameter<InitialValues> INITIAL = InitialValues.PARAMETER;

    final QTable q;
    final Rate alpha;
    final Policy policy;
    final Rng random;

    TableLearner(LearnerProvider.Request request) {
        q = InitialValues.table(request);
        alpha = request.rate(ALPHA);
        policy = request.policy();
        random = request.random();
    }

    final void update(int state, int action, double target) {
        q.moveToward(state, action, target, alpha.next(state, action));
    }

    /** The same, with the step size scaled. */
    final void update(int state, int action, double target, double scale) {
        q.moveToward(state, action, target, scale * alpha.next(state, action));
    }

    /** r + γ max Q(s′, ·). */
    final double bestTarget(Transition step) {
        return step.reward() + step.gamma() * (step.ended() ? 0 : q.max(step.next()));
    }

    /** What follows an episode's last step: nothing, or after a cut the value of an action drawn but not played. */
    final double drawnFuture(Transition last) {
        return last.ended() ? 0 : q.get(last.next(), policy.draw(last.next(), random));
    }

    @Override
    public final Row row(int state) {
        return q.row(state);
    }

    @Override
    public Optional<String> shortfall() {
        return Shortfalls.ofCloseActions(q, Shortfalls.learnedStates(q));
    }

    @Override
    public void save(DataOutput out) throws IOException {
        q.save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        q.restore(in);
    }
}
