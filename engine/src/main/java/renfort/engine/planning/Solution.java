package renfort.engine.planning;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import renfort.api.ActionValues;
import renfort.api.Ending;
import renfort.api.Model;
import renfort.api.kit.StateIndex;

/** The optimal values of an {@link Mdp}, for ever or within some steps. A state from which losses never end is worth negative infinity. */
public final class Solution {
    final Mdp mdp;
    private final double gamma;
    final double[] values;
    private final double[] afterOneStep;

    Solution(Mdp mdp, double gamma, double[] values, double[] afterOneStep) {
        this.afterOneStep = afterOneStep;
        this.mdp = mdp;
        this.gamma = gamma;
        this.values = values;
    }

    public double gamma() {
        return gamma;
    }

    /** The optimum over the start distribution. */
    public double startValue() {
        return mdp.atStart(values);
    }

    /** The largest size of any state's value. */
    public double largestValue() {
        return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }

    /** The live states that can be reached, in increasing order. */
    public int[] states() {
        return IntStream.range(0, mdp.size()).map(mdp::state).sorted().toArray();
    }

    /** The optimal value of one of {@link #states()}. */
    public double value(int state) {
        return values[mdp.index.find(state)];
    }

    /** Writes the optimal value of every action in one of {@link #states()}. */
    public void values(int state, double[] row) {
        int number = mdp.index.find(state);
        Arrays.fill(row, Double.NEGATIVE_INFINITY);
        for (int choice = mdp.firstChoice[number]; choice < mdp.firstChoice[number + 1]; choice++) {
            row[mdp.action[choice]] = mdp.backup(choice, afterOneStep, gamma);
        }
    }

    /** The endings that best actions may lead to from a start. */
    public Set<Ending> bestEndings(Model model) {
        double[] best = new double[mdp.action.length];
        var reached = new StateIndex();
        IntStream.range(0, mdp.start.length).forEach(reached::add);
        for (int i = 0; i < reached.size(); i++) {
            int state = reached.state(i);
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                if (mdp.backup(choice, afterOneStep, gamma) >= values[state] - 1e-9 * Math.abs(values[state])) {
                    best[choice] = 1;
                    Arrays.stream(mdp.target, mdp.firstEdge[choice], mdp.firstEdge[choice + 1])
                            .forEach(reached::add);
                }
            }
        }
        return Expectation.endings(mdp, model, best).keySet();
    }

    /** The exact start value of acting greedily on some action values; NaN if it diverges. */
    public double greedyValue(ActionValues learned, Runnable checkpoint) throws Unsolvable {
        return mdp.atStart(PolicyValues.of(mdp, Expectation.greedyShares(mdp, learned), gamma, checkpoint));
    }

    /** The root mean square, over the states, of the best learned value's distance from the optimal one. */
    public double error(ActionValues learned) {
        double squares = 0;
        int count = 0;
        for (int number = 0; number < mdp.size(); number++) {
            if (Double.isFinite(values[number])) {
                double gap = learned.row(mdp.state(number)).max() - values[number];
                squares += gap * gap;
                count++;
            }
        }
        return Math.sqrt(squares / count);
    }
}
