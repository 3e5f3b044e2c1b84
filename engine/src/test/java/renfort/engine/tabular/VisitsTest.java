package renfort.engine.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.Factor;
import renfort.api.Space;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.results.Learned;
import renfort.engine.results.StateFilter;
import renfort.engine.runs.Run;

class VisitsTest extends WithEngine {
    private long[] visits(Run run) {
        return last(run).visits();
    }

    private Learned last(Run run) {
        return workbench().runs().open(run.id()).learned(first(run)).orElseThrow();
    }

    /** States past a million are counted apart from the others. */
    @Test
    void eachChoiceIsCountedAcrossAResumeAndNotAcrossAFrom() {
        int far = 5_000_000;
        install(new Toy(far + 1, 1, (state, action, feedback) -> far));
        Run run = train("env=toy max-steps=4 episodes=3");
        assertThat(visits(run)).containsExactly(3, 9);
        assertThat(visits(resume(run, 2L, null))).containsExactly(5, 15);
        assertThat(visits(train("env=toy max-steps=1 episodes=2 from=" + run.id())))
                .containsExactly(2, 0);
    }

    @Test
    void aFilterPicksStatesByTheirFactors() {
        Space space = Space.of(Factor.numbered("speed", 3), Factor.labelled("lane", "left", "right"));
        assertThat(IntStream.range(0, 6).filter(StateFilter.parse("speed:0, speed=2,Lane:RIGHT", space)))
                .containsExactly(1, 5);
        assertThatThrownBy(() -> StateFilter.parse("sped:1", space)).hasMessageContaining("did you mean 'speed'");
        assertThatThrownBy(() -> StateFilter.parse("speed:3", space)).hasMessageContaining("from 0 to 2");
    }
}
