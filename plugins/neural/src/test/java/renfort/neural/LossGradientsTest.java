package renfort.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import renfort.api.network.FakeRequest;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.vector.Actions;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Box;

/**
 * Targets and old chances are constants of a loss. So each learner makes two updates with a step size of 0, and its weights
 * are moved between them, when those constants are fixed. The second update gives the loss and its gradient.
 */
class LossGradientsTest {
    private static final float STEP = 1f / 2048;

    record Case(BatchLearnerProvider provider, Box box, Actions actions, String settings) {
        @Override
        public String toString() {
            return provider.id() + " " + actions.getClass().getSimpleName();
        }
    }

    static Stream<Case> cases() {
        String rollouts = "layers=5 filters=3 rollout=4 epochs=2";
        return Stream.of(
                new Case(new Ppo(), Lesson.NUMBERS, Lesson.NAMED, rollouts + " entropy=0.3"),
                new Case(new Ppo(), Lesson.NUMBERS, Lesson.REAL, rollouts + " entropy=0.3"),
                new Case(new Pqn(), Lesson.BOARD, Lesson.NAMED, rollouts),
                new Case(new Dqn(), Lesson.NUMBERS, Lesson.NAMED, "layers=5 minibatch=6 warm-up=6 update-every=1"));
    }

    private static final class Trial extends FakeRequest {
        final Lesson lesson;
        private Runnable betweenUpdates;

        Trial(Case tried, int nudged, float by) {
            super(tried.box, tried.actions, 2, 0, tried.settings);
            lesson = new Lesson(tried.provider, this);
            betweenUpdates = () -> {
                for (int index = 0; index < lesson.size(); index++) {
                    lesson.set(
                            index,
                            lesson.get(index) + (float) (0.2 * Lesson.wave(500 + index)) + (index == nudged ? by : 0));
                }
                betweenUpdates = () -> {};
            };
            lesson.teach(4);
        }

        @Override
        public DoubleSupplier rate(Parameter<Schedule> parameter) {
            return !parameter.name().equals("alpha")
                    ? super.rate(parameter)
                    : () -> {
                        betweenUpdates.run();
                        return 0;
                    };
        }

        double loss() {
            return figures.get(figures.size() - 1);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theGradientAgreesWithFiniteDifferences(Case tried) {
        Lesson centre = new Trial(tried, 0, 0).lesson;
        double steepest = 0;
        for (int index = 0; index < centre.size(); index++) {
            double slope = (new Trial(tried, index, STEP).loss() - new Trial(tried, index, -STEP).loss()) / (2 * STEP);
            // The loss is rounded to about 1e-6, and so the slope to 1e-3.
            assertThat((double) centre.gradient(index))
                    .as("weight " + index)
                    .isCloseTo(slope, within(2e-3 * (1 + Math.abs(slope))));
            steepest = Math.max(steepest, Math.abs(slope));
        }
        assertThat(steepest).isGreaterThan(0.2);
    }
}
