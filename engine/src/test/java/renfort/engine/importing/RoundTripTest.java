package renfort.engine.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import renfort.api.vector.SimulatorProvider;
import renfort.engine.Workbench;
import renfort.engine.catalog.Kind;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.fixtures.WithTables;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.views.CsvExport;

/** What is exported imports again, in any order of rows and columns, and gets the same grade. */
class RoundTripTest extends WithTables {
    static Stream<String> worlds() {
        return Stream.concat(
                BuiltIns.CATALOG.of(Kind.ENVIRONMENT).stream()
                        .filter(plugin -> !(plugin.provider() instanceof SimulatorProvider))
                        // An import has no steps behind it, so it meets this maze before the change.
                        .filter(plugin -> !plugin.id().equals("changing-maze"))
                        .map(plugin -> "env=" + plugin.id()),
                Stream.of(
                        "env=gridworld env.map=lake8x8",
                        "env=gridworld env.map=four-by-three history=2",
                        "env=traffic-light env.sees=colour"));
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void everyWorldsTable(String world) {
        var random = new Random(world.hashCode());
        String settings = world + " seed=" + random.nextInt(1000) + " max-steps=50 gamma=0.9";
        Run run = train(settings + " learner=q-learning learner.initial=0 steps=3000 episodes=none seeds=1");
        ValueTable table = table(run);
        for (CsvExport export : List.of(CsvExport.q(table), wide(table))) {
            Workbench.Import imported = imported(write("q.csv", shuffled(export, random)), settings);
            assertThat(table(imported.run()).numbers().rows())
                    .containsExactlyElementsOf(table.numbers().rows());
            assertThat(grade(imported.run())).isEqualTo(grade(run));
            assertThat(imported.warnings()).allMatch(warning -> warning.startsWith("The table has"));
        }
        Run policy = imported(write("policy.csv", shuffled(CsvExport.policy(table), random)), settings)
                .run();
        assertThat(CsvExport.policy(table(policy)).rows().get())
                .containsExactlyElementsOf(CsvExport.policy(table).rows().get().toList());
    }

    @Test
    void namesThatLookLikeFormulasNumbersOrTuples() {
        String world = "env=mdp gamma=0.9 env.file=" + write("p.csv", """
                        state,action,next_state,probability,reward
                        =A1,-x,2,1,0
                        =A1,"b, c",end,1,0.5
                        2,-x,"(0, 1)",1,0
                        2,1,end,1,0
                        "(0, 1)",0,1,1,0
                        1,@,end,1,1
                        1,0,end,1,-1
                        """);
        Run run = train(world + " steps=3000");
        Run again = imported(write("q.csv", shuffled(CsvExport.q(table(run)), new Random(0))), world)
                .run();
        assertThat(table(again).numbers().rows())
                .containsExactlyElementsOf(table(run).numbers().rows());
    }

    @Test
    void namesThatHoldSemicolons() {
        String world = "env=mdp gamma=0.9 env.file=" + write("p.csv", """
                        state,action,next_state,probability,reward
                        "0;-1",go,"a;=b",1,0
                        "0;-1",stop,end,1,0.5
                        "a;=b",go,"0;1",1,0
                        "0;1",go,end,1,1
                        """);
        ValueTable table = table(train(world + " steps=3000"));
        for (CsvExport export : List.of(CsvExport.q(table), wide(table))) {
            Run again = imported(write("q.csv", export.text()), world).run();
            assertThat(table(again).numbers().rows())
                    .containsExactlyElementsOf(table.numbers().rows());
        }
    }

    private static List<Double> grade(Run run) {
        SeedResult seed = first(run);
        return Stream.of(
                        seed.greedy().evalReturn(),
                        seed.exact().exactReturn(),
                        seed.exact().policyValue(),
                        seed.exact().optimalValue())
                .toList();
    }

    /** One state a line, with -inf for what is illegal. */
    private static CsvExport wide(ValueTable table) {
        List<String> actions = table.layout().actions();
        return new CsvExport(
                Stream.concat(Stream.of("state"), actions.stream()).toList(),
                () -> IntStream.range(0, table.size())
                        .mapToObj(row -> Stream.<Object>concat(
                                        Stream.of(table.stateName(row)),
                                        IntStream.range(0, actions.size()).mapToObj(action -> table.value(row, action)))
                                .toList()));
    }

    private static String shuffled(CsvExport export, Random random) {
        List<Integer> columns = new ArrayList<>(
                IntStream.range(0, export.columns().size()).boxed().toList());
        Collections.shuffle(columns, random);
        List<List<Object>> rows = new ArrayList<>(export.rows()
                .get()
                .map(row -> columns.stream().map(row::get).toList())
                .toList());
        Collections.shuffle(rows, random);
        var text = new StringWriter();
        new CsvExport(columns.stream().map(export.columns()::get).toList(), rows::stream).write(text);
        return text.toString();
    }
}
