package renfort.api.kit;

import java.util.Arrays;
import renfort.api.Transition;

/** The steps of the episode under way, for learners that look back. It allocates only when an episode is the longest. */
public final class Trajectory {
    private int[] states = new int[64];
    private int[] actions = new int[64];
    private double[] rewards = new double[64];
    private int length;

    public void add(Transition step) {
        if (length + 1 == states.length) {
            states = Arrays.copyOf(states, 2 * length);
            actions = Arrays.copyOf(actions, 2 * length);
            rewards = Arrays.copyOf(rewards, 2 * length);
        }
        states[length] = step.state();
        actions[length] = step.action();
        rewards[length] = step.reward();
        states[++length] = step.next();
    }

    public int length() {
        return length;
    }

    /** The state before step {@code t}. At {@code length()} it is the state after the last step. */
    public int state(int t) {
        return states[t];
    }

    public int action(int t) {
        return actions[t];
    }

    public double reward(int t) {
        return rewards[t];
    }

    public void clear() {
        length = 0;
    }
}
