package renfort.engine.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class SampleTest {
    @Test
    void fiveSeedsByHand() {
        Sample sample = Sample.of(0, 1, 0, 1, 0);
        assertThat(sample.mean()).isEqualTo(0.4);
        assertThat(sample.median()).isEqualTo(0);
        assertThat(sample.standardError()).isCloseTo(0.245, within(5e-4));
    }
}
