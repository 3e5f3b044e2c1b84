package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static renfort.engine.fixtures.Mutations.MUTATIONS;
import static renfort.engine.fixtures.Mutations.survives;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.CommandProvider;
import renfort.api.InputException;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.table.Columns;
import renfort.engine.advice.Advice;
import renfort.engine.advice.ExperienceLog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.ExperimentFile;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.importing.ImportOptions;
import renfort.engine.importing.ImportedTable;
import renfort.engine.runs.Run;
import renfort.engine.views.CurveChart;
import renfort.engine.views.RunCharts;
import renfort.engine.world.World;

/** Every parser, on seeded mutations of good input: each gives a result, or a message that names its place. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParsersTest extends WithEngine {

    private void survivesInFile(String sample, Consumer<Path> parser) {
        survives(sample, "input\\.txt", text -> parser.accept(write("input.txt", text)));
    }

    private Consumer<Path> checking(String world, String key) {
        return file -> workbench().check(Draft.parse("env=" + world, key + "=" + file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "explorer.epsilon=linear(1, 0.1, over=50%, every=10, floor=0.2)",
                "learner.alpha=harmonic(1, power=0.5, per=visit)",
                "gamma=geometric(0.9, ratio=2/3)",
                "learner.initial=uniform(-1, 1)",
                "steps=5_000e3",
                "env.wind=000111221000",
                "env.slip=1/3",
                "ties=first",
                "from=none"
            })
    void settingsAndSchedules(String sample) {
        String key = sample.substring(0, sample.indexOf('='));
        survives(
                sample.substring(key.length() + 1),
                Pattern.quote(key),
                value -> workbench().check(Draft.parse("env=gridworld", key + "=" + value)));
    }

    @Test
    void experiments() {
        survivesInFile(
                "{\"env\": {\"id\": \"gridworld\", \"map\": \"cliff\"},\n \"learner.alpha\": 0.5, \"seeds\": 2, \"track-error\": false}",
                file -> workbench().resolve(ExperimentFile.read(file)));
    }

    @Test
    void maps() {
        survivesInFile("S..#..1\n.K.D.II\n.1.#CHG\n", checking("gridworld", "env.map"));
        survivesInFile("S..#\n.#..\n...M\n", checking("markov-walker", "env.map"));
    }

    @Test
    void worlds() {
        survivesInFile(
                "{\"outline\": [[0,0],[900,0],[900,700],[0,700]],\n\"obstacles\": [[[300,300],[500,300],[400,450.5]]]}",
                checking("khepera", "env.world"));
    }

    @Test
    void decisionProcesses() {
        survivesInFile(
                "Title\nstate;action;next_state;probability;reward;done\na;go;b;0,5;1;no\na;go;a;50%;-1;no\nb;\"go on\";c;1/1;2;yes\n",
                checking("mdp", "env.file"));
    }

    @Test
    void chains() {
        var chain = (CommandProvider)
                workbench().catalog().get(Kind.COMMAND, "chain").provider();
        Consumer<Path> analyse = file ->
                chain.run(Draft.parse("command." + chain.parameters().get(0).name() + "=" + file)
                        .values(Slot.of(Kind.COMMAND)));
        survivesInFile(",a,b,c\na,0.5,0.5,0\nb,1/3,1/3,1/3\nc,0,0,100%\n", analyse);
        survivesInFile("from,to,probability\na,b,1\nb,a,0.5\nb,b,0.5\n", analyse);
        Consumer<Path> fit = file -> chain.run(
                Draft.parse("command.file=" + file, "command.fit=true").values(Slot.of(Kind.COMMAND)));
        survivesInFile(",0,1,2\n0,1,0,1\n1,0,1,1\n", fit);
        survivesInFile("id,t,place\n1,0,a\n1,1,b\n2,0,b\n2,1,a\n", fit);
    }

    @Test
    void logsAndImportedTables() {
        Consumer<Path> advise = file -> Advice.of(
                ExperienceLog.read(TableFiles.read(file), Columns.NONE, ExperienceLog.RowKind.AUTO), 0.9, () -> {});
        survivesInFile("episode,state,action,reward\n1,a,go,0\n1,b,go,1\n2,a,stay,-1\n", advise);
        survivesInFile(
                "perception\taction\treward\tperception\taction\treward\na\tgo\t0\tb\tgo\t1\nb\tstay\t-1\n", advise);
        Problem problem =
                World.build(workbench().resolve(draft(grid("S./.G"))), 0).problem();
        survivesInFile(
                "0 0 1 2 3 4\n0 1 0.5 0 0 0\n1 0 0 1e-3 0 0\n",
                file -> ImportedTable.read(TableFiles.read(file), problem, ImportOptions.NONE));
        for (String sample : List.of(
                ",up,right,down,left\n\"(0, 1)\",1,2,-inf,4\n\"(1, 0)\",NA,0,0,0\n",
                "state,action,value\nrow=0 column=0,up,1\nrow=0 column=1,left,2\n",
                "Q = array([[0., 1., 2., 3.],\n [1., 1, 1, 1],\n [0, 0, 0, 2],\n [0, 0, 0, 0]])\n")) {
            survivesInFile(sample, file -> ImportedTable.read(TableFiles.read(file), problem, ImportOptions.NONE));
        }
        survivesInFile(",episode,t,s,a,r,s',done\n0,1,0,(0,1),go,1,(1,1),False\n1,1,1,(1,1),go,2,NA,True\n", advise);
    }

    @Test
    void records() throws IOException {
        Run run = train(grid("S.G") + " episodes=3 seeds=2");
        Path record = run.folder().resolve("run.json");
        survives(Files.readString(record), run.id(), text -> {
            write(record.toString(), text);
            workbench()
                    .runs()
                    .list(problem -> {})
                    .forEach(listing -> listing.caption().outline());
            Run opened = workbench().runs().open(run.id());
            opened.startedSeeds().forEach(opened::learned);
            RunCharts.of(opened, opened.startedSeeds(), Optional.empty(), CurveChart.Along.BUDGET);
        });
    }

    @Test
    void archives() throws IOException {
        Run run = train(grid("S.G") + " episodes=3 learner=cbl");
        Path archive = Folders.files(run.folder()).stream()
                .filter(file -> file.toString().endsWith(".zip"))
                .findFirst()
                .orElseThrow();
        byte[] whole = Files.readAllBytes(archive);
        List<double[]> rows = table(run).numbers().rows();
        var random = new Rng(0);
        for (int i = 0; i < MUTATIONS; i++) {
            byte[] damaged =
                    random.chance(0.2) ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
            Files.write(archive, damaged);
            Throwable failure =
                    catchThrowable(() -> assertThat(table(run).numbers().rows()).containsExactlyElementsOf(rows));
            if (failure != null) {
                assertThat(failure).isInstanceOf(InputException.class).hasMessageContaining(run.id());
            }
        }
    }
}
