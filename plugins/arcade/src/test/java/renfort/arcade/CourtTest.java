package renfort.arcade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;

class CourtTest implements Feedback {
    private double score;
    private boolean ended;

    /** MinAtar's six actions are stay four times over, left and right. */
    @Test
    void randomPlayScoresAsInMinAtar() {
        var court = new Court(0.1, -10);
        var random = new Rng(0);
        int episodes = 100_000;
        for (int episode = 0; episode < episodes; episode++) {
            ended = false;
            for (int state = court.reset(random); !ended; ) {
                state = court.step(state, Math.max(0, random.nextInt(6) - 3), random, this);
            }
        }
        assertThat(score / episodes).isCloseTo(0.5, within(0.03));
    }

    /** From the right, the ball comes down above the resting paddle, then meets the left wall and a brick. */
    @Test
    void aBounceThenABrick() {
        var court = new Court(0, -10);
        var random = new Rng(0);
        int state = court.reset(random);
        while (court.space().value(state, 2) != 9) {
            state = court.reset(random);
        }
        List<String> seen = new ArrayList<>();
        for (int step = 0; step < 11; step++) {
            state = court.step(state, 0, random, this);
            seen.add(court.space().value(state, 1) + "," + court.space().value(state, 2));
        }
        assertThat(seen).containsExactly("4,8", "5,7", "6,6", "7,5", "8,4", "8,3", "7,2", "6,1", "5,0", "4,0", "4,1");
        assertThat(score).isEqualTo(1);
    }

    @Test
    void aTrialOnASnapshotLeavesThePictureAsItWas() {
        var court = new Court(0, -10);
        var random = new Rng(0);
        int state = court.step(court.reset(random), 1, random, this);
        var halfway = court.draw(state, 0.5);
        Runnable restore = court.snapshot();
        court.step(state, 2, random, this);
        restore.run();
        assertThat(court.draw(state, 0.5)).isEqualTo(halfway);
    }

    @Override
    public void measure(int index, double amount) {
        score += amount;
    }

    @Override
    public void end(Ending ending) {
        ended = true;
    }

    @Override
    public void reward(double amount) {}
}
