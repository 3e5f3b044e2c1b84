package renfort.markov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.kit.LinearSystem;
import renfort.api.kit.MarkovChain;
import renfort.api.kit.StateIndex;
import renfort.api.kit.StrongComponents;

/** The long run of a Markov chain, which may be reducible or periodic. */
final class ChainAnalysis {
    private final MarkovChain chain;
    private final int size;
    private final int[] first;
    private final int[] target;
    private final List<int[]> closed = new ArrayList<>();
    private final List<int[]> passing = new ArrayList<>();
    private final LinearSystem moves;

    ChainAnalysis(MarkovChain chain) {
        this.chain = chain;
        size = chain.size();
        first = IntStream.rangeClosed(0, size).map(chain::firstEdge).toArray();
        target = IntStream.range(0, first[size]).map(chain::target).toArray();
        DoubleStream chances = IntStream.range(0, target.length).mapToDouble(chain::probability);
        moves = new LinearSystem(first, target, chances.toArray(), ChainAnalysis::stopIfAsked);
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

    /** Ctrl-C interrupts a command's thread. */
    static void stopIfAsked() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /** A closed class's stationary law. */
    double[] stationary(int[] members) {
        return moves.stationary(members);
    }

    /** From each state, the chance of ever reaching some states. */
    double[] reach(BitSet goal) {
        boolean sure =
                closed.stream().allMatch(members -> Arrays.stream(members).anyMatch(goal::get));
        return sure
                ? DoubleStream.generate(() -> 1).limit(size).toArray()
                : untilReached(goal, state -> goal.get(state) ? 1 : 0);
    }

    /** From each state, the mean number of steps until some states are reached; NaN if they may never be, and
     * infinite if it outgrows a double. */
    double[] time(BitSet goal) {
        return untilReached(goal, state -> goal.get(state) ? 0 : 1);
    }

    private double[] untilReached(BitSet goal, IntToDoubleFunction constant) {
        stopIfAsked();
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
                        ChainAnalysis::stopIfAsked)
                .solve(
                        IntStream.range(0, size).mapToDouble(constant).toArray(),
                        IntStream.range(0, size)
                                .mapToDouble(state -> goal.get(state) ? 1 : 0)
                                .toArray());
    }

    private static int gcd(int a, int b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
