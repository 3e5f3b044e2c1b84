package renfort.api;

/** A number that may change as training goes on, such as a step size. The engine saves its visit counts. */
public interface Rate {
    /** For a learner: the value for one update of this pair, which counts as a visit. */
    double next(int state, int action);

    /** For an explorer: the value for one choice in this state, which counts as a visit. */
    default double next(int state) {
        return next(state, 0);
    }

    /** What {@link #next(int)} would return, without counting a visit. */
    double peek(int state);

    /** A rate that never changes, for tests of a plugin's rule. */
    static Rate constant(double value) {
        return new Rate() {
            @Override
            public double next(int state, int action) {
                return value;
            }

            @Override
            public double peek(int state) {
                return value;
            }
        };
    }
}
