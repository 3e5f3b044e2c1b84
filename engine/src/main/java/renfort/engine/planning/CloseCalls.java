package renfort.engine.planning;

import static java.math.BigDecimal.ZERO;
import static renfort.engine.planning.Reachability.NONE;
import static renfort.engine.planning.Reachability.STOP;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Policy iteration with as many digits as a problem needs, for the choices that doubles cannot rank. A choice that gains
 * 1e-40 is no tie if it can be made 1e40 times, as at the foot of a slippery ladder without discount.
 */
final class CloseCalls {
    private static final MathContext DOUBLE_DIGITS = new MathContext(18);
    private static final int SPARE_DIGITS = 40;
    private static final int MOST_DIGITS = 400;
    private static final int MOST_STATES = 2000;
    /** In operations on short numbers: a second or two. */
    private static final long MOST_WORK = 2_000_000;
    /** Each reward is lowered by this share, so that a loop whose rewards cancel cannot seem to pay by rounding. */
    private static final double TOLL = 1e-14;

    private static final double MATERIAL = 1e-11;

    private final Mdp mdp;
    private final double gamma;
    private final Screen screen;
    private final Runnable checkpoint;
    private final MathContext digits;
    private long work;

    /** Says from values in doubles whether a choice might be better, which spares working out the others. */
    @FunctionalInterface
    interface Screen {
        boolean mayGain(int state, int choice, double[] values);
    }

    CloseCalls(Mdp mdp, double gamma, Screen screen, Runnable checkpoint) {
        this.screen = screen;
        this.mdp = mdp;
        this.gamma = gamma;
        this.checkpoint = checkpoint;
        // A policy that ends has a way to its end that meets no state twice, which bounds the steps that it takes.
        double steps = gamma < 1
                ? -StrictMath.log10(1 - gamma)
                : IntStream.range(0, mdp.size())
                        .mapToDouble(state -> -StrictMath.log10(leastChance(state)))
                        .sum();
        digits = new MathContext(SPARE_DIGITS + (int) Math.min(MOST_DIGITS, steps));
    }

    private double leastChance(int state) {
        int from = mdp.firstChoice[state];
        int to = mdp.firstChoice[state + 1];
        return DoubleStream.concat(
                        Arrays.stream(mdp.exit, from, to),
                        Arrays.stream(mdp.probability, mdp.firstEdge[from], mdp.firstEdge[to]))
                .filter(chance -> chance > 0)
                .min()
                .orElseThrow();
    }

    /** Improves a policy in place, as far as the work allowed goes, and says whether any value rose by much. */
    boolean improve(int[] policy, double[] known, BitSet stops) throws Unsolvable {
        if (mdp.size() > MOST_STATES) {
            return false;
        }
        boolean risen = false;
        try {
            BigDecimal[] values = evaluate(policy);
            double[] before = rounded(values);
            while (switchChoices(policy, values, stops)) {
                values = evaluate(policy);
                double[] after = rounded(values);
                for (int state = 0; state < after.length; state++) {
                    // The known values paid no toll, and sparing some of it is no rise.
                    double toll = Math.abs(known[state] - before[state]);
                    risen |= after[state] - before[state] > MATERIAL * Math.abs(after[state]) + 100 * toll;
                }
            }
        } catch (Exhausted e) {
            if (risen) {
                throw new Unsolvable(
                        "the optimum hangs on chances too small to work out in so many states; use a lower gamma");
            }
        }
        return risen;
    }

    private static double[] rounded(BigDecimal[] values) {
        return Arrays.stream(values)
                .mapToDouble(value -> value.round(DOUBLE_DIGITS).doubleValue())
                .toArray();
    }

    private boolean switchChoices(int[] policy, BigDecimal[] values, BitSet stops) throws Exhausted {
        boolean changed = false;
        double[] rough = rounded(values);
        for (int state = 0; state < policy.length; state++) {
            int before = policy[state];
            BigDecimal best = ZERO;
            if (stops.get(state) && values[state].signum() < 0) {
                policy[state] = STOP;
                best = values[state].negate();
            }
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                BigDecimal gain = before != NONE && screen.mayGain(state, choice, rough)
                        ? gain(state, choice, policy, values)
                        : ZERO;
                if (gain.compareTo(best) > 0) {
                    policy[state] = choice;
                    best = gain;
                }
            }
            changed |= policy[state] != before;
        }
        return changed;
    }

    /** What a choice surely gains on its state's value. */
    private BigDecimal gain(int state, int choice, int[] policy, BigDecimal[] values) throws Exhausted {
        BigDecimal gain = plusProduct(reward(choice), decimal(-mdp.leak(choice, gamma)), values[state]);
        BigDecimal size = values[state].abs().max(reward(choice).abs());
        for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
            if (policy[mdp.target[edge]] == NONE) {
                return ZERO;
            }
            BigDecimal next = values[mdp.target[edge]];
            gain = plusProduct(gain, weight(edge), next.subtract(values[state], digits));
            size = size.max(next.abs());
        }
        return gain.subtract(size.scaleByPowerOfTen(SPARE_DIGITS / 2 - digits.getPrecision()), digits);
    }

    /**
     * Eliminates without subtraction. Two columns follow the states' in each row: the chance of ending, and the reward.
     */
    private BigDecimal[] evaluate(int[] policy) throws Exhausted, Unsolvable {
        int end = policy.length;
        int paid = end + 1;
        List<NavigableMap<Integer, BigDecimal>> rows = new ArrayList<>();
        for (int state = 0; state < end; state++) {
            checkpoint.run();
            NavigableMap<Integer, BigDecimal> row = new TreeMap<>();
            int choice = policy[state];
            row.put(end, choice < 0 ? BigDecimal.ONE : decimal(mdp.leak(choice, gamma)));
            row.put(paid, choice < 0 ? ZERO : reward(choice));
            if (choice >= 0) {
                for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
                    row.merge(mdp.target[edge], weight(edge), BigDecimal::add);
                }
            }
            while (row.firstKey() < state) {
                Map.Entry<Integer, BigDecimal> earlier = row.pollFirstEntry();
                for (var term : rows.get(earlier.getKey()).entrySet()) {
                    BigDecimal sum = row.getOrDefault(term.getKey(), ZERO);
                    row.put(term.getKey(), plusProduct(sum, earlier.getValue(), term.getValue()));
                }
            }
            row.remove(state);
            BigDecimal pivot = row.headMap(paid).values().stream().reduce(ZERO, (a, b) -> a.add(b, digits));
            if (pivot.signum() > 0) {
                spend(4 * row.size());
                row.replaceAll((column, amount) -> amount.divide(pivot, digits));
            } else if (row.lastEntry().getValue().signum() == 0) {
                row.put(end, BigDecimal.ONE);
            } else {
                throw Planner.paysForEver();
            }
            rows.add(row);
        }
        BigDecimal[] values = new BigDecimal[paid + 1];
        Arrays.fill(values, ZERO);
        values[paid] = BigDecimal.ONE;
        for (int state = end - 1; state >= 0; state--) {
            for (var term : rows.get(state).entrySet()) {
                values[state] = plusProduct(values[state], term.getValue(), values[term.getKey()]);
            }
        }
        return Arrays.copyOf(values, end);
    }

    private BigDecimal plusProduct(BigDecimal sum, BigDecimal one, BigDecimal other) throws Exhausted {
        spend(1);
        return sum.add(one.multiply(other), digits);
    }

    private void spend(int operations) throws Exhausted {
        work += (long) operations * (digits.getPrecision() / SPARE_DIGITS);
        if (work > MOST_WORK) {
            throw new Exhausted();
        }
    }

    private BigDecimal reward(int choice) {
        return decimal(mdp.reward[choice] - TOLL * Math.abs(mdp.reward[choice]));
    }

    private BigDecimal weight(int edge) {
        return decimal(gamma * mdp.probability[edge]);
    }

    private static BigDecimal decimal(double value) {
        return new BigDecimal(value, DOUBLE_DIGITS);
    }

    private static final class Exhausted extends Exception {
        private static final long serialVersionUID = 1;
    }
}
