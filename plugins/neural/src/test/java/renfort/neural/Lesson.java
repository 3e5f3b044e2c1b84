package renfort.neural;

import java.util.List;
import renfort.api.Rng;
import renfort.api.network.FakeRequest;
import renfort.api.network.Learnable;
import renfort.api.network.NetworkLearner;
import renfort.api.network.Weights;
import renfort.api.setting.Range;
import renfort.api.vector.Actions;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Box;
import renfort.api.vector.Observations;
import renfort.api.vector.Steps;

/** One learner, given the weights and the steps that {@code pytorch/updates.py} describes. */
final class Lesson {
    static final Box NUMBERS = Box.of(3, Range.UNIT);
    static final Box BOARD = Box.board(2, 3, 4);
    static final Actions NAMED = Actions.named("a", "b", "c");
    static final Actions REAL = Actions.real(Range.UNIT, Range.UNIT);

    /** Those that it learns: a target network's are left out. */
    final List<Weights> weights;

    private final FakeRequest request;
    private final NetworkLearner learner;

    Lesson(BatchLearnerProvider provider, FakeRequest request) {
        this.request = request;
        learner = (NetworkLearner) provider.create(request);
        weights = learner.parts().stream()
                .filter(Learnable.class::isInstance)
                .limit(provider instanceof Dqn ? 1 : 3)
                .flatMap(part -> ((Learnable) part).weights().stream())
                .toList();
        for (int index = 0; index < size(); index++) {
            set(index, (float) (0.6 * wave(index)));
        }
    }

    static double wave(double index) {
        return StrictMath.sin(0.7 * index * index + 0.3);
    }

    int size() {
        return weights.stream().mapToInt(own -> own.rows() * own.columns()).sum();
    }

    private interface Access {
        float at(Weights weights, int row, int column);
    }

    private float access(int index, Access access) {
        int rest = index;
        for (Weights own : weights) {
            if (rest < own.rows() * own.columns()) {
                return access.at(own, rest / own.columns(), rest % own.columns());
            }
            rest -= own.rows() * own.columns();
        }
        throw new IndexOutOfBoundsException(index);
    }

    float get(int index) {
        return access(index, Weights::get);
    }

    float gradient(int index) {
        return access(index, Weights::gradient);
    }

    void set(int index, float value) {
        access(index, (own, row, column) -> {
            own.set(row, column, value);
            return value;
        });
    }

    /** Lane 0 meets an ending at time 1, and lane 1 a time limit at time 2. A single copy plays lane 1. */
    void teach(int length) {
        Steps steps = request.steps();
        for (int time = 0; time < length; time++) {
            for (int copy = 0; copy < steps.lanes(); copy++) {
                int lane = steps.lanes() == 1 ? 1 : copy;
                steps.last()[copy] = time == lane + 1;
                observe(10 * lane + time, steps.before(), copy);
                observe(10 * lane + time + (steps.last()[copy] ? 51 : 1), steps.after(), copy);
                steps.reward()[copy] = (float) (2 * wave(4000 + 10 * lane + time));
                steps.discount()[copy] = steps.last()[copy] && lane == 0 ? 0 : 0.9f;
            }
            learner.explore(steps.before(), steps.action(), new Rng(0));
            for (int copy = 0; copy < steps.lanes(); copy++) {
                int number = 10 * (steps.lanes() == 1 ? 1 : copy) + time;
                steps.action().index()[copy] = (number + 1) % 3;
                if (request.actions().equals(REAL)) {
                    steps.action().numbers()[copy] =
                            new float[] {(float) wave(2000 + number), (float) wave(3000 + number)};
                }
            }
            learner.learn(steps);
        }
    }

    private void observe(int number, Observations into, int copy) {
        float[] numbers = into.numbers()[copy];
        for (int i = 0; i < numbers.length; i++) {
            double value = wave(1000 + numbers.length * number + i);
            numbers[i] = request.observations().isBoard() ? (value > 0 ? 1 : 0) : (float) value;
        }
        for (int action = 0; action < into.legal()[copy].length; action++) {
            into.legal()[copy][action] = number % 2 == 0 || action != number % 3;
        }
    }
}
