package renfort.khepera;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Stop;
import renfort.api.StoppingRule;

/** Context C2: the units must also keep the wall in sight. It is learned after some successes in a row on each side. */
final class WallFollowing extends BumpAvoidance implements StoppingRule {
    private static final int LONGEST_BLIND = 30;

    private final int streak;
    private final int[] streaks = new int[2];
    private int blindSteps;

    WallFollowing(List<Arena> arenas, UnitRules rules, int streak) {
        super(arenas, Optional.of(rules));
        this.streak = streak;
    }

    @Override
    public List<Ending> endings() {
        return List.of(BUMP, UnitRules.LOST_WALL);
    }

    @Override
    List<String> warningsOf(List<Fairness> fairness) {
        List<String> warnings = new ArrayList<>(super.warningsOf(fairness));
        if (fairness.stream().noneMatch(Fairness::hasOutsideCorner)) {
            warnings.add(
                    "The world has no outside corner, so the robot cannot learn to go round one; add an obstacle.");
        }
        return warnings;
    }

    @Override
    void begin(Starts starts, Rng random) {
        blindSteps = 0;
        super.begin(starts, random);
    }

    @Override
    boolean keepsToRules(Feedback feedback) {
        blindSteps = robot.reading(side) < FAINTEST_WALL ? blindSteps + 1 : 0;
        if (blindSteps == LONGEST_BLIND) {
            feedback.reward(-1);
            feedback.end(UnitRules.LOST_WALL);
        }
        return blindSteps < LONGEST_BLIND;
    }

    @Override
    public Optional<Stop> judge() {
        int lead = lead(state());
        streaks[lead] = succeeded ? streaks[lead] + 1 : 0;
        return Math.min(streaks[0], streaks[1]) >= streak ? Optional.of(new Stop("solved", "")) : Optional.empty();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(streaks[0]);
        out.writeInt(streaks[1]);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        streaks[0] = in.readInt();
        streaks[1] = in.readInt();
    }
}
