package renfort.api;

/** Rules out some actions in some states. It binds choices, targets, evaluation and planning alike. */
@FunctionalInterface
public interface LegalActions extends Ability {
    /** Rules out nothing. */
    LegalActions ALL = (state, action) -> true;

    /** Depends on its arguments alone. Every state in which an episode goes on needs a legal action. */
    boolean isLegal(int state, int action);
}
