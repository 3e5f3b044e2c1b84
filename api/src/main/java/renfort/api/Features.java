package renfort.api;

import java.util.List;
import renfort.api.setting.Range;

/** Real numbers that describe the world more finely than its states do. */
public interface Features extends Ability {
    /** The range of each feature. A value outside it counts as the nearer bound. */
    List<Range> bounds();

    /** Writes the features: the present ones if the world is in this state now, and otherwise typical ones of it. */
    void features(int state, double[] into);
}
