package renfort.api;

/** What the agent would do. Asking changes nothing. */
public interface Policy {
    /** Writes the probability of every action into {@code chances}. */
    void probabilities(int state, double[] chances);

    /** Draws an action from those probabilities, without playing it. */
    int draw(int state, Rng random);
}
