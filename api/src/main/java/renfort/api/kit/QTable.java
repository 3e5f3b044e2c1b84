package renfort.api.kit;

import renfort.api.ActionValues;
import renfort.api.LegalActions;
import renfort.api.Problem;

/** Action values: a {@link StateTable} with a column for each action, which knows the legal ones. */
public final class QTable extends StateTable implements ActionValues {
    private final LegalActions legal;
    private final boolean restricted;
    private final int actions;

    /** A table of zeros. */
    public QTable(Problem problem) {
        this(problem, (state, action) -> 0);
    }

    public QTable(Problem problem, Filler initial) {
        super(problem.space(), problem.actionCount(), initial);
        legal = problem.legal();
        restricted = problem.restricted();
        actions = problem.actionCount();
    }

    @Override
    public void values(int state, double[] row) {
        read(state, row);
    }

    /** The highest value of a legal action. */
    public double max(int state) {
        if (!restricted) {
            return rowMax(state);
        }
        double max = Double.NEGATIVE_INFINITY;
        for (int action = 0; action < actions; action++) {
            if (legal.isLegal(state, action)) {
                max = Math.max(max, get(state, action));
            }
        }
        return max;
    }
}
