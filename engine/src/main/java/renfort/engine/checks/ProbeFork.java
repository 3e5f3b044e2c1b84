package renfort.engine.checks;

import java.util.List;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Rng;

/**
 * A choice between ending at once and going on, made so that one classic mistake of learners picks the wrong branch.
 * From state 0, the first action ends the episode, and the second walks to state 1, then to state 2 and the end.
 */
final class ProbeFork extends ProbeWorld {
    static final ProbeFork COSTS =
            new ProbeFork("contract-costs", "a small cost now, or a large one later", -1, -3, 4, 10);
    static final ProbeFork ENDING =
            new ProbeFork("contract-ending", "an ending that lands on a state where others go on", 0, 1, 2, 10);
    static final ProbeFork TIME_LIMIT =
            new ProbeFork("contract-time-limit", "a reward that lies beyond the time limit", 0.3, 1, 4, 1);
    static final ProbeFork DELAY =
            new ProbeFork("contract-delay", "a reward now, or a larger one later", 0.6, 1, 4, 10);

    private static final int LAST = 3;
    private static final Ending END = Ending.neutral("end");

    private final double now;
    private final double later;
    private final int landing;

    /**
     * @param now the reward for ending at once
     * @param later the reward of the last step of the walk
     * @param landing the state that ending at once leads to
     * @param maxSteps with 1, episodes also start further on, so that the walk can be learned only by bootstrapping
     */
    private ProbeFork(String id, String summary, double now, double later, int landing, int maxSteps) {
        super(id, summary, Factor.numbered("place", LAST + 2), maxSteps);
        this.now = now;
        this.later = later;
        this.landing = landing;
    }

    @Override
    public List<String> actions() {
        return List.of("stop", "walk");
    }

    @Override
    public int reset(Rng random) {
        return random.nextInt(startCount());
    }

    @Override
    public void starts(Starts starts) {
        IntStream.range(0, startCount()).forEach(state -> starts.add(1.0 / startCount(), state));
    }

    @Override
    public void outcomes(int state, int action, Outcomes outcomes) {
        if (state == 0 && action == 0) {
            outcomes.add(1, landing, now, END);
        } else {
            outcomes.add(1, state + 1, state == LAST - 1 ? later : 0, state == LAST - 1 ? END : null);
        }
    }

    private int startCount() {
        return maxSteps == 1 ? LAST : 1;
    }
}
