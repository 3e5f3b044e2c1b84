package renfort.api;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The action values of one state, seen through its legal actions and the rule for ties. A row is reused. */
public final class Row {
    private final Problem problem;
    private final boolean restricted;
    private final boolean randomTies;
    private final double[] values;
    private final int[] legal;
    private int legalCount;
    private int state;
    private double max;
    private int firstBest;
    private int bestCount;

    public Row(Problem problem) {
        this.problem = problem;
        restricted = problem.restricted();
        randomTies = problem.ties() == Problem.Ties.RANDOM;
        values = new double[problem.actionCount()];
        legal = IntStream.range(0, values.length).toArray();
        legalCount = values.length;
    }

    /**
     * Makes this the row of a state.
     *
     * @throws ArithmeticException if a legal action's value is NaN or infinite
     */
    public void read(int state, ActionValues source) {
        this.state = state;
        source.values(state, values);
        if (restricted) {
            ruleOutIllegal();
        }
        double highest = Double.NEGATIVE_INFINITY;
        double zeroIfFinite = 0;
        int first = 0;
        int count = 0;
        for (int i = 0; i < legalCount; i++) {
            int action = restricted ? legal[i] : i;
            double value = values[action];
            zeroIfFinite += value * 0;
            if (value > highest) {
                highest = value;
                first = action;
                count = 1;
            } else if (value == highest) {
                count++;
            }
        }
        if (zeroIfFinite != 0) {
            throw notFinite();
        }
        max = highest;
        firstBest = first;
        bestCount = randomTies ? count : 1;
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
        return action >= 0 && action < values.length && (!restricted || values[action] != Double.NEGATIVE_INFINITY);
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
        return legal[random.nextInt(legalCount)];
    }

    /** A legal action of the highest value. */
    public int bestAction(Rng random) {
        int action = firstBest;
        if (bestCount > 1) {
            for (int skip = random.nextInt(bestCount); skip > 0; skip--) {
                do {
                    action++;
                } while (values[action] != max);
            }
        }
        return action;
    }

    /** The probability that {@link #bestAction} returns this action. */
    public double bestChance(int action) {
        return action == firstBest || (randomTies && values[action] == max) ? 1.0 / bestCount : 0;
    }

    private void ruleOutIllegal() {
        legalCount = 0;
        for (int action = 0; action < values.length; action++) {
            if (problem.legal().isLegal(state, action)) {
                legal[legalCount++] = action;
            } else {
                values[action] = Double.NEGATIVE_INFINITY;
            }
        }
    }

    private ArithmeticException notFinite() {
        int action = Arrays.stream(legal, 0, legalCount)
                .filter(candidate -> !Double.isFinite(values[candidate]))
                .findFirst()
                .orElseThrow();
        return new ArithmeticException("the value of '" + problem.actions().get(action) + "' in state "
                + problem.space().name(state) + " is " + values[action]);
    }
}
