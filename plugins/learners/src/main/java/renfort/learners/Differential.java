package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import renfort.api.LearnerProvider;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;

/**
 * A table of differential values, beside an estimate R̄ of the reward a step. The error is δ = r − R̄ + (what follows) − Q(s, a). Q moves by αδ, and R̄ by ηαδ.
 * A step waits for the next, since after an ending it leads to the next episode's first state.
 */
abstract class Differential extends TableLearner {
    private static final Parameter<Double> ETA =
            Parameter.number("eta", 0.1, Range.NOT_NEGATIVE, "the average reward's step size, as a multiple of alpha");
    private static final Parameter<Schedule> RATE =
            Parameter.schedule("alpha", "harmonic(1, power=0.6, per=visit)", Range.UNIT, "the step size");

    /** Makes such a learner. */
    abstract static class Maker extends Described implements LearnerProvider {
        Maker(String id, String summary) {
            super(id, summary, ETA, RATE, INITIAL);
        }

        @Override
        public Map<String, String> suggestions() {
            return Map.of("criterion", "average");
        }

        @Override
        public boolean maximisesReturn() {
            return false;
        }
    }

    private final double eta;
    private final PendingStep last = new PendingStep();
    private double average;

    Differential(LearnerProvider.Request request) {
        super(request);
        eta = request.get(ETA);
    }

    /** What follows a step, given the next one's state and action. */
    abstract double future(int state, int action);

    @Override
    public final void learn(Transition step) {
        if (last.waiting) {
            learnPending(future(step.state(), step.action()));
        }
        last.hold(step);
    }

    /** After a cut, the next episode may begin anywhere, so the next action is drawn and not played. */
    @Override
    public final void endEpisode(Transition step) {
        if (!step.ended()) {
            learnPending(future(step.next(), policy.draw(step.next(), random)));
            last.waiting = false;
        }
    }

    private void learnPending(double future) {
        Row row = q.row(last.state);
        double move = alpha.next(last.state, last.action) * (last.reward - average + future - row.value(last.action));
        row.set(last.action, row.value(last.action) + move);
        average += eta * move;
    }

    @Override
    public final void save(DataOutput out) throws IOException {
        q.save(out);
        out.writeDouble(average);
        out.writeBoolean(last.waiting);
        out.writeInt(last.state);
        out.writeInt(last.action);
        out.writeDouble(last.reward);
    }

    @Override
    public final void restore(DataInput in) throws IOException {
        q.restore(in);
        average = in.readDouble();
        last.waiting = in.readBoolean();
        last.state = in.readInt();
        last.action = in.readInt();
        last.reward = in.readDouble();
    }
}
