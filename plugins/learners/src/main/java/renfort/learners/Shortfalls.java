package renfort.learners;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import renfort.api.ActionValues;
import renfort.api.Policy;
import renfort.api.Row;
import renfort.api.kit.QTable;

/** What a trained table shows of why its greedy policy may not be the best. Each gives a reason only if it sees it. */
final class Shortfalls {
    private static final int MANY_RIVALS = 5;
    /** An action rivals the best if it is this near, as a share of the best's value. */
    private static final double NEAR = 0.1;

    private static final int MANY_PERCENT = 3;
    private static final double MOSTLY = 0.9;

    private Shortfalls() {}

    /** The states where every action has been learned about. None, if training has only begun on many others. */
    static int[] learnedStates(QTable q) {
        int[] begun = q.changedStates();
        int[] learned = IntStream.of(begun).filter(state -> isLearned(q, state)).toArray();
        return learned.length >= MOSTLY * begun.length ? learned : new int[0];
    }

    private static boolean isLearned(QTable q, int state) {
        Row row = q.row(state);
        return IntStream.range(0, row.size()).filter(row::isLegal).allMatch(action -> q.hasChanged(state, action));
    }

    /**
     * For an on-policy learner.
     *
     * @param learned whether it has learned about most actions; if not, their values show no preference for safety
     */
    static Optional<String> ofExploring(ActionValues values, Policy policy, int[] states, boolean learned) {
        long percent = Math.round(100 * median(states, state -> chanceOfStraying(values, policy, state)));
        if (percent > 0 && percent < MANY_PERCENT) {
            return Optional.of("By the end it left its best action in only " + percent + "% of choices, so one that"
                    + " looked worse at first is slow to recover. An on-policy learner cannot explore more without"
                    + " changing the policy that it values; q-learning can.");
        }
        if (percent == 0 || !learned) {
            return Optional.empty();
        }
        return Optional.of("If longer training or a smaller alpha does not close the gap, the cause is that this"
                + " learner values the policy that it plays, which to the end left its best action in " + percent
                + "% of choices. It aims at what is best for an agent that strays so, such as a wide berth around a"
                + " risk; q-learning aims at the optimum.");
    }

    /** The same, in the states that a table has begun to learn. */
    static Optional<String> ofExploring(ActionValues values, Policy policy, QTable q) {
        return ofExploring(values, policy, q.changedStates(), learnedStates(q).length > 0);
    }

    static Optional<String> ofCloseActions(ActionValues values, int[] states) {
        return median(states, state -> rivals(values.row(state))) < MANY_RIVALS
                ? Optional.empty()
                : Optional.of("In most states " + MANY_RIVALS + " or more actions came out within a tenth of the best,"
                        + " so a small error in their values picks a worse one, and inflates the highest. More steps"
                        + " reduce that error.");
    }

    /** How far the best action is ahead of the next, in the median state that has a choice. */
    static double medianLead(ActionValues values, int[] states) {
        int[] choosing = IntStream.of(states)
                .filter(state -> values.row(state).legalCount() > 1)
                .toArray();
        return median(choosing, state -> {
            Row row = values.row(state);
            double[] sorted = IntStream.range(0, row.size())
                    .mapToDouble(row::value)
                    .sorted()
                    .toArray();
            return row.max() - sorted[sorted.length - 2];
        });
    }

    private static double chanceOfStraying(ActionValues values, Policy policy, int state) {
        double[] chances = new double[values.row(state).size()];
        policy.probabilities(state, chances);
        Row row = values.row(state);
        return IntStream.range(0, chances.length)
                .filter(action -> row.value(action) < row.max())
                .mapToDouble(action -> chances[action])
                .sum();
    }

    private static long rivals(Row row) {
        return IntStream.range(0, row.size())
                .mapToDouble(action -> row.max() - row.value(action))
                .filter(behind -> behind > 0 && behind < NEAR * Math.abs(row.max()))
                .count();
    }

    /** 0 without a state. */
    private static double median(int[] states, IntToDoubleFunction figure) {
        double[] sorted = Arrays.stream(states).mapToDouble(figure).sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }
}
