package renfort.learners;

import java.util.Optional;
import renfort.api.LearnerProvider;

/** A table of the values of the policy that is played. */
abstract class OnPolicyTable extends TableLearner {
    OnPolicyTable(LearnerProvider.Request request) {
        super(request);
    }

    @Override
    public Optional<String> shortfall() {
        return super.shortfall().or(() -> Shortfalls.ofExploring(q, policy, q));
    }
}
