package renfort.engine.planning;

import java.util.stream.IntStream;
import renfort.api.kit.LinearSystem;

/** The exact values of a policy. A value is NaN where rewards go on for ever without discount. */
final class PolicyValues {
    private PolicyValues() {}

    /** {@code shares} has the probability of each choice. A state whose choices all have 0 stops, for 0. */
    static double[] of(Mdp mdp, double[] shares, double gamma, Runnable checkpoint) throws Unsolvable {
        int edges = IntStream.range(0, shares.length)
                .map(choice -> shares[choice] > 0 ? mdp.firstEdge[choice + 1] - mdp.firstEdge[choice] : 0)
                .sum();
        int[] first = new int[mdp.size() + 1];
        int[] target = new int[edges];
        double[] weight = new double[edges];
        double[] leak = new double[mdp.size()];
        double[] paid = new double[mdp.size()];
        int size = 0;
        for (int state = 0; state < mdp.size(); state++) {
            for (int choice = mdp.firstChoice[state]; choice < mdp.firstChoice[state + 1]; choice++) {
                if (shares[choice] > 0) {
                    paid[state] += shares[choice] * mdp.reward[choice];
                    leak[state] += shares[choice] * mdp.leak(choice, gamma);
                    for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
                        target[size] = mdp.target[edge];
                        weight[size++] = gamma * shares[choice] * mdp.probability[edge];
                    }
                }
            }
            first[state + 1] = size;
        }
        try {
            return new LinearSystem(first, target, weight, checkpoint).solve(paid, leak);
        } catch (ArithmeticException e) {
            throw new Unsolvable(e.getMessage() + "; lower gamma");
        }
    }
}
