package renfort.khepera;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.WithEngine;

class UnfairWorldTest extends WithEngine {
    private List<String> warnings(String world) {
        return train("env=khepera steps=1 max-steps=1 " + Setting.quote("env.world=" + world))
                .record()
                .warnings()
                .stream()
                .filter(warning -> warning.startsWith("The world "))
                .toList();
    }

    @Test
    void aRunKeepsWhatIsUnfairInItsWorld() {
        String json =
                "{\"outline\":[[0,0],[1000,0],[0,500]],\"obstacles\":[[[200,100],[205,100],[205,105],[200,105]]]}";
        assertThat(String.join("\n", warnings(write("unfair.json", json).toString())))
                .contains("26.6 degrees at (1000, 0)", "obstacle 1, of 5 mm");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "home",
                "blocks",
                "maze",
                "trap",
                "corridor",
                "cross",
                "pillars",
                "octagon",
                "../examples/flat-world.json"
            })
    void fairWorldsGetNoWarning(String world) {
        assertThat(warnings(world)).isEmpty();
    }

    @Test
    void theBareAndTheSlantedRoomDo() {
        assertThat(warnings("room")).singleElement().asString().contains("no outside corner");
        assertThat(warnings("slant")).singleElement().asString().contains("inside corner under 90");
        assertThat(warnings("any")).isEqualTo(warnings("slant"));
    }
}
