package renfort.learners;

import renfort.api.Transition;

/** A step that waits for the next action before it can be learned from. */
final class PendingStep {
    boolean waiting;
    int state;
    int action;
    double reward;
    double gamma;

    void hold(Transition step) {
        waiting = true;
        state = step.state();
        action = step.action();
        reward = step.reward();
        gamma = step.gamma();
    }
}
