package renfort.learners;

import java.util.Optional;
import renfort.api.Learner;
import renfort.api.Policy;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.Trajectory;

/** One coin an episode names the tables; sweeping backwards, L moves toward r + γ E(s′, a′). */
public final class BackwardDoubleSarsa extends Described implements OnPolicy {
    public BackwardDoubleSarsa() {
        super(
                "backward-double-sarsa",
                "Double SARSA swept backwards over each finished episode",
                CutOff.parameters(TableLearner.ALPHA));
    }

    @Override
    public Learner create(Request request) {
        CutOff cutOff = CutOff.of(request);
        Policy policy = request.policy();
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
                double future = last.ended() ? 0 : estimate(last.next(), policy.draw(last.next(), random));
                for (int t = episode.length() - 1; t >= 0 && scale > 0; t--) {
                    update(episode.state(t), episode.action(t), episode.reward(t) + last.gamma() * future, scale);
                    future = estimate(episode.state(t), episode.action(t));
                }
                episode.clear();
            }

            @Override
            public Optional<String> shortfall() {
                return super.shortfall().or(() -> Shortfalls.ofExploring(this, policy, firstTable()));
            }
        };
    }
}
