package renfort.engine.planning;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import renfort.api.ActionValues;
import renfort.api.InputException;
import renfort.api.Row;

/** How far an on-policy learner's values are from the exact ones of the policy that it plays at the moment. */
public final class PolicyError implements DoubleSupplier {
    private final Solution optimum;
    private final Mdp mdp;
    private final ActionValues learned;
    private final Chances policy;
    private final double[] chances;
    private double[] solvedFor = {};
    private double[] exact = {};

    /** Writes the probability of each action in a state. */
    @FunctionalInterface
    public interface Chances {
        void of(int state, double[] byAction);
    }

    public PolicyError(Solution optimum, ActionValues learned, Chances policy, int actions) {
        this.optimum = optimum;
        this.learned = learned;
        this.policy = policy;
        mdp = optimum.mdp;
        chances = new double[actions];
    }

    /** The root mean square over the states, each valued by the policy's mean of its actions. */
    @Override
    public double getAsDouble() {
        double[] shares = new double[mdp.action.length];
        double[] estimates = new double[mdp.size()];
        for (int state = 0; state < mdp.size(); state++) {
            policy.of(mdp.state(state), chances);
            Row row = learned.row(mdp.state(state));
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                shares[choice] = chances[mdp.action[choice]];
                estimates[state] += shares[choice] * row.value(mdp.action[choice]);
            }
        }
        if (!Arrays.equals(shares, solvedFor)) {
            exact = solve(shares);
            solvedFor = shares;
        }
        // Without discount, a policy that may never end has no value, and the optimum stands in.
        double squares = 0;
        for (int state = 0; state < mdp.size(); state++) {
            double gap = estimates[state] - (Double.isNaN(exact[state]) ? optimum.values[state] : exact[state]);
            squares += Double.isFinite(gap) ? gap * gap : 0;
        }
        return Math.sqrt(squares / mdp.size());
    }

    private double[] solve(double[] shares) {
        try {
            return PolicyValues.of(mdp, shares, optimum.gamma(), () -> {});
        } catch (Unsolvable e) {
            throw new InputException("track-error: " + e.getMessage() + ", or use track-error=optimum", e);
        }
    }
}
