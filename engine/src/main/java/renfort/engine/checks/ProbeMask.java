package renfort.engine.checks;

import java.util.List;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Rng;

/**
 * A choice between a small reward and a walk to a place where the prize is not legal. That place looks just like another
 * where it is, so a network expects the prize in both, and only the mask keeps it out of a target.
 */
final class ProbeMask extends ProbeWorld implements LegalActions {
    static final String ID = "contract-mask";

    private static final Ending END = Ending.neutral("end");
    private static final int TAKE = 0;
    private static final int BARRED = 1;
    private static final int OPEN = 2;

    /** Episodes start anywhere and last one step, so that the walk can be learned only by bootstrapping. */
    ProbeMask() {
        super(ID, "a small reward, or a walk to a prize that is not legal there", Factor.numbered("place", 3), 1);
    }

    @Override
    public List<String> actions() {
        return List.of("take", "walk");
    }

    @Override
    public boolean isLegal(int state, int action) {
        return state != BARRED || action != TAKE;
    }

    @Override
    public void features(int state, double[] into) {
        into[0] = state == 0 ? 0 : OPEN;
    }

    @Override
    public int reset(Rng random) {
        return random.nextInt(3);
    }

    @Override
    public void starts(Starts starts) {
        IntStream.range(0, 3).forEach(state -> starts.add(1.0 / 3, state));
    }

    @Override
    public void outcomes(int state, int action, Outcomes outcomes) {
        if (action == TAKE) {
            outcomes.add(1, state, state == OPEN ? 3 : 0.5, END);
        } else {
            outcomes.add(1, BARRED, 0, state == 0 ? null : END);
        }
    }
}
