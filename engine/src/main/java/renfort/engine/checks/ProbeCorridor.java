package renfort.engine.checks;

import java.util.List;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Rng;

/**
 * The tiny problem that learners and explorers are tried on. From the second of six planks, going back is a fall that
 * costs 1, and going on to the last pays 1. A third action waits, and is legal on even planks alone.
 */
final class ProbeCorridor extends ProbeWorld implements LegalActions {
    static final String ID = "contract-footbridge";

    private static final Ending FALL = Ending.failure("fall");
    private static final Ending ACROSS = Ending.success("across");
    private static final int LAST = 5;
    private static final int WAIT = 1;

    /** The short time limit cuts many episodes, so that learners meet both ways of ending. */
    ProbeCorridor() {
        super(ID, "six planks over a drop", Factor.numbered("plank", LAST + 1), 12);
    }

    @Override
    public List<String> actions() {
        return List.of("back", "wait", "on");
    }

    @Override
    public boolean isLegal(int state, int action) {
        return action != WAIT || state % 2 == 0;
    }

    @Override
    public int reset(Rng random) {
        return 1;
    }

    @Override
    public void starts(Starts starts) {
        starts.add(1, 1);
    }

    @Override
    public void outcomes(int state, int action, Outcomes outcomes) {
        int next = state + action - 1;
        outcomes.add(1, next, next == 0 ? -1 : next == LAST ? 1 : 0, next == 0 ? FALL : next == LAST ? ACROSS : null);
    }
}
