package renfort.learners;

import java.util.stream.Stream;
import renfort.api.Transition;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** What a learner that waits for an episode's end does with one that the time limit cut. */
record CutOff(double scale) {
    private enum Rule {
        BOOTSTRAP,
        SKIP
    }

    private static final Parameter<Rule> RULE =
            Parameter.choice("cut-off", Rule.BOOTSTRAP, "what to do with an episode that the time limit cut");
    private static final Parameter<Double> SCALE =
            Parameter.number("cut-off-scale", 1, Range.UNIT, "multiplies the step size in such an episode");

    static CutOff of(Settings settings) {
        return new CutOff(settings.get(RULE) == Rule.SKIP ? 0 : settings.get(SCALE));
    }

    /** The parameters of such a learner. Its own include its step size. */
    static Parameter<?>[] parameters(Parameter<?>... own) {
        return Stream.concat(Stream.of(own), Stream.of(TableLearner.INITIAL, RULE, SCALE))
                .toArray(Parameter<?>[]::new);
    }

    /** What multiplies the step size in the episode that this step ends; 0 to skip it. */
    double after(Transition last) {
        return last.ended() ? 1 : scale;
    }
}
