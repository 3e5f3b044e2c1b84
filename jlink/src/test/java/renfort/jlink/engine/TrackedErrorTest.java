package renfort.jlink.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import renfort.engine.experiment.Setting;
import renfort.engine.runs.Run;

/** An error is measured against the values that the learner estimates. */
class TrackedErrorTest extends WithEngine {
    /** Random play here is worth -2 in B and -3 in A, by v(A) = -1 + v(B) and v(B) = -1 + v(B) / 2. */
    private String randomPlay() {
        Path world = write("world.csv", """
                state,action,next_state,probability,reward
                A,left,B,1,-1
                A,right,B,1,-1
                B,left,B,1,-1
                B,right,end,1,-1
                """);
        return "env=mdp " + Setting.quote("env.file=" + world) + " gamma=1 explorer=random episodes=2000 ";
    }

    private double lastError(String settings) {
        Run run = train(randomPlay() + settings);
        double[] errors = run.curve(first(run)).column("error");
        return errors[errors.length - 1];
    }

    @Test
    void anOnPolicyLearnerIsMeasuredAgainstThePolicyThatItPlays() {
        assertThat(lastError("learner=expected-sarsa learner.alpha=1 track-error=true"))
                .isCloseTo(0, within(1e-6));
        assertThat(lastError("learner=expected-sarsa learner.alpha=0 learner.initial=0 track-error=true"))
                .isCloseTo(Math.sqrt((9 + 4) / 2.0), within(1e-6));
    }

    /** The optimum is -2 in A and -1 in B. The best actions of random play are worth -3 and -1. */
    @Test
    void otherLearnersAndThoseThatAskAreMeasuredAgainstTheOptimum() {
        assertThat(lastError("learner=q-learning learner.alpha=1 track-error=true"))
                .isCloseTo(0, within(1e-6));
        assertThat(lastError("learner=expected-sarsa learner.alpha=1 track-error=optimum"))
                .isCloseTo(Math.sqrt(0.5), within(1e-6));
    }

    @Test
    void preferencesHaveNoError() {
        assertThatThrownBy(() -> train(randomPlay() + "learner=actor-critic track-error=true"))
                .hasMessageContaining("keeps no action values");
    }
}
