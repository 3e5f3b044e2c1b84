package renfort.shell.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class KeyBindingsTest {
    @Test
    void frenchNamesGetArrowsAndTheWorldsOwnKeysComeFirst() {
        KeyBindings keys = KeyBindings.of(
                List.of("Gauche", "droite", "rien", "tirer", "klaxon", "ouest"),
                Map.of("space", "tirer", "1", "droite"),
                OptionalInt.of(2));
        assertThat(keys.moves()).isEqualTo(Map.of("left", 0, "1", 1, " ", 3, "2", 4, "3", 5));
        assertThat(keys.help())
                .startsWith("left: Gauche  1: droite  space: tirer")
                .doesNotContain("pause");
    }
}
