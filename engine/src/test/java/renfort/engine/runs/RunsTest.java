package renfort.engine.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import renfort.api.InputException;
import renfort.engine.Workbench;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.ValueTable;

class RunsTest extends WithEngine {
    @Test
    void aRunOpensWithoutItsPluginsAndReadsBackExactly() {
        install(Toy.line(0.1, 1e-300, 1 / 3.0));
        Run run = train("env=toy learner.alpha=1 gamma=0 episodes=1");
        var bare = new Workbench(BuiltIns.CATALOG, workbench().runs());
        Run opened = bare.runs().find("last");
        assertThat(opened.record()).isEqualTo(run.record());
        ValueTable table = bare.table(opened, first(opened), Monitor.silent());
        assertThat(table.numbers().column("a0")).containsExactly(0.1, 1e-300, 1 / 3.0);
    }

    @Test
    void aRunCarriesItsInputsAndNothingOfThisMachine() throws IOException {
        Run run = train(grid("S.H/..G") + " episodes=20");
        Files.delete(folder.resolve("map.txt"));
        Files.move(run.folder(), Files.createDirectory(folder.resolve("moved")).resolve(run.id()));
        Run moved = new RunStore(folder.resolve("moved")).find(run.id().substring(0, 12));
        assertThat(workbench().reproduce(moved, Monitor.silent()).identical()).isTrue();
        assertThat(Files.readString(moved.folder().resolve("run.json")))
                .doesNotContain(folder.toString(), System.getProperty("user.name"))
                .contains("\"inputs/env.map/map.txt\"", "\"format\": 1", "codeHash", "\"learner.initial\"");
        assertThat(moved.folder().resolve(".gitattributes")).hasContent("* -text");
    }

    @Test
    void aRecordCannotNameAFileOutsideItself() throws IOException {
        Run run = train(grid("SG") + " episodes=1");
        Path record = run.folder().resolve("run.json");
        Files.writeString(record, Files.readString(record).replace("inputs/env.map/map.txt", "../../map.txt"));
        assertThatThrownBy(() -> reproduces(run)).hasMessageContaining("env.map names a file outside the run");
    }

    @Test
    void aTableThatWasNotKeptIsTrainedAgain() {
        String settings = "env=gridworld env.map=lake4x4 episodes=300 seeds=2 ";
        Run firstOnly = train(settings + "keep=first");
        assertThat(firstOnly.record().seeds())
                .extracting(seed -> firstOnly.learned(seed).isPresent())
                .containsExactly(true, false);
        assertThat(column(train(settings + "keep=none"), 1)).isEqualTo(column(firstOnly, 1));
    }

    @Test
    void aChangedWorldHasItsDefaultsResolvedAnewAndMustHaveTheSameShape() {
        Run run = train("env=gridworld env.map=lake4x4 steps=1e6");
        Path plain = write("plain.txt", "S...\n....\n....\n...G");
        // The lake's slip would apply only if its defaults had been carried over.
        assertThat(evaluate(run, 1, "env.map=" + plain).grade().exact().optimalValue())
                .isCloseTo(Math.pow(0.99, 5), within(1e-12));
        assertThatThrownBy(() -> evaluate(run, 1, "env.map=lake8x8"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("row (4) by column (4)", "row (8) by column (8)");
    }

    @Test
    void aTableIsRefusedUnderOtherActions() {
        var actions = new AtomicReference<>(List.of("left", "right"));
        install(new Toy(1, 2, (state, action, feedback) -> 0) {
            @Override
            public List<String> actions() {
                return actions.get();
            }
        });
        Run run = train("env=toy steps=5 max-steps=1");
        actions.set(List.of("right", "left"));
        assertThatThrownBy(() -> resume(run, 1L, null)).hasMessageContaining("was learned on the actions left, right");
    }

    @Test
    void aDamagedRunIsReportedAndHarmsNoOther() throws IOException {
        Run cut = train("env=gridworld episodes=1");
        Run newer = train("env=gridworld episodes=2");
        Run sound = train("env=gridworld episodes=3");
        Files.writeString(cut.folder().resolve("run.json"), "{\"format\": 1, \"da");
        Files.writeString(newer.folder().resolve("run.json"), "{\"format\": 99}");
        List<String> problems = new ArrayList<>();
        assertThat(workbench().runs().list(problems::add))
                .extracting(RunListing::id)
                .containsExactly(sound.id());
        assertThat(problems)
                .satisfiesExactly(
                        first -> assertThat(first).contains(cut.id(), "malformed"),
                        second -> assertThat(second).contains("newer Renfort"));

        Path archive = sound.folder().resolve("seed-0-" + first(sound).digest().substring(0, 8) + ".zip");
        byte[] bytes = Files.readAllBytes(archive);
        bytes[80] ^= 1;
        Files.write(archive, bytes);
        assertThatThrownBy(() -> sound.curve(first(sound)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(archive + " cannot be read");
        Files.delete(archive);
        assertThatThrownBy(() -> resume(sound, 1L, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(archive + " cannot be read");
    }

    @Test
    void checkpointsLeaveOneArchiveASeed() {
        Run run = resume(train("env=gridworld steps=2e6 seeds=2 checkpoint=0.01"), 5L, null);
        assertThat(run.folder().toFile().list((parent, name) -> name.endsWith(".zip")))
                .hasSize(2);
    }

    @Test
    void theSameExperimentIsRecognised() {
        Run original = train(grid("S.G") + " episodes=5");
        assertThat(workbench().runs().twin(train(grid("S.G") + " episodes=5 threads=1")))
                .map(RunListing::id)
                .contains(original.id());
        assertThat(workbench().runs().twin(train(grid("G.S") + " episodes=5"))).isEmpty();
    }

    @Test
    void aPlayersRivalIsTheLatestRunOnAMapOfTheSameContent() {
        Run rival = train(grid("S.G") + " episodes=1");
        train(grid("S..G") + " episodes=1");
        assertThat(workbench()
                        .runs()
                        .latestIn(workbench().resolve(draft(grid("S.G"))))
                        .map(Run::id))
                .contains(rival.id());
        assertThat(workbench().runs().latestIn(workbench().resolve(draft(grid("SG")))))
                .isEmpty();
    }
}
