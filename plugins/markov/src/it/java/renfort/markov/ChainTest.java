package renfort.markov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.fixtures.WithChains;

class ChainTest extends WithChains {
    private static final String CAT = ",sleep,eat,revolt\nsleep,0.5,0.3,0.2\neat,0.5,0.5,0\nrevolt,0.6,0.4,0";

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",a,b\na,0.9,0.1\nb,0.5,0.5",
                "Weather\n\nfrom/to;a;b\na;0,9;0,1\nb;1/2;1/2",
                "a b\na 90 10\nb 50 50",
                "\tb\ta\na\t10%\t90%\nb\t50%\t50%",
                "a,b\n0.9,0.1\n0.5,0.5",
                "b,a,\n0.1,0.9,a\n0.5,0.5,b",
                ",a,b,remark\na,0.9,0.1,checked\nb,0.5,0.5,",
                ",a,b\n,-,-\na,0.9,0.1\nb,0.5,0.5",
                "From,To,Probability\na,a,0.9\na,b,0.1\nb,a,0.5\nb,b,0.5"
            })
    void everySpellingGivesTheSameLaw(String table) {
        assertThat(at(chain(table, ""), "/closedClasses/0/stationary/a")).isCloseTo(5 / 6.0, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Weather model~0.9 0.1~0.5 0.5 | 0
            Exercise 3~0.9 0.1~0.5 0.5    | 0
            1 2~1 0.9 0.1~2 0.5 0.5       | 1
            0,1~0.9,0.1~0.5,0.5           | 0
            ,7,3~7,0.9,0.1~3,0.5,0.5      | 7
            """)
    void titlesAndNumberedHeadersAreNotRows(String table, String first) {
        assertThat(at(chain(table.replace('~', '\n'), "weights=true"), "/closedClasses/0/stationary/" + first))
                .isCloseTo(5 / 6.0, within(1e-12));
    }

    @Test
    void rowsMustAddUpWithinRounding() {
        assertThat(at(chain("0.33 0.33 0.33\n0.33 0.33 0.33\n0.33 0.33 0.33", ""), "/closedClasses/0/stationary/2"))
                .isCloseTo(1 / 3.0, within(1e-12));
        assertThat(at(chain(",1,2\n1,0,1\n2,1,0", ""), "/closedClasses/0/stationary/2"))
                .isEqualTo(0.5);
        assertThatThrownBy(() -> chain("0.5,0.5\n0.5,0.4", ""))
                .hasMessageContaining("line 2: the row of '1' sums to 0.9, not 1");
        assertThatThrownBy(() -> chain("0.5,0.5\n50,50", "")).hasMessageContaining("sums to 100");
        assertThatThrownBy(() -> chain("0.5,0.5,0\n0.5,0.5,0", "")).hasMessageContaining("must be square");
        assertThatThrownBy(() -> chain(",a,b\na,0.5,0.2\nb,0.5,0.8", "")).hasMessageContaining("transpose");
        assertThatThrownBy(() -> chain("a,b,c\n0.5,0.5\n0.2,0.8", "")).hasMessageContaining("each of the 2 states");
        assertThatThrownBy(() -> chain("O.5,0.5,0\n0.2,0.8,0\n0,0,1", ""))
                .hasMessageContaining("line 1, column 1: 'O.5' is not a number");
        assertThat(at(chain("1,3\n2,0", "weights=true"), "/closedClasses/0/stationary/0"))
                .isCloseTo(4 / 7.0, within(1e-12));
    }

    @Test
    void reducibleAndPeriodic() {
        JsonObject found = chain("0.5 0.125 0 0.375\n0 0 1 0\n0 1 0 0\n0 0 0 1", "to=3");
        assertThat(Stream.of(
                                "/closedClasses/0/period",
                                "/closedClasses/0/stationary/2",
                                "/closedClasses/0/reachedFrom/0",
                                "/closedClasses/1/period",
                                "/closedClasses/1/reachedFrom/0",
                                "/absorptionTime/0")
                        .map(pointer -> at(found, pointer)))
                .containsExactly(2.0, 0.5, 0.25, 1.0, 0.75, 2.0);
        assertThat(found.getValue("/hittingTime/0")).isEqualTo(JsonValue.NULL);
        assertThat(at(chain("0.9 0.1\n0.5 0.5", "to=1"), "/hittingTime/0")).isCloseTo(10, within(1e-12));
    }

    @Test
    void aForbiddenStateRenormalisesTheRow() {
        JsonObject found = chain("0.5 0.3 0.2\n0.5 0.3 0.2\n0.5 0.3 0.2", "walk=100000 forbid=0");
        assertThat(at(found, "/visits/0")).isZero();
        assertThat(at(found, "/visits/1")).isCloseTo(60_000, within(4 * Math.sqrt(100_000 * 0.24)));
        assertThatThrownBy(() -> chain("0 1\n1 0", "walk=5 forbid=1"))
                .hasMessageContaining("no move is allowed from the state '0'");
    }

    @Test
    void durationsFlagsAndMemory() {
        // A sleep of 3.5 ticks on average, then one tick awake.
        assertThat(at(
                        chain(",sleep,awake\nsleep,0.9,0.1\nawake,1,0", "durations=sleep:3-4"),
                        "/closedClasses/0/shares/sleep"))
                .isCloseTo(3.5 / 4.5, within(1e-12));

        JsonObject flagged = chain(CAT, "flags=scar:revolt");
        assertThat(flagged.getValue("/closedClasses/0/stationary").asJsonObject())
                .containsOnlyKeys("sleep+scar", "eat+scar", "revolt+scar");
        assertThat(at(flagged, "/closedClasses/0/shares/eat"))
                .isCloseTo(at(chain(CAT, ""), "/closedClasses/0/stationary/eat"), within(1e-12));

        JsonObject ruled = chain(CAT, "never=sleep/revolt/sleep walk=1000");
        assertThat(ruled.getValue("/closedClasses/0/stationary").asJsonObject())
                .containsKey("revolt>eat")
                .doesNotContainKey("revolt>sleep");
        assertThat(ruled.get("path").toString())
                .contains("\"sleep\",\"revolt\"")
                .doesNotContain("\"sleep\",\"revolt\",\"sleep\"");
    }

    @Test
    void tenFlagsCostOnlyTheStatesThatOccur() {
        String uniform = "0.1 ".repeat(10).concat("\n").repeat(10);
        String flags = IntStream.range(0, 10).mapToObj(i -> "f" + i + ":" + i).collect(Collectors.joining(","));
        assertThat(at(chain(uniform, "flags=" + flags), "/states")).isEqualTo(10 * 512);
    }

    @Test
    void aFittedStateThatIsNeverLeftIsReported() {
        JsonObject found = chain("a a b a c\nb b", "fit=true");
        assertThat(at(found, "/transitions/a/b")).isEqualTo(1 / 3.0);
        assertThat(found.get("neverLeft").toString()).isEqualTo("[\"c\"]");
        assertThat(found.get("closedClasses")).isEqualTo(JsonValue.NULL);
    }

    /** A walk on a graph stays at each node in proportion to its degree. This one is too wide for a band. */
    @Test
    void aLargeGridIsSolved() {
        int side = 180;
        var table = new StringBuilder("from,to,probability\n");
        for (int cell = 0; cell < side * side; cell++) {
            for (int next : new int[] {cell % side == side - 1 ? -1 : cell + 1, cell + side}) {
                if (next >= 0 && next < side * side) {
                    table.append(cell + "," + next + ",1\n" + next + "," + cell + ",1\n");
                }
            }
        }
        JsonObject found = chain(table.toString(), "weights=true");
        assertThat(at(found, "/closedClasses/0/period")).isEqualTo(2);
        assertThat(at(found, "/closedClasses/0/stationary/0"))
                .isCloseTo(2.0 / (4 * side * (side - 1)), withinPercentage(1e-6));
    }
}
