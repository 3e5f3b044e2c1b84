package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import renfort.api.InputException;
import renfort.engine.Workbench;
import renfort.engine.advice.Advice;
import renfort.engine.fixtures.WithTables;

/** Tables as numpy, pandas, R and C save them: each gives the values that were saved, or is refused for its true cause. */
class SavedTablesTest extends WithTables {
    private static Stream<DynamicTest> each(String kind, Consumer<String> check) throws IOException {
        return Stream.of(Files.readString(RESOURCES.resolve("saved-" + kind + ".txt"))
                        .split("(?m)^### ", -1))
                .skip(1)
                .map(saved -> {
                    String[] parts = saved.split("\n", 2);
                    String[] title = parts[0].split(" \\| ", 2);
                    return DynamicTest.dynamicTest(kind + " " + title[0], () -> {
                        if (title.length == 1) {
                            check.accept(parts[1]);
                        } else {
                            assertThatThrownBy(() -> check.accept(parts[1]))
                                    .isInstanceOf(InputException.class)
                                    .hasMessageContaining(title[1]);
                        }
                    });
                });
    }

    @TestFactory
    Stream<DynamicTest> aQTable() throws IOException {
        return each("q", text -> {
            Workbench.Import imported = imported(write("q.txt", text), grid("S.H/..G") + " gamma=0.9");
            assertThat(table(imported.run()).numbers().rows())
                    .containsExactly(
                            new double[] {0, 0.21, 0.55, 0.81, 0.125},
                            new double[] {1, 0.3, -1, 0.9, 0.25},
                            new double[] {2, 0, 0, 0, 0},
                            new double[] {3, 0.4, 0.9, 0.45, 0.5},
                            new double[] {4, 0.6, 1, 0.7, 0.35},
                            new double[] {5, 0, 0, 0, 0});
            assertThat(imported.warnings()).allMatch(warning -> warning.endsWith("a title or a note."));
        });
    }

    /** From 0, the first action is worth v = (1.5 + 4 γ) / 2 + γ v / 2, which is 7/3 where γ is a half. */
    @TestFactory
    Stream<DynamicTest> aDecisionProcess() throws IOException {
        return each("mdp", text -> {
            Workbench.Solved plan = solve("env=mdp gamma=0.5 env.file=" + write("p.txt", text));
            assertThat(plan.solution().startValue()).isCloseTo(7 / 3.0, within(1e-12));
            assertThat(plan.table().layout().space().factors().get(0).labels()).containsExactly("0", "1", "2");
            assertThat(plan.warnings()).singleElement().asString().contains("never left", "'2'");
        });
    }

    @TestFactory
    Stream<DynamicTest> aLog() throws IOException {
        return each("log", text -> {
            Advice advice = advise(write("log.txt", text));
            assertThat(advice.values()).isEqualTo(Map.of("0", Map.of("0", 10.0, "1", 6.5), "1", Map.of("0", 10.0)));
            assertThat(advice.episodes()).isEqualTo(3);
            assertThat(advice.warnings()).isEmpty();
        });
    }

    /** The principal minors of I − P, worked in fractions, are as 25, 40 and 34. */
    @TestFactory
    Stream<DynamicTest> aChain() throws IOException {
        return each("chain", text -> {
            JsonObject law =
                    chain(text, "").getValue("/closedClasses/0/stationary").asJsonObject();
            List<String> names = text.contains("sun") ? List.of("sun", "fog", "rain") : List.copyOf(law.keySet());
            assertThat(names.stream().mapToDouble(name -> at(law, "/" + name)).toArray())
                    .containsExactly(new double[] {25 / 99.0, 40 / 99.0, 34 / 99.0}, within(1e-12));
        });
    }

    @TestFactory
    Stream<DynamicTest> aWalk() throws IOException {
        return each(
                "walk",
                text -> assertThat(chain(text, "fit=true").get("transitions").toString())
                        .isEqualTo(chain("sun sun rain sun fog fog rain sun", "fit=true")
                                .get("transitions")
                                .toString())
                        .contains("\"fog\":{\"rain\":0.5,\"fog\":0.5}"));
    }
}
