package renfort.engine.checks;

import java.util.List;
import java.util.Map;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Features;
import renfort.api.Feedback;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/**
 * The tiny problem that learners and explorers are tried on. From the second of six planks, going back is a fall that
 * costs 1, and going on to the last pays 1. A third action waits, and is legal on even planks alone.
 */
final class ProbeCorridor implements EnvironmentProvider, Model, LegalActions, Features, Snapshots.Memoryless {
    static final String ID = "contract-footbridge";

    private static final Ending FALL = Ending.failure("fall");
    private static final Ending ACROSS = Ending.success("across");
    private static final int LAST = 5;
    private static final int WAIT = 1;

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String summary() {
        return "six planks over a drop";
    }

    /** The short time limit cuts many episodes, so that learners meet both ways of ending. */
    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("max-steps", "12");
    }

    @Override
    public Environment create(Request request) {
        return this;
    }

    @Override
    public Space space() {
        return Space.of(Factor.numbered("plank", LAST + 1));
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
    public List<Range> bounds() {
        return List.of(new Range(0, LAST));
    }

    @Override
    public void features(int state, double[] into) {
        into[0] = state;
    }

    @Override
    public int reset(Rng random) {
        return 1;
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        outcomes(state, action, (chance, next, reward, ending) -> {
            feedback.reward(reward);
            if (ending != null) {
                feedback.end(ending);
            }
        });
        return state + action - 1;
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
