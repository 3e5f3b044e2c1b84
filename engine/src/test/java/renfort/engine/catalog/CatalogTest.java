package renfort.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.fixtures.Toy;
import renfort.engine.runs.RunRecord;

class CatalogTest {
    private static List<Plugin> own(String id, String source) {
        var world = new Toy(1, 1, (state, action, feedback) -> 0) {
            @Override
            public String id() {
                return id;
            }
        };
        return Plugin.of(world, "1", source, () -> source);
    }

    @Test
    void aUsersPluginTakesThePlaceOfABuiltInOneOfItsKind() {
        Catalog catalog = BuiltIns.CATALOG.with(own("taxi", "Taxi.java")).with(own("sarsa", "Sarsa.java"));
        assertThat(catalog.named("taxi")).extracting(Plugin::source).containsExactly("Taxi.java");
        assertThat(catalog.named("sarsa")).extracting(Plugin::source).containsExactly("Sarsa.java", Catalog.BUILT_IN);
    }

    @Test
    void twoOfAUsersOwnAreRefusedUnlessTheyAreTheSameCode() {
        Catalog catalog = BuiltIns.CATALOG.with(own("taxi", "Taxi.java"));
        assertThat(catalog.with(own("taxi", "Taxi.java")).all()).isEqualTo(catalog.all());
        assertThatThrownBy(() -> catalog.with(own("taxi", "Cab.java")))
                .hasMessageStartingWith("Cab.java: the id of environment 'taxi' is already taken (Taxi.java)");
        assertThatThrownBy(() -> catalog.with(Toy.line(1), new Toy(1, 1, (state, action, feedback) -> 0) {}))
                .hasMessageContaining("the id of environment 'toy' is already taken");
    }

    @Test
    void aRecordThatDoesNotSayItsSourceMeansABuiltInPluginOnlyByItsVersion() {
        Plugin builtIn = BuiltIns.CATALOG.get(Kind.ENVIRONMENT, "taxi");
        Plugin own = own("taxi", "Taxi.java").get(0);
        assertThat(Stream.of(builtIn, own)
                        .filter(new RunRecord.PluginStamp(Kind.ENVIRONMENT, "taxi", "unversioned", "", "")::mayBe))
                .containsExactly(own);
        assertThat(Stream.of(builtIn, own)
                        .filter(new RunRecord.PluginStamp(Kind.ENVIRONMENT, "taxi", "0.1.0", "", "")::mayBe))
                .containsExactly(builtIn, own);
    }
}
