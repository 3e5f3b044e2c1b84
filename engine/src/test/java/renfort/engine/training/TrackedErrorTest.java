package renfort.engine.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.WithEngine;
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

    /** A reward that moves in its last digits stands for a solver that rounds otherwise. */
    @Test
    void aRunReproducesThoughItsExactValuesRoundOtherwise() {
        double[] modelled = {1};
        class OneStep extends Described implements EnvironmentProvider, Environment, Model {
            OneStep() {
                super("one-step", "Pays 1 and ends");
            }

            @Override
            public Environment create(Request request) {
                return this;
            }

            @Override
            public Space space() {
                return Space.of(Factor.numbered("place", 1));
            }

            @Override
            public List<String> actions() {
                return List.of("go");
            }

            @Override
            public int reset(Rng random) {
                return 0;
            }

            @Override
            public int step(int state, int action, Rng random, Feedback feedback) {
                feedback.reward(1);
                feedback.end(Ending.neutral("end"));
                return 0;
            }

            @Override
            public void starts(Starts starts) {
                starts.add(1, 0);
            }

            @Override
            public void outcomes(int state, int action, Outcomes outcomes) {
                outcomes.add(1, 0, modelled[0], Ending.neutral("end"));
            }
        }
        install(new OneStep());
        Run run = train("env=one-step episodes=5 learner.alpha=0.5 track-error=true keep=none");
        modelled[0] = 1 + 1e-14;
        assertThat(reproduces(run)).isTrue();
        assertThat(column(run, 0)).containsExactly(1 - 1.0 / 32);
        modelled[0] = 1.001;
        assertThat(reproduces(run)).isFalse();
    }

    @Test
    void preferencesHaveNoError() {
        assertThatThrownBy(() -> train(randomPlay() + "learner=actor-critic track-error=true"))
                .hasMessageContaining("keeps no action values");
    }
}
