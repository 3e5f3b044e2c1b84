package renfort.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SpaceTest {
    private final Space space =
            Space.of(Factor.numbered("row", 4), Factor.numbered("column", 12), Factor.labelled("has-key", "no", "yes"));

    @Test
    void statesDecodeToWords() {
        assertThat(space.size()).isEqualTo(96);
        assertThat(space.state(3, 2, 1)).isEqualTo(77);
        assertThat(space.name(77)).isEqualTo("row=3 column=2 has-key=yes");
        assertThat(Space.of(Factor.labelled("mood", "calm", "cross")).name(1)).isEqualTo("cross");
    }

    @Test
    void aValueOutsideItsFactorIsNamed() {
        assertThatThrownBy(() -> space.state(0, 12, 0)).hasMessage("column is 12, outside 0 to 11");
    }

    @Test
    void aSpaceThatWouldOverflowIsRefused() {
        assertThatThrownBy(() -> Space.of(Factor.numbered("a", 1 << 16), Factor.numbered("b", 1 << 16)))
                .hasMessageContaining("at most");
    }
}
