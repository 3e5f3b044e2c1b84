package renfort.engine.planning;

import static renfort.engine.planning.Reachability.NONE;
import static renfort.engine.planning.Reachability.STOP;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import renfort.api.kit.StrongComponents;

/**
 * Finds optimal values.
 *
 * <p>Without discount the Bellman equation has many solutions, and the plain algorithms may stop at a wrong one. So a
 * state that can go on for ever at no reward gets a stop worth 0, and both methods climb from a policy that is sure to
 * end or stop. They can only leave such policies for a loop that pays, which makes the optimum infinite.
 *
 * <p>A small change is not taken as proof. With a discount, the error of value iteration is at most its last change over
 * 1 − γ; where that bound is too weak, policy iteration takes over. It ends once no choice could gain more than a
 * negligible share of its own reward and ending, and leaves those that rounding hides to {@link CloseCalls}.
 */
public final class Planner {
    /** The two textbook algorithms. */
    public enum Method {
        VALUE_ITERATION,
        POLICY_ITERATION
    }

    private static final double SETTLED = 1e-14;
    private static final double IMPROVEMENT = 1e-12;
    private static final double ROUNDING = 1e-15;
    private static final double NEGLIGIBLE = 1e-10;
    /** Above this discount, small changes no longer prove that value iteration is near its limit. */
    private static final double TRUSTED_GAMMA = 0.995;

    private static final int MOST_SWEEPS = 20_000;
    private static final int MOST_POLICIES = 10_000;

    private final Mdp mdp;
    private final double gamma;
    private final Runnable checkpoint;
    private final Reachability graph;

    private Planner(Mdp mdp, double gamma, Runnable checkpoint) {
        this.mdp = mdp;
        this.gamma = gamma;
        this.checkpoint = checkpoint;
        graph = new Reachability(mdp);
    }

    /** Solves, running {@code checkpoint} now and then so that it may throw to give up. */
    public static Solution solve(Mdp mdp, double gamma, Method method, Runnable checkpoint) throws Unsolvable {
        double[] values = new Planner(mdp, gamma, checkpoint).solve(method);
        if (!Double.isFinite(mdp.atStart(values))) {
            throw new Unsolvable(
                    gamma == 1
                            ? "with gamma=1 there is no finite optimum: no policy is sure to end the episode or stop"
                                    + " being paid; use a gamma below 1"
                            : "the rewards are too large to add up");
        }
        return new Solution(mdp, gamma, values, values);
    }

    private double[] solve(Method method) throws Unsolvable {
        if (gamma == 1) {
            refusePayingLoops();
        }
        BitSet stops = graph.resting();
        Reachability.Way way = graph.surelyEnding(stops);
        int[] policy = way.choices();
        IntStream others = IntStream.range(0, gamma < 1 ? mdp.size() : 0).filter(state -> policy[state] == NONE);
        int[] order = IntStream.concat(Arrays.stream(way.order()), others).toArray();
        // With a discount, every policy has a value, whether it ends or not.
        Arrays.setAll(policy, state -> gamma < 1 && policy[state] == NONE ? mdp.firstChoice[state] : policy[state]);

        if (method == Method.VALUE_ITERATION) {
            double[] values = gamma < 1 ? lowerBound() : evaluate(policy);
            stops.stream().forEach(state -> values[state] = Math.max(values[state], 0));
            if (iterateValues(values, order) && gamma <= TRUSTED_GAMMA) {
                return values;
            }
            adopt(values, policy, stops);
        }
        double[] values = iteratePolicies(policy, stops);
        return hasCloseCalls(policy, values)
                        && new CloseCalls(mdp, gamma, this::mayGain, checkpoint).improve(policy, values, stops)
                ? evaluate(policy)
                : values;
    }

    /** If the agent may stop anywhere and still has no best policy, some loop pays more than it costs. */
    private void refusePayingLoops() throws Unsolvable {
        if (IntStream.range(0, mdp.reward.length).anyMatch(choice -> mdp.reward[choice] > 0 && mdp.exit[choice] == 0)) {
            int[] policy = new int[mdp.size()];
            Arrays.fill(policy, STOP);
            iteratePolicies(policy, new BitSet());
        }
    }

    private double[] lowerBound() {
        double[] values = new double[mdp.size()];
        Arrays.fill(values, Math.min(0, Arrays.stream(mdp.reward).min().orElseThrow()) / (1 - gamma));
        return values;
    }

    /**
     * Raises values in place, and says whether they settled. Each strongly connected component is swept once those after
     * it are final, nearest to an ending first.
     */
    private boolean iterateValues(double[] values, int[] order) {
        int[] rank = new int[mdp.size()];
        Arrays.fill(rank, -1);
        IntStream.range(0, order.length).forEach(i -> rank[order[i]] = i);
        boolean[] stale = new boolean[mdp.size()];
        var unsettled = new BitSet();
        StrongComponents.visit(firstEdges(), mdp.target, states -> {
            int count = 0;
            for (int state : states) {
                stale[state] = true;
                states[count] = rank[state];
                count += rank[state] < 0 ? 0 : 1;
            }
            int[] swept = Arrays.copyOf(states, count);
            Arrays.sort(swept);
            Arrays.setAll(swept, i -> order[swept[i]]);
            if (!settle(swept, values, stale)) {
                unsettled.set(swept[0]);
            }
        });
        return unsettled.isEmpty();
    }

    /** Sweeps some states, passing over those whose successors have not moved. */
    private boolean settle(int[] states, double[] values, boolean[] stale) {
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            checkpoint.run();
            boolean settled = true;
            for (int state : states) {
                if (stale[state]) {
                    stale[state] = false;
                    double best = values[state];
                    for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                        double value = mdp.backup(choice, values, gamma);
                        best = value > best ? value : best;
                    }
                    if (best - values[state] > SETTLED * Math.abs(best)) {
                        values[state] = best;
                        graph.markPredecessors(state, stale);
                        settled = false;
                    }
                }
            }
            if (settled) {
                return true;
            }
        }
        return false;
    }

    /** Makes the policy greedy for some values, breaking ties toward an ending so that it cannot circle. */
    private void adopt(double[] values, int[] policy, BitSet stops) {
        var greedy = new BitSet();
        var goodStops = new BitSet();
        for (int state = 0; state < mdp.size(); state++) {
            goodStops.set(state, stops.get(state) && values[state] <= 0);
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                double value = mdp.backup(choice, values, gamma);
                greedy.set(choice, Double.isFinite(value) && value >= values[state] - noise(choice, values));
            }
        }
        int[] way = graph.toward(choice -> mdp.exit[choice] > 0, greedy::get, goodStops)
                .choices();
        Arrays.setAll(policy, state -> way[state] == NONE ? policy[state] : way[state]);
    }

    private double[] iteratePolicies(int[] policy, BitSet stops) throws Unsolvable {
        for (int round = 0; round < MOST_POLICIES; round++) {
            checkpoint.run();
            double[] values = evaluate(policy);
            if (!improve(policy, values, stops) && !improveFinely(policy, values, stops)) {
                return values;
            }
        }
        throw new Unsolvable("policy iteration did not settle; try method=value-iteration or a lower gamma");
    }

    /** Switches each state to its best choice if that is clearly better, and says whether any did. */
    private boolean improve(int[] policy, double[] values, BitSet stops) {
        boolean changed = false;
        for (int state = 0; state < mdp.size(); state++) {
            int before = policy[state];
            double best = before >= 0 ? mdp.backup(before, values, gamma) + noise(before, values) : values[state];
            if (stops.get(state) && best < 0) {
                policy[state] = STOP;
                best = 0;
            }
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                double value = mdp.backup(choice, values, gamma);
                if (value > best && value - noise(choice, values) > best) {
                    policy[state] = choice;
                    best = value;
                }
            }
            changed |= policy[state] != before;
        }
        return changed;
    }

    /** As {@link #improve}, for gains that it takes for noise, such as those of a choice that nearly always stays put. */
    private boolean improveFinely(int[] policy, double[] values, BitSet stops) {
        boolean changed = false;
        for (int state = 0; state < mdp.size(); state++) {
            if (stops.get(state) && policy[state] >= 0 && values[state] < -noise(policy[state], values) / 100) {
                policy[state] = STOP;
                changed = true;
                continue;
            }
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                if (choice != policy[state] && gain(state, choice, values, -IMPROVEMENT) > 0) {
                    policy[state] = choice;
                    changed = true;
                    break;
                }
            }
        }
        return changed;
    }

    /** A doubtful choice matters only if it can come back to be made again. */
    private boolean hasCloseCalls(int[] policy, double[] values) {
        var found = new BitSet();
        StrongComponents.visit(firstEdges(), mdp.target, states -> {
            for (int state : states) {
                for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                    if (choice != policy[state]
                            && mayGain(state, choice, values)
                            && Arrays.stream(mdp.target, mdp.firstEdge[choice], mdp.firstEdge[choice + 1])
                                    .anyMatch(next -> Arrays.binarySearch(states, next) >= 0)) {
                        found.set(state);
                        return;
                    }
                }
            }
        });
        return !found.isEmpty();
    }

    private boolean mayGain(int state, int choice, double[] values) {
        return gain(state, choice, values, ROUNDING) > 0;
    }

    /** Where each state's edges begin, whatever the choice. */
    private int[] firstEdges() {
        return Arrays.stream(mdp.firstChoice)
                .map(choice -> mdp.firstEdge[choice])
                .toArray();
    }

    /**
     * What a choice gains on its state's value, beyond the negligible. Staying in place cancels exactly.
     *
     * @param doubt the share of each value that may be rounding: above 0 for the most that it gains, below for the least
     */
    private double gain(int state, int choice, double[] values, double doubt) {
        double lost = mdp.leak(choice, gamma) * values[state];
        double gain = mdp.reward[choice] - lost - NEGLIGIBLE * (Math.abs(mdp.reward[choice]) + Math.abs(lost));
        for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
            if (mdp.target[edge] != state) {
                double next = values[mdp.target[edge]];
                double size = Math.abs(next) + Math.abs(values[state]) + Double.MIN_NORMAL;
                gain += gamma * mdp.probability[edge] * (next - values[state] + doubt * size);
            }
        }
        return gain;
    }

    /** A bound on the rounding in a backup, from the size of its terms. */
    private double noise(int choice, double[] values) {
        double size = Math.abs(mdp.reward[choice]);
        for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
            size += mdp.probability[edge] * Math.abs(values[mdp.target[edge]]);
        }
        return IMPROVEMENT * size;
    }

    private double[] evaluate(int[] policy) throws Unsolvable {
        double[] shares = new double[mdp.action.length];
        Arrays.stream(policy).filter(choice -> choice >= 0).forEach(choice -> shares[choice] = 1);
        double[] values = PolicyValues.of(mdp, shares, gamma, checkpoint);
        if (gamma == 1 && Arrays.stream(values).anyMatch(Double::isNaN)) {
            throw paysForEver();
        }
        Arrays.setAll(values, state -> policy[state] == NONE ? Double.NEGATIVE_INFINITY : values[state]);
        return values;
    }

    static Unsolvable paysForEver() {
        return new Unsolvable(
                "with gamma=1 there is no finite optimum: a policy can collect rewards for ever; use a gamma below 1");
    }
}
