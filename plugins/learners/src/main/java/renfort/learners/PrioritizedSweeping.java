package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import renfort.api.Learner;
import renfort.api.Transition;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/**
 * Prioritized sweeping (Moore and Atkeson, 1993): after each step of Q-learning, full backups through a learned model,
 * spreading backwards from where values have moved most.
 */
public final class PrioritizedSweeping extends TableProvider {
    private static final Parameter<Integer> PLANNING =
            Parameter.integer("planning", 5, 0, 100_000, "the most backups after each real step");
    private static final Parameter<Double> THRESHOLD =
            Parameter.number("threshold", 1e-5, Range.NOT_NEGATIVE, "the least error that is worth a backup");

    public PrioritizedSweeping() {
        super("prioritized-sweeping", "Plans on a learned model, where it matters most first", PLANNING, THRESHOLD);
    }

    @Override
    public Learner create(Request request) {
        int planning = request.get(PLANNING);
        return new TableLearner(request) {
            private final PriorityBackups backups = new PriorityBackups(request.problem(), q, request.get(THRESHOLD));

            @Override
            public void learn(Transition step) {
                double before = q.max(step.state());
                update(step.state(), step.action(), bestTarget(step));
                backups.examine(backups.model.record(step), step.gamma());
                backups.moved(step.state(), q.max(step.state()) - before, step.gamma());
                backups.sweep(planning, step.gamma());
            }

            @Override
            public void save(DataOutput out) throws IOException {
                backups.save(out);
            }

            @Override
            public void restore(DataInput in) throws IOException {
                backups.restore(in);
            }
        };
    }
}
