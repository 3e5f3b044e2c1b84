package renfort.learners;

import renfort.api.Learner;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.StateTable;
import renfort.api.kit.Trajectory;
import renfort.api.setting.Parameter;

/** Monte Carlo control: the target is the return that really followed. A cut episode's rest is estimated. */
public final class MonteCarlo extends Described implements OnPolicy {
    private enum Visits {
        EVERY,
        FIRST
    }

    private static final Parameter<Visits> VISITS =
            Parameter.choice("visits", Visits.EVERY, "which of a pair's visits in an episode are learned from");

    public MonteCarlo() {
        super("monte-carlo", "Learns from whole returns, without bootstrapping", CutOff.parameters(VISITS));
    }

    @Override
    public Learner create(Request request) {
        CutOff cutOff = CutOff.of(request);
        boolean every = request.get(VISITS) == Visits.EVERY;
        var episode = new Trajectory();
        // How often each pair comes in the part of the episode not yet swept.
        var visits = new StateTable(request.problem().space(), request.problem().actionCount());
        return new TableLearner(request) {
            @Override
            public void learn(Transition step) {
                episode.add(step);
                visits.add(step.state(), step.action(), 1);
            }

            @Override
            public void endEpisode(Transition last) {
                double scale = cutOff.after(last);
                double total = drawnFuture(last);
                for (int t = episode.length() - 1; t >= 0; t--) {
                    int state = episode.state(t);
                    int action = episode.action(t);
                    total = episode.reward(t) + last.gamma() * total;
                    boolean first = visits.add(state, action, -1) == 1;
                    if ((every || first) && scale > 0) {
                        q.moveToward(state, action, total, scale * alpha.next(state, action));
                    }
                }
                episode.clear();
            }
        };
    }
}
