package renfort.engine.planning;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The best that can be earned within some steps, by backward induction. The policy that earns it watches the clock. */
public final class Horizon {
    /** An error this small, for the size of the optimum, is below what any result shows. */
    private static final double NEGLIGIBLE = 1e-12;

    private final Mdp mdp;
    private final double gamma;
    private double[] values;
    private double[] previous;

    private Horizon(Mdp mdp, double gamma) {
        this.mdp = mdp;
        this.gamma = gamma;
        values = new double[mdp.size()];
        previous = new double[mdp.size()];
    }

    /**
     * The optimal values with so many steps left.
     *
     * @param endless the optimum without a limit, if there is one. It is the answer wherever the limit is too far to matter
     */
    public static Solution solve(Mdp mdp, double gamma, long steps, @Nullable Solution endless, WorkLimit effort)
            throws Unsolvable {
        var horizon = new Horizon(mdp, gamma);
        for (long left = steps; left > 0; left--) {
            // Each further step shrinks the distance to the endless values by gamma at least.
            if (endless != null
                    && StrictMath.pow(gamma, (double) left) * horizon.distanceTo(endless)
                            <= NEGLIGIBLE * Math.abs(endless.startValue())) {
                return endless;
            }
            effort.spend((long) mdp.action.length + mdp.target.length);
            horizon.addStep();
            if (Arrays.equals(horizon.values, horizon.previous)) {
                break;
            }
        }
        if (!Double.isFinite(mdp.atStart(horizon.values))) {
            throw new Unsolvable("the rewards are too large to add up");
        }
        return new Solution(mdp, gamma, horizon.values, horizon.previous);
    }

    private void addStep() {
        double[] next = previous;
        previous = values;
        values = next;
        for (int state = 0; state < next.length; state++) {
            double best = Double.NEGATIVE_INFINITY;
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                best = Math.max(best, mdp.backup(choice, previous, gamma));
            }
            next[state] = best;
        }
    }

    private double distanceTo(Solution other) {
        double largest = 0;
        for (int state = 0; state < values.length; state++) {
            largest = Math.max(largest, Math.abs(values[state] - other.values[state]));
        }
        return largest;
    }
}
