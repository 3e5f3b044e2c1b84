package renfort.engine.planning;

import java.util.Arrays;
import java.util.stream.IntStream;
import renfort.api.ActionValues;
import renfort.api.Row;

/** The optimal values of an {@link Mdp}. A state from which losses never end is worth negative infinity. */
public final class Solution {
    private final Mdp mdp;
    private final double gamma;
    private final double[] values;

    Solution(Mdp mdp, double gamma, double[] values) {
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
            row[mdp.action[choice]] = mdp.backup(choice, values, gamma);
        }
    }

    /** The exact start value of acting greedily on some action values; NaN if it diverges. */
    public double greedyValue(ActionValues learned, Runnable checkpoint) throws Unsolvable {
        double[] shares = new double[mdp.action.length];
        for (int number = 0; number < mdp.size(); number++) {
            Row row = learned.row(mdp.state(number));
            for (int choice = mdp.firstChoice[number]; choice < mdp.firstChoice[number + 1]; choice++) {
                shares[choice] = row.bestChance(mdp.action[choice]);
            }
        }
        return mdp.atStart(PolicyValues.of(mdp, shares, gamma, checkpoint));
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
