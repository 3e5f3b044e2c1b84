package renfort.engine.audit;

import java.util.ArrayList;
import java.util.List;
import renfort.api.Ending;
import renfort.api.Problem;
import renfort.api.Transition;
import renfort.engine.tabular.RandomPlay;

/** One perception's random play: every step, and the thesis's two entropies so far. */
final class PerceptionLog implements RandomPlay.Observer {
    /** A step. The outcome is the next state, or a negative number for an ending: one for all failures, and for others one a state. */
    record Step(int previous, int previousAction, int state, int action, int outcome) {
        boolean isFirst() {
            return previous < 0;
        }
    }

    private static final int FAILURE = -1;

    final String unit;
    final Problem problem;
    final List<Step> steps = new ArrayList<>();
    final MeanEntropy h1;
    final MeanEntropy h2;
    private int previous;
    private int previousAction;

    PerceptionLog(String unit, Problem problem) {
        this.unit = unit;
        this.problem = problem;
        h1 = new MeanEntropy(problem.space().size() + 1L);
        h2 = new MeanEntropy(problem.actionCount());
    }

    /** One number for two. The odd factor keeps the hashes of neighbouring pairs apart. */
    static long key(int first, int second) {
        return (((long) first << 32) + second) * 0x9e3779b97f4a7c15L;
    }

    @Override
    public void beginEpisode(int state) {
        previous = -1;
    }

    @Override
    public void observe(Transition step) {
        Ending ending = step.ending();
        int outcome = ending == null
                ? step.next()
                : ending.kind() == Ending.Kind.FAILURE ? FAILURE : Integer.MIN_VALUE + step.next();
        steps.add(new Step(previous, previousAction, step.state(), step.action(), outcome));
        h1.count(step.state(), step.action(), outcome);
        h2.count(step.state(), outcome, step.action());
        previous = step.state();
        previousAction = step.action();
    }

    String outcomeName(int outcome) {
        return outcome >= 0
                ? problem.space().name(outcome)
                : outcome == FAILURE
                        ? "failure"
                        : "an ending in " + problem.space().name(outcome - Integer.MIN_VALUE);
    }
}
