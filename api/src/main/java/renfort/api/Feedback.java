package renfort.api;

/** What an environment reports about a step, besides the next state. */
public interface Feedback {
    /** Adds to this step's reward. */
    void reward(double amount);

    /** Ends the episode with this step. */
    void end(Ending ending);

    /** Adds to this episode's total of the measure at {@code index} in {@link Environment#measures()}. */
    void measure(int index, double amount);
}
