package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import renfort.api.Rng;
import renfort.api.vector.Actions;
import renfort.api.vector.BatchLearner;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Choices;
import renfort.api.vector.Observations;

/**
 * A learner whose best action is read off one network: the legal named action with the highest output, or the outputs
 * themselves as a real action. It is then evaluated, graded, saved and exported with no more code.
 */
public abstract class NetworkLearner implements BatchLearner {
    /** The network that chooses. */
    protected final Network policy;

    private final Actions actions;
    private final List<Saved> parts = new ArrayList<>();

    protected NetworkLearner(BatchLearnerProvider.Request request, Network policy) {
        actions = request.actions();
        this.policy = policy;
        parts.add(policy);
    }

    /** Has a part saved and restored with the policy, and returns it. */
    protected final <T extends Saved> T saved(T part) {
        parts.add(part);
        return part;
    }

    /** All that it saves, in order: the policy, then the parts given to {@link #saved}. */
    public final List<Saved> parts() {
        return List.copyOf(parts);
    }

    @Override
    public void exploit(Observations seen, Choices into, Rng ties) {
        float[][] outputs = policy.forward(seen);
        for (int lane = 0; lane < seen.lanes(); lane++) {
            if (actions instanceof Actions.Real) {
                System.arraycopy(outputs[lane], 0, into.numbers()[lane], 0, into.numbers()[lane].length);
            } else {
                into.index()[lane] = seen.bestAction(lane, outputs[lane], ties);
            }
        }
    }

    @Override
    public void rate(Observations seen, double[][] into) {
        float[][] outputs = policy.forward(seen);
        for (int lane = 0; lane < seen.lanes(); lane++) {
            for (int action = 0; action < into[lane].length; action++) {
                into[lane][action] = outputs[lane][action];
            }
        }
    }

    @Override
    public Optional<String> inC() {
        return Optional.of(policy.inC());
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (Saved part : parts) {
            part.save(out);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        for (Saved part : parts) {
            part.restore(in);
        }
    }
}
