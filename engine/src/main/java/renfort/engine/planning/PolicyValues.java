package renfort.engine.planning;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The exact values of a policy. Its Markov chain is solved one strongly connected component at a time: by elimination
 * where that is affordable, else by sweeps. A value is NaN where rewards go on for ever without discount.
 */
final class PolicyValues {
    private static final double MOST_ELIMINATION_WORK = 1e9;
    private static final double MOST_ELIMINATION_CELLS = 3e6;
    private static final double MOST_SWEEP_WORK = 3e9;
    private static final double SETTLED = 1e-14;

    private final Runnable checkpoint;
    private final int[] first;
    private final int[] target;
    private final double[] weight;
    // The chance of not going on, by an ending or by the discount, and the expected reward. Once a component's turn has
    // come, they also cover the edges that leave it.
    private final double[] leak;
    private final double[] paid;
    private final double[] values;
    // A state's position in the component being solved, or -1.
    private final int[] local;

    /** @param shares the probability of each choice; a state whose choices all have 0 stops, for 0 */
    static double[] of(Mdp mdp, double[] shares, double gamma, Runnable checkpoint) throws Unsolvable {
        var chain = new PolicyValues(mdp, shares, gamma, checkpoint);
        StrongComponents.visit(chain.first, chain.target, chain::solve);
        return chain.values;
    }

    private PolicyValues(Mdp mdp, double[] shares, double gamma, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        int edges = IntStream.range(0, shares.length)
                .map(choice -> shares[choice] > 0 ? mdp.firstEdge[choice + 1] - mdp.firstEdge[choice] : 0)
                .sum();
        first = new int[mdp.size() + 1];
        target = new int[edges];
        weight = new double[edges];
        leak = new double[mdp.size()];
        paid = new double[mdp.size()];
        values = new double[mdp.size()];
        local = new int[mdp.size()];
        Arrays.fill(local, -1);
        int size = 0;
        for (int state = 0; state < mdp.size(); state++) {
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                if (shares[choice] > 0) {
                    paid[state] += shares[choice] * mdp.reward[choice];
                    leak[state] += shares[choice] * (1 - gamma + gamma * mdp.exit[choice]);
                    for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
                        target[size] = mdp.target[edge];
                        weight[size++] = gamma * shares[choice] * mdp.probability[edge];
                    }
                }
            }
            first[state + 1] = size;
        }
    }

    private void solve(int[] states) throws Unsolvable {
        for (int i = 0; i < states.length; i++) {
            local[states[i]] = i;
        }
        boolean leaks = false;
        boolean pays = false;
        boolean diverges = false;
        int band = 0;
        double lookBack = 0;
        for (int i = 0; i < states.length; i++) {
            int state = states[i];
            int lowest = i;
            for (int edge = first[state]; edge < first[state + 1]; edge++) {
                int j = local[target[edge]];
                if (j < 0) {
                    leak[state] += weight[edge];
                    paid[state] += weight[edge] * values[target[edge]];
                } else {
                    band = Math.max(band, j - i);
                    lowest = Math.min(lowest, j);
                }
            }
            lookBack += i - lowest;
            leaks |= leak[state] > 0;
            pays |= paid[state] != 0;
            diverges |= Double.isNaN(paid[state]);
        }
        if (!pays || !leaks || diverges) {
            for (int state : states) {
                values[state] = pays ? Double.NaN : 0;
            }
        } else if (lookBack * band <= MOST_ELIMINATION_WORK
                && (double) states.length * band <= MOST_ELIMINATION_CELLS) {
            eliminate(states, band);
        } else {
            sweep(states);
        }
        for (int state : states) {
            local[state] = -1;
        }
    }

    /**
     * Rewrites each state's equation in terms of the next {@code band} states alone, then substitutes backwards. Pivots
     * are sums, never differences (Grassmann, Taksar and Heyman, 1985), so rare endings lose no precision.
     */
    private void eliminate(int[] states, int band) {
        double[] upper = new double[states.length * band];
        double[] row = new double[states.length + band];
        for (int i = 0; i < states.length; i++) {
            if (i % 256 == 255) {
                checkpoint.run();
            }
            int state = states[i];
            int lowest = i;
            for (int edge = first[state]; edge < first[state + 1]; edge++) {
                int j = local[target[edge]];
                if (j >= 0) {
                    row[j] += weight[edge];
                    lowest = Math.min(lowest, j);
                }
            }
            for (int k = lowest; k < i; k++) {
                double factor = row[k];
                if (factor != 0) {
                    for (int d = 0; d < band; d++) {
                        row[k + 1 + d] += factor * upper[k * band + d];
                    }
                    leak[state] += factor * leak[states[k]];
                    paid[state] += factor * paid[states[k]];
                }
            }
            double pivot = leak[state];
            for (int d = 0; d < band; d++) {
                pivot += row[i + 1 + d];
            }
            for (int d = 0; d < band; d++) {
                upper[i * band + d] = row[i + 1 + d] / pivot;
            }
            leak[state] /= pivot;
            paid[state] /= pivot;
            Arrays.fill(row, lowest, i + 1 + band, 0);
        }
        for (int i = states.length - 1; i >= 0; i--) {
            double value = paid[states[i]];
            for (int d = 0; d < band && i + 1 + d < states.length; d++) {
                value += upper[i * band + d] * values[states[i + 1 + d]];
            }
            values[states[i]] = value;
        }
    }

    private void sweep(int[] states) throws Unsolvable {
        double work = 0;
        for (boolean backwards = true; work < MOST_SWEEP_WORK; backwards = !backwards) {
            checkpoint.run();
            double change = 0;
            double largest = 0;
            for (int i = 0; i < states.length; i++) {
                int state = states[backwards ? states.length - 1 - i : i];
                double value = paid[state];
                for (int edge = first[state]; edge < first[state + 1]; edge++) {
                    value += local[target[edge]] < 0 ? 0 : weight[edge] * values[target[edge]];
                }
                change = Math.max(change, Math.abs(value - values[state]));
                largest = Math.max(largest, Math.abs(value));
                values[state] = value;
                work += first[state + 1] - first[state];
            }
            if (change <= SETTLED * largest) {
                return;
            }
        }
        throw new Unsolvable("the values settle too slowly in a world this large; lower gamma");
    }
}
