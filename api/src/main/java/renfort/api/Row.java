package renfort.api;

/**
 * The action values of one state, seen through its legal actions and the rule for ties. Learners write it, and
 * explorers read it. It keeps track of its best action as it is written, so that most steps search nothing.
 */
public final class Row {
    private static final double ILLEGAL = Double.NEGATIVE_INFINITY;

    private final Problem problem;
    private final double[] values;
    // The legal actions, the best first. With it a choice takes no loop, which would slow the whole training loop.
    private final int[] ranked;
    private int state;
    private int legalCount;
    // The best action if no other is as good, else -1.
    private int soleBest;
    private int bestCount;
    private double max;
    // No action but the first best is worth more than this. It equals the max during a tie.
    private double ceiling;

    /** An empty row, to {@link #load}. */
    public Row(Problem problem) {
        this.problem = problem;
        values = new double[problem.actionCount()];
        ranked = new int[values.length];
    }

    /**
     * Makes this the row of a state, with a copy of these values.
     *
     * @throws ArithmeticException if a legal action's value is NaN or infinite
     */
    public Row load(int state, double[] byAction) {
        this.state = state;
        legalCount = 0;
        for (int action = 0; action < values.length; action++) {
            if (problem.legal().isLegal(state, action)) {
                values[action] = finite(action, byAction[action]);
                legalCount++;
            } else {
                values[action] = ILLEGAL;
            }
        }
        findBest();
        return this;
    }

    /**
     * Changes a legal action's value.
     *
     * @throws ArithmeticException if the value is NaN or infinite
     */
    public void set(int action, double value) {
        double before = values[action];
        if (value == before) {
            return;
        } else if (action == soleBest && value > ceiling && value <= Double.MAX_VALUE) {
            max = value;
            values[action] = value;
        } else if (before < max && value < max && before > ILLEGAL && value > ILLEGAL) {
            ceiling = value > ceiling ? value : ceiling;
            values[action] = value;
        } else {
            rerank(action, value);
        }
    }

    /** Moves a value by the fraction {@code alpha} of the way to a target. */
    public void moveToward(int action, double target, double alpha) {
        set(action, values[action] + alpha * (target - values[action]));
    }

    public int state() {
        return state;
    }

    /** The number of actions, legal or not. */
    public int size() {
        return values.length;
    }

    public int legalCount() {
        return legalCount;
    }

    public boolean isLegal(int action) {
        return action >= 0 && action < values.length && (legalCount == values.length || values[action] != ILLEGAL);
    }

    /** An action's value: negative infinity if it is illegal. */
    public double value(int action) {
        return values[action];
    }

    /** The highest value of a legal action. */
    public double max() {
        return max;
    }

    /** A legal action, all equally likely. */
    public int anyAction(Rng random) {
        return ranked[random.nextInt(legalCount)];
    }

    /** A legal action of the highest value. */
    public int bestAction(Rng random) {
        return soleBest >= 0 ? soleBest : ranked[random.nextInt(bestCount)];
    }

    /** The probability that {@link #bestAction} returns this action. */
    public double bestChance(int action) {
        return action == ranked[0] || (bestCount > 1 && values[action] == max) ? 1.0 / bestCount : 0;
    }

    private void rerank(int action, double value) {
        if (!isLegal(action)) {
            throw new IllegalArgumentException(describe(action) + " cannot be set, since that action is illegal");
        }
        values[action] = finite(action, value);
        findBest();
    }

    private void findBest() {
        max = ILLEGAL;
        ceiling = ILLEGAL;
        for (double value : values) {
            ceiling = value > max ? max : value > ceiling ? value : ceiling;
            max = value > max ? value : max;
        }
        int front = 0;
        int back = legalCount;
        for (int action = 0; action < values.length; action++) {
            if (values[action] != ILLEGAL) {
                ranked[values[action] == max ? front++ : --back] = action;
            }
        }
        soleBest = front == 1 ? ranked[0] : -1;
        bestCount = front > 1 && problem.ties() == Problem.Ties.RANDOM ? front : 1;
    }

    private double finite(int action, double value) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException(describe(action) + " is " + value);
        }
        return value;
    }

    private String describe(int action) {
        return "the value of '" + problem.actions().get(action) + "' in state "
                + problem.space().name(state);
    }
}
