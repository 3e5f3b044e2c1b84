package renfort.learners;

import java.util.List;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Transition;
import renfort.api.kit.InitialValues;
import renfort.api.kit.Trajectory;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/**
 * Plays a whole episode, then applies the Q-learning update from its last step back to its first, so that one success
 * reaches the start at once.
 */
public final class BackwardQ implements LearnerProvider {
    private enum CutOff {
        BOOTSTRAP,
        SKIP
    }

    private static final Parameter<CutOff> CUT_OFF =
            Parameter.choice("cut-off", CutOff.BOOTSTRAP, "what to do with an episode that the time limit cut");
    private static final Parameter<Double> CUT_OFF_SCALE =
            Parameter.number("cut-off-scale", 1, Range.UNIT, "multiplies the step size in such an episode");

    @Override
    public String id() {
        return "backward-q";
    }

    @Override
    public String summary() {
        return "Q-learning swept backwards over each finished episode";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(TableLearner.ALPHA, InitialValues.PARAMETER, CUT_OFF, CUT_OFF_SCALE);
    }

    @Override
    public Learner create(Request request) {
        boolean skipCut = request.get(CUT_OFF) == CutOff.SKIP;
        double cutScale = request.get(CUT_OFF_SCALE);
        var episode = new Trajectory();
        return new TableLearner(request) {
            @Override
            public void learn(Transition step) {
                episode.add(step);
            }

            @Override
            public void endEpisode(Transition last) {
                if (last.ended() || !skipCut) {
                    double scale = last.ended() ? 1 : cutScale;
                    double future = last.ended() ? 0 : q.max(last.next());
                    for (int t = episode.length() - 1; t >= 0; t--) {
                        int state = episode.state(t);
                        int action = episode.action(t);
                        double target = episode.reward(t) + last.gamma() * future;
                        q.moveToward(state, action, target, scale * alpha.next(state, action));
                        future = q.max(state);
                    }
                }
                episode.clear();
            }
        };
    }
}
