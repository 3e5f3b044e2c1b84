package renfort.api.kit;

import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;

/** A world given by its model alone. It is played by drawing from that model, so the two cannot disagree. */
public abstract class ModelledWorld implements Snapshots.Memoryless, Model {
    private final Draw draw = new Draw();

    protected ModelledWorld() {}

    @Override
    public int reset(Rng random) {
        draw.left = random.nextDouble();
        starts(draw);
        return draw.next;
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        draw.left = random.nextDouble();
        outcomes(state, action, draw);
        feedback.reward(draw.reward);
        if (draw.ending != null) {
            feedback.end(draw.ending);
        }
        return draw.next;
    }

    /** Keeps the outcome at which a uniform number runs out, or the last if rounding leaves some over. */
    private static final class Draw implements Starts, Outcomes {
        double left;
        int next;
        double reward;

        @Nullable
        Ending ending;

        @Override
        public void add(double probability, int state) {
            add(probability, state, 0, null);
        }

        @Override
        public void add(double probability, int next, double reward, @Nullable Ending ending) {
            if (left >= 0 && probability > 0) {
                left -= probability;
                this.next = next;
                this.reward = reward;
                this.ending = ending;
            }
        }
    }
}
