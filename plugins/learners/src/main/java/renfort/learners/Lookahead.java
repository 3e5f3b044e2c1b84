package renfort.learners;

import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.LearnerProvider;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Snapshots;

/** Tries actions on a snapshot, with the learner's own generator, so that no trial foresees the real outcome. */
final class Lookahead implements Feedback {
    /** Takes what each trial led to. */
    @FunctionalInterface
    interface Results {
        void add(int state, int action, int next, double reward, boolean ended);
    }

    private final Problem problem;
    private final Snapshots world;
    private final Rng random;
    private double reward;
    private boolean ended;

    Lookahead(LearnerProvider.Request request) {
        problem = request.problem();
        world = request.ability(Snapshots.class);
        random = request.random();
    }

    /** Tries each legal action from the state that the world is in, and puts the world back. */
    void tryActions(int state, Results results) {
        Runnable restore = world.snapshot();
        for (int action = 0; action < problem.actionCount(); action++) {
            if (problem.legal().isLegal(state, action)) {
                reward = 0;
                ended = false;
                int next = world.step(state, action, random, this);
                restore.run();
                results.add(state, action, next, reward, ended);
            }
        }
    }

    @Override
    public void end(Ending ending) {
        ended = true;
    }

    @Override
    public void reward(double amount) {
        reward += amount;
    }

    @Override
    public void measure(int measure, double amount) {}
}
