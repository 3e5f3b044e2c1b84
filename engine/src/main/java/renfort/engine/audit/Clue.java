package renfort.engine.audit;

/**
 * Something in the past that changes what an action does, which a Markov perception rules out.
 *
 * @param subject the state or the action that it is about
 * @param with the outcome's frequency when the clue holds
 * @param without that when it does not
 */
public record Clue(
        String state, String action, String outcome, Past past, String subject, double with, double without) {
    /** What a clue says of its subject. */
    public enum Past {
        PREVIOUS_STATE,
        PREVIOUS_ACTION,
        EARLIER_STATE
    }
}
