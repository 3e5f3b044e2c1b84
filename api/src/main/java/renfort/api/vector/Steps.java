package renfort.api.vector;

import renfort.api.Problem;

/**
 * One step in each lane. The arrays are filled again at the next step, so copy what you keep.
 *
 * @param after what the action led to. It is never the observation after a reset
 * @param discount what {@code after} counts for in a target: 0 at an ending, and otherwise γ, at a time limit too
 * @param last whether the episode stopped here, at an ending or at the time limit. The lane's next step begins another
 */
@SuppressWarnings("ArrayRecordComponent") // Batches are filled again and again, and never compared.
public record Steps(
        Observations before, Choices action, float[] reward, Observations after, float[] discount, boolean[] last) {
    public static Steps blank(int lanes, Box box, Actions actions, Problem.Ties ties) {
        return new Steps(
                Observations.blank(lanes, box, actions, ties),
                Choices.blank(lanes, actions),
                new float[lanes],
                Observations.blank(lanes, box, actions, ties),
                new float[lanes],
                new boolean[lanes]);
    }

    public int lanes() {
        return reward.length;
    }

    /** Whether the episode stopped with something still to come, as at a time limit. */
    public boolean isCut(int lane) {
        return last[lane] && discount[lane] > 0;
    }
}
