package renfort.learners;

import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.Trajectory;

/** One coin an episode names the tables; sweeping backwards, L moves toward r + γ E(s′, argmax L(s′, ·)). */
public final class BackwardDoubleQ extends Described implements LearnerProvider {
    public BackwardDoubleQ() {
        super(
                "backward-double-q",
                "Double Q-learning swept backwards over each finished episode",
                CutOff.parameters(TableLearner.ALPHA));
    }

    @Override
    public Learner create(Request request) {
        CutOff cutOff = CutOff.of(request);
        var episode = new Trajectory();
        return new TwinLearner(request) {
            @Override
            public void learn(Transition step) {
                episode.add(step);
            }

            @Override
            public void endEpisode(Transition last) {
                tossCoin();
                double scale = cutOff.after(last);
                double future = last.ended() ? 0 : estimateBest(last.next());
                for (int t = episode.length() - 1; t >= 0 && scale > 0; t--) {
                    update(episode.state(t), episode.action(t), episode.reward(t) + last.gamma() * future, scale);
                    future = estimateBest(episode.state(t));
                }
                episode.clear();
            }
        };
    }
}
