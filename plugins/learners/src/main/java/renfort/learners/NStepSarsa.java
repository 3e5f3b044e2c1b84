package renfort.learners;

import java.util.stream.Stream;
import renfort.api.Learner;
import renfort.api.Transition;
import renfort.api.setting.Parameter;

/** n-step SARSA (Sutton and Barto, 7.2): the target is n rewards, then the value of the pair reached. */
public final class NStepSarsa extends TableProvider implements OnPolicy {
    private static final Parameter<Integer> N =
            Parameter.integer("n", 4, 1, 10_000, "how many rewards come before the estimate");

    public NStepSarsa() {
        super("n-step-sarsa", "SARSA that waits for n rewards", N);
    }

    @Override
    public Learner create(Request request) {
        PendingStep[] ring =
                Stream.generate(PendingStep::new).limit(request.get(N)).toArray(PendingStep[]::new);
        return new OnPolicyTable(request) {
            private int oldest;
            private int count;

            @Override
            public void learn(Transition step) {
                if (count == ring.length) {
                    updateOldest(q.get(step.state(), step.action()));
                }
                ring[(oldest + count++) % ring.length].hold(step);
            }

            @Override
            public void endEpisode(Transition last) {
                double future = drawnFuture(last);
                while (count > 0) {
                    updateOldest(future);
                }
            }

            private void updateOldest(double future) {
                double target = future;
                for (int i = count - 1; i >= 0; i--) {
                    PendingStep step = ring[(oldest + i) % ring.length];
                    target = step.reward + step.gamma * target;
                }
                update(ring[oldest].state, ring[oldest].action, target);
                oldest = (oldest + 1) % ring.length;
                count--;
            }
        };
    }
}
