package renfort.markov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import renfort.api.kit.LinearSystem;
import renfort.api.kit.MarkovChain;
import renfort.api.kit.StateIndex;
import renfort.api.kit.StrongComponents;

/** The long run of a Markov chain, which may be reducible or periodic. */
final class ChainAnalysis {
    private static final int ROUGH_ITERATIONS = 100;

    private final MarkovChain chain;
    private final int size;
    private final int[] first;
    private final int[] target;
    private final List<int[]> closed = new ArrayList<>();
    private final List<int[]> passing = new ArrayList<>();
    // Scratch: a state's position in its class.
    private final int[] local;

    ChainAnalysis(MarkovChain chain) {
        this.chain = chain;
        size = chain.size();
        first = IntStream.rangeClosed(0, size).map(chain::firstEdge).toArray();
        target = IntStream.range(0, first[size]).map(chain::target).toArray();
        local = new int[size];
        StrongComponents.visit(first, target, members -> {
            boolean leaves = Arrays.stream(members)
                    .anyMatch(state -> chain.chance(state, next -> Arrays.binarySearch(members, next) < 0) > 0);
            (leaves ? passing : closed).add(members);
        });
        closed.sort(Comparator.comparingInt(members -> members[0]));
        passing.sort(Comparator.comparingInt(members -> members[0]));
    }

    /** The classes that are never left, each with its states in order. */
    List<int[]> closedClasses() {
        return closed;
    }

    List<int[]> transientClasses() {
        return passing;
    }

    /** The greatest common divisor of the lengths of a closed class's cycles. */
    int period(int[] members) {
        var found = new StateIndex();
        found.add(members[0]);
        int[] depth = new int[members.length];
        int period = 0;
        for (int i = 0; i < found.size(); i++) {
            for (int edge = first[found.state(i)]; edge < first[found.state(i) + 1]; edge++) {
                int known = found.find(target[edge]);
                if (known < 0) {
                    depth[found.add(target[edge])] = depth[i] + 1;
                } else {
                    period = gcd(period, Math.abs(depth[i] + 1 - depth[known]));
                }
            }
        }
        return period;
    }

    /**
     * A closed class's stationary law: the visits to each state between two returns to one, rescaled. That one is a
     * likely state, since the counts from a rare one could overflow.
     */
    double[] stationary(int[] members) {
        IntStream.range(0, members.length).forEach(i -> local[members[i]] = i);
        int anchor = likeliest(members);
        int[] incoming = new int[members.length + 1];
        eachEdge(members, (from, to, chance) -> incoming[to] += from != anchor && to != anchor ? 1 : 0);
        Arrays.parallelPrefix(incoming, Integer::sum);
        int[] source = new int[incoming[members.length]];
        double[] weight = new double[source.length];
        double[] direct = new double[members.length];
        eachEdge(members, (from, to, chance) -> {
            if (from == anchor) {
                direct[to] = chance;
            } else if (to != anchor) {
                source[--incoming[to]] = from;
                weight[incoming[to]] = chance;
            }
        });
        direct[anchor] = 1;
        double[] visits = new LinearSystem(incoming, source, weight, () -> {}).solve(direct, null);
        double total = Arrays.stream(visits).sum();
        if (!Double.isFinite(total)) {
            throw new ArithmeticException("its states' chances lie too far apart");
        }
        return Arrays.stream(visits).map(count -> Math.max(0, count) / total).toArray();
    }

    /** From each state, the chance of ever reaching some states. */
    double[] reach(BitSet goal) {
        return untilReached(goal, state -> goal.get(state) ? 1 : 0);
    }

    /** From each state, the mean number of steps until some states are reached; NaN if they may never be. */
    double[] time(BitSet goal) {
        return untilReached(goal, state -> goal.get(state) ? 0 : 1);
    }

    private double[] untilReached(BitSet goal, IntToDoubleFunction constant) {
        int[] edges = IntStream.range(0, size)
                .filter(state -> !goal.get(state))
                .flatMap(state -> IntStream.range(first[state], first[state + 1]))
                .toArray();
        int[] kept = new int[size + 1];
        IntStream.range(0, size)
                .forEach(state ->
                        kept[state + 1] = kept[state] + (goal.get(state) ? 0 : first[state + 1] - first[state]));
        return new LinearSystem(
                        kept,
                        Arrays.stream(edges).map(chain::target).toArray(),
                        Arrays.stream(edges).mapToDouble(chain::probability).toArray(),
                        () -> {})
                .solve(
                        IntStream.range(0, size).mapToDouble(constant).toArray(),
                        IntStream.range(0, size)
                                .mapToDouble(state -> goal.get(state) ? 1 : 0)
                                .toArray());
    }

    private int likeliest(int[] members) {
        double[] law = new double[members.length];
        Arrays.fill(law, 1);
        for (int i = 0; i < ROUGH_ITERATIONS && members.length > 1; i++) {
            double[] before = law.clone();
            eachEdge(members, (from, to, chance) -> law[to] += before[from] * chance);
        }
        return IntStream.range(0, law.length)
                .reduce((best, other) -> law[other] > law[best] ? other : best)
                .orElseThrow();
    }

    @FunctionalInterface
    private interface EdgeVisitor {
        void visit(int from, int to, double chance);
    }

    private void eachEdge(int[] members, EdgeVisitor visitor) {
        for (int from = 0; from < members.length; from++) {
            for (int edge = first[members[from]]; edge < first[members[from] + 1]; edge++) {
                visitor.visit(from, local[target[edge]], chain.probability(edge));
            }
        }
    }

    private static int gcd(int a, int b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
