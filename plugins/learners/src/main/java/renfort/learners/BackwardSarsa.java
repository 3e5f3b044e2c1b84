package renfort.learners;

import renfort.api.Learner;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.Trajectory;

/** Sweeps each finished episode backwards with the target r + γ Q(s′, a′), a′ being the action really taken. */
public final class BackwardSarsa extends Described implements OnPolicy {
    public BackwardSarsa() {
        super(
                "backward-sarsa",
                "SARSA swept backwards over each finished episode",
                CutOff.parameters(TableLearner.ALPHA));
    }

    @Override
    public Learner create(Request request) {
        CutOff cutOff = CutOff.of(request);
        var episode = new Trajectory();
        return new OnPolicyTable(request) {
            @Override
            public void learn(Transition step) {
                episode.add(step);
            }

            @Override
            public void endEpisode(Transition last) {
                double scale = cutOff.after(last);
                double future = drawnFuture(last);
                for (int t = episode.length() - 1; t >= 0 && scale > 0; t--) {
                    update(episode.state(t), episode.action(t), episode.reward(t) + last.gamma() * future, scale);
                    future = q.get(episode.state(t), episode.action(t));
                }
                episode.clear();
            }
        };
    }
}
