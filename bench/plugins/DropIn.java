package bench;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.QTable;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;

/** Q-learning and ε-greedy as a user would write them, to be loaded as a drop-in plugin. */
public final class DropIn extends Described implements LearnerProvider, ExplorerProvider {
    private static final Parameter<Schedule> RATE = Parameter.schedule("rate", "0.1", Range.UNIT, "alpha, or epsilon");

    public DropIn() {
        super("drop-in", "Q-learning, or epsilon-greedy", RATE);
    }

    @Override
    public Learner create(LearnerProvider.Request request) {
        return new Updates(new QTable(request.problem()), request.rate(RATE));
    }

    @Override
    public Explorer create(ExplorerProvider.Request request) {
        return new Choices(request.rate(RATE));
    }

    private record Updates(QTable q, Rate alpha) implements Learner {
        @Override
        public Row row(int state) {
            return q.row(state);
        }

        @Override
        public void learn(Transition step) {
            double future = step.ended() ? 0 : q.max(step.next());
            q.moveToward(
                    step.state(),
                    step.action(),
                    step.reward() + step.gamma() * future,
                    alpha.next(step.state(), step.action()));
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

    private record Choices(Rate epsilon) implements Explorer {
        @Override
        public int choose(Row row, Rng random) {
            return random.chance(epsilon.next(row.state())) ? row.anyAction(random) : row.bestAction(random);
        }

        @Override
        public void probabilities(Row row, double[] chances) {
            double explore = epsilon.peek(row.state());
            Arrays.setAll(
                    chances,
                    action -> row.isLegal(action)
                            ? explore / row.legalCount() + (1 - explore) * row.bestChance(action)
                            : 0);
        }
    }
}
