package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.engine.Workbench;
import renfort.engine.advice.Advice;
import renfort.engine.fixtures.WithTables;
import renfort.engine.views.CsvExport;

/** Files that users really wrote, each with the value that they meant. */
class ReportedTablesTest extends WithTables {
    private static final Path FILES = RESOURCES.resolve("reported");

    private JsonObject chainIn(String file, String options) throws IOException {
        return chain(Files.readString(FILES.resolve(file)), options);
    }

    @ParameterizedTest
    @CsvSource({
        "q-named-columns.csv, gridworld env.map, corridor.txt",
        "q-own-export.csv, gridworld env.map, corridor.txt",
        "q-pandas.csv, gridworld env.map, corridor.txt",
        "q-dimensions.txt, gridworld env.map, corridor.txt",
        "q-python-list.txt, gridworld env.map, corridor.txt",
        "q-numbered.csv, mdp env.file, mdp-numbered.csv"
    })
    void anOptimalTableIsGradedSo(String file, String setting, String world) {
        Workbench.Import imported =
                imported(FILES.resolve(file), "gamma=0.9 env=" + setting + "=" + FILES.resolve(world));
        assertThat(first(imported.run()).exact().policyValue()).isCloseTo(0.81, within(1e-12));
        assertThat(imported.warnings()).isEmpty();
    }

    @Test
    void aStakeOfNothingAtTheEndsLeavesTheOthersAsTheyAre() {
        Path timid = write("timid.csv", "state,action\n0,0\n1,1\n2,1\n3,1\n4,0");
        assertThat(CsvExport.policy(table(imported(timid, "env=gambler env.goal=4 env.p=0.6")
                                .run()))
                        .rows()
                        .get())
                .containsExactly(List.of("1", "1"), List.of("2", "1"), List.of("3", "1"));
    }

    @Test
    void aMissingColumnIsNamed() {
        assertThatThrownBy(() -> imported(
                        FILES.resolve("q-missing-column.csv"), "env=gridworld env.map=" + FILES.resolve("square.txt")))
                .hasMessageContaining("line 1: each action needs a column, and 'left' is missing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mdp-float-state.csv | env=mdp gamma=1 env.file    | 6
            mdp-termine.csv     | env=mdp env.file            | 5
            mdp-french.csv      | env=mdp env.file            | 1
            mdp-prob.csv        | env=mdp env.file            | 3
            mdp-minus-inf.csv   | env=mdp env.file            | 3
            map-python.txt      | env=gridworld env.map       | 0.99
            map-digits.txt      | env=gridworld env.legend=1:wall,0:floor,2:start,3:goal env.map | 0.99
            """)
    void aWorldHasItsOptimum(String file, String settings, double value) {
        assertThat(solve(settings + "=" + FILES.resolve(file)).solution().startValue())
                .isCloseTo(value, within(1e-12));
    }

    @Test
    void aMapOfDigitsIsShownItsLegend() {
        assertThatThrownBy(() -> solve("env=gridworld env.map=" + FILES.resolve("map-digits.txt")))
                .hasMessageContaining("env.legend=1:KIND,2:KIND,0:KIND,3:KIND, where KIND is one of start, goal");
    }

    @ParameterizedTest
    @CsvSource({
        "log-truncated.csv, hall, on, 10, 3",
        "log-transitions.csv, hall, on, 9, 2",
        "log-episode-reward.csv, A, z, 5, 3",
        "log-pasted.csv, A, go, 10, 2",
        "log-tuples.csv, '(0,0)', right, 1, 1"
    })
    void aLogGivesItsBestAction(String file, String state, String action, double value, int episodes) {
        Advice advice = advise(FILES.resolve(file));
        assertThat(advice.policy()).containsEntry(state, action);
        assertThat(advice.values().get(state)).containsEntry(action, value);
        assertThat(advice.episodes()).isEqualTo(episodes);
    }

    @Test
    void walksAreCounted() throws IOException {
        assertThat(chainIn("walk-na.txt", "fit=true").get("transitions"))
                .hasToString("{\"dry\":{\"dry\":0.2,\"wet\":0.8},\"wet\":{\"dry\":1.0}}");
        JsonObject headed = chainIn("walk-header.csv", "fit=true");
        assertThat(headed.getInt("states")).isEqualTo(2);
        assertThat(warnings(headed)).singleElement().asString().contains("'sky'", "header=false");
        assertThat(chainIn("walk-header.csv", "fit=true header=false").getInt("states"))
                .isEqualTo(3);
        JsonObject visits = chainIn("walk-long.csv", "fit=true");
        assertThat(visits.getValue("/transitions/door")).hasToString("{\"shelf\":0.5,\"till\":0.5}");
        assertThat(warnings(visits))
                .containsExactly(
                        "These states are never reached from another: 'door'.", "These states are never left: 'till'.");
    }

    @Test
    void chainsMatchTheirHeadersToTheirRows() throws IOException {
        assertThat(at(chainIn("chain-float-header.csv", ""), "/closedClasses/0/stationary/0"))
                .isCloseTo(5 / 6.0, within(1e-12));
        assertThatThrownBy(() -> chainIn("chain-crosstab.csv", ""))
                .hasMessageContaining("'door' has no column and 'till' has no row");
    }
}
