package renfort.engine.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import renfort.engine.files.Folders;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.runs.Run;

/** The setting {@code from}. */
class StartingValuesTest extends WithEngine {
    @Test
    void theDefaultsDoNotOverwriteLoadedValues() {
        Run teacher = train("env=gridworld env.map=lake4x4 steps=1e6");
        Run pupil = train("env=gridworld env.map=lake4x4 episodes=1 from=last");
        assertThat(pupil.record().experiment()).containsEntry("explorer.epsilon", "0.1");
        // Values lie between 0 and 1, and a single visit at the usual first step size could move one all the way.
        assertThat(table(pupil).value(0)).isCloseTo(table(teacher).value(0), within(0.05));
    }

    @Test
    void aRunStartsFromAnothersValuesAndCarriesThem() throws IOException {
        Run teacher = train("env=gridworld episodes=2000 seeds=2");
        Run pupil = train("env=gridworld learner=sarsa steps=0 from=" + teacher.id() + ":1");
        assertThat(table(pupil).numbers().rows().toArray())
                .isEqualTo(workbench()
                        .table(teacher, teacher.seed(OptionalLong.of(1)), Monitor.silent())
                        .numbers()
                        .rows()
                        .toArray());
        Folders.delete(teacher.folder());
        assertThat(reproduces(resume(pupil, 10L, null))).isTrue();
        assertThatThrownBy(() -> train("env=gridworld learner=actor-critic from=last"))
                .hasMessageContaining("cannot start from another run's");
        assertThatThrownBy(() -> train("env=gridworld env.map=windy from=last"))
                .hasMessageContaining("was learned on the states");
    }
}
