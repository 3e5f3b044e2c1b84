package renfort.learners;

import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.Trajectory;

/**
 * Plays a whole episode, then applies the Q-learning update from its last step back to its first, so that one success
 * reaches the start at once.
 */
public final class BackwardQ extends Described implements LearnerProvider {
    public BackwardQ() {
        super(
                "backward-q",
                "Q-learning swept backwards over each finished episode",
                CutOff.parameters(TableLearner.ALPHA));
    }

    @Override
    public Learner create(Request request) {
        CutOff cutOff = CutOff.of(request);
        var episode = new Trajectory();
        return new TableLearner(request) {
            @Override
            public void learn(Transition step) {
                episode.add(step);
            }

            @Override
            public void endEpisode(Transition last) {
                double scale = cutOff.after(last);
                double future = last.ended() ? 0 : q.max(last.next());
                for (int t = episode.length() - 1; t >= 0 && scale > 0; t--) {
                    update(episode.state(t), episode.action(t), episode.reward(t) + last.gamma() * future, scale);
                    future = q.max(episode.state(t));
                }
                episode.clear();
            }
        };
    }
}
