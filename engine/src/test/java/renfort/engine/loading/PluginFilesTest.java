package renfort.engine.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.*;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.kit.Raster;
import renfort.api.program.ProgramLoader;
import renfort.api.scene.Picture;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFile;
import renfort.engine.files.Folders;
import renfort.engine.files.Hash;
import renfort.engine.files.Json;
import renfort.engine.fixtures.WithFiles;
import renfort.engine.play.Replay;
import renfort.engine.runs.KeptSource;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;

class PluginFilesTest extends WithFiles {
    private static final String WORLD = """
            package team.cars;
            import java.util.*;
            import renfort.api.*;
            import renfort.api.scene.*;
            // Not a word of Other is needed here.
            public class Lot extends renfort.api.kit.Described implements EnvironmentProvider, Environment, Drawable {
                public Lot() { super("lot", "Pays"); }
                public Environment create(Request request) { return this; }
                public Space space() { return Space.of(Factor.numbered("s", 1)); }
                public List<String> actions() { return List.of("target"); }
                public int reset(Rng random) { return 0; }
                public int step(int state, int action, Rng random, Feedback feedback) {
                    feedback.reward(Meter.pay());
                    feedback.end(Ending.success("parked"));
                    return 0;
                }
                static final SpriteSheet CAR = SpriteSheet.read(Lot.class.getResourceAsStream("car.png"), 4, 2);
                public Scene draw(int state, double progress) { return Picture.of(4, 2, List.of(new Mark.Sprite(CAR, 1, 2, 1, 1, 0))); }
            }
            """;
    private static final String METER = """
            package team.cars;
            class Meter {
                static final int PAY = new java.util.Scanner(Meter.class.getResourceAsStream("/data/pay.txt")).nextInt();
                static int pay() { return PAY; }
            }
            """;

    private Plugin lot() throws IOException {
        var sheet = new BufferedImage(8, 2, BufferedImage.TYPE_INT_RGB);
        sheet.setRGB(7, 1, 0x123456);
        ImageIO.write(sheet, "png", folder.resolve("car.png").toFile());
        write("Meter.java", METER);
        write("Other.java", "this does not compile, and names \"notes.txt\"");
        write("notes.txt", "");
        write("target/x", "");
        write("data/pay.txt", "3");
        return add("Lot.java", WORLD);
    }

    @Test
    void aJavaWorldHasItsOtherFilesSpritesAndData() throws IOException {
        assertThat(lot().files())
                .map(PluginFile::name)
                .containsExactly("Lot.java", "Meter.java", "car.png", "data/pay.txt");
        assertThat(first(train("env=lot episodes=1")).greedy().evalReturn()).isEqualTo(3);
        try (Replay replay = workbench().play(workbench().resolve(draft("env=lot")), 0)) {
            assertThat(new Raster((Picture) replay.playthrough().scene(1), 1).pixels())
                    .containsExactly(0, 0, 0, 0, 0, 0, 0, 0x123456);
        }
    }

    @Test
    void anEditToAnyOfThemMakesAnotherExperimentAndTheOldRunStillReproducesFromItsSource() throws IOException {
        lot();
        Run old = train("env=lot episodes=1");
        write("data/pay.txt", "40");
        add(folder.resolve("Lot.java"));
        Run edited = train("env=lot episodes=1");
        assertThat(first(edited).greedy().evalReturn()).isEqualTo(40);
        assertThat(edited.record().fingerprint()).isNotEqualTo(old.record().fingerprint());
        assertThat(reproduces(old)).isFalse();
        KeptSource.export(old, folder.resolve("old"));
        assertThat(add(folder.resolve("old/Lot.java")).codeHash().get())
                .isEqualTo(old.record().plugins().get(0).codeHash());
        assertThat(reproduces(old)).isTrue();
    }

    @Test
    void aFaultInAnotherFileOrInASheetIsNamed() throws IOException {
        lot();
        assertThat(problems(add("Lot.java", WORLD.replace("CAR, 1,", "CAR, 2,")), ""))
                .singleElement()
                .asString()
                .contains("has those from 0 to 1, and not 2");
        assertThatThrownBy(() -> add("Lot.java", WORLD.replace("\"), 4, 2)", "\"), 4)")))
                .hasMessageContaining("a sheet of 8 by 2 pixels holds no frame of 4 by 4");
        assertThatThrownBy(() -> add("Lot.java", WORLD.replace("car.png", "cat.png")))
                .hasMessageContaining("the sheet was not found");
        write("Meter.java", METER.replace("return PAY", "return pay"));
        assertThatThrownBy(() -> add("Lot.java", WORLD))
                .hasMessageContaining("in Meter.java, line 4: cannot find symbol");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            open("level1.txt")                         | level1.txt
            open(f"level{n}.txt")                      | level1.txt level2.txt
            open('level' + str(n) + '.txt')            | level1.txt level2.txt
            glob("*.txt")                              | level1.txt level2.txt log.txt save-game.txt
            load("save-game.txt")  # it's short        | save-game.txt
            Path(__file__).parent / "maps" / name      | maps/a.map
            os.path.join(here, "maps", name)           | maps/a.map
            open(here + "/maps/a.map")                 | maps/a.map
            actions = ["target", "runs/", "game"]      |
            ending = "maps"                            |
            WHERE = "maps"NEXT"%s/%s" % (WHERE, name)  | maps/a.map
            FOLDER = "maps"                            | maps/a.map
            open(f"home/levels/{n}.map")               | home/levels/1.map
            power_output = open("level1.txt").read()   | level1.txt
            LOG = "log.txt"; open(LOG, "a")            |
            LOG = "log.txt"NEXTopen(LOG, "a")          |
            #define LOG "log.txt"NEXTfopen(LOG, "a");  |
            open("log.txt", "a")                       |
            LOG = "log.txt"  # output                  |
            open("/dev/stdin"), "", ".", "..", "/"     |
            """)
    void dataIsWhatTheCodeNames(String line, String expected) throws IOException {
        Stream.of(
                        "level1.txt",
                        "level2.txt",
                        "log.txt",
                        "save-game.txt",
                        "maps/a.map",
                        "maps/.hidden",
                        "runs/r",
                        "target/t",
                        "home/levels/1.map",
                        "home/taxes.pdf")
                .forEach(name -> write(name, "x"));
        assertThat(write("game", "").toFile().setExecutable(true)).isTrue();
        assertThat(NamedFiles.of(write("world.py", line.replace("NEXT", "\n")), ProgramLoader.Seen.NOTHING)
                        .data())
                .map(file -> folder.relativize(file).toString())
                .containsExactly(expected == null ? new String[0] : expected.split(" ", -1));
    }

    @Test
    void whatIsPrivateLargeOrElsewhereIsHashedAndNotKept() throws IOException {
        Stream.of("own/.env", "own/api_key.txt", "own/small.txt", "outside.txt", "own/kaggle.json", "own/my_secrets.py")
                .forEach(name -> write(name, "x"));
        write("own/large.txt", "x".repeat(3 << 20));
        Path main = write(
                "own/world.py",
                "'.env', 'api_key.txt', 'small.txt', 'large.txt', '../outside.txt'\nname.endswith('.json')\nimport my_secrets");
        var cache = new PluginCache(Optional.of(folder.resolve("cache")));
        PluginContent before = PluginContent.of(NamedFiles.of(main, ProgramLoader.Seen.NOTHING), cache);
        assertThat(before.files())
                .hasSize(8)
                .filteredOn(file -> file.kept().isPresent())
                .map(PluginFile::name)
                .containsExactly("world.py", "small.txt");
        write("outside.txt", "y");
        assertThat(PluginContent.of(NamedFiles.of(main, ProgramLoader.Seen.NOTHING), cache)
                        .hash())
                .isNotEqualTo(before.hash());
    }

    @Test
    void inAFolderOnlyProgramsThatShowThatTheyAreWorldsCount() {
        write("train.py", "import gymnasium\nenv = gymnasium.make('x')");
        write("world.py", "class World(gym.Env): pass");
        write("main.c", "int main() {}");
        write("game.c", "#include \"renfort.h\"\nint main() { renfort_serve(&world); }");
        assertThat(write("build.sh", "#!/bin/sh\nrm x").toFile().setExecutable(true))
                .isTrue();
        assertThat(PluginFiles.in(folder))
                .map(files -> Folders.name(files.path()))
                .containsExactly("game.c", "world.py");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../escaped", "a/../../escaped", ".git/config"})
    void anExportWritesNowhereButInItsFolder(String name) throws IOException {
        Run run = train("env=bandit episodes=1");
        assertThatThrownBy(() -> KeptSource.export(run, folder.resolve("out")))
                .hasMessageContaining("all its plugins are built in");
        try (var zip = new ZipOutputStream(Files.newOutputStream(run.folder().resolve("source.zip")))) {
            zip.putNextEntry(new ZipEntry("1/" + name));
            zip.putNextEntry(new ZipEntry("contents.json"));
            zip.write(Json.write(new KeptSource(List.of(new KeptSource.Code("a", "", List.of(name), List.of()))))
                    .getBytes(UTF_8));
        }
        assertThatThrownBy(() -> KeptSource.export(run, folder.resolve("out")))
                .hasMessageContaining("which no run keeps");
        assertThat(Folders.entries(folder)).map(Folders::name).containsExactly("runs");
    }

    @Test
    void aRunThatHashedTheMainFileAloneStillKnowsItsPlugin() throws IOException {
        Plugin plugin = lot();
        String alone = new Hash().add(WORLD.stripTrailing()).hex();
        assertThat(new RunRecord.PluginStamp(Kind.ENVIRONMENT, "lot", "unversioned", alone, "").isCodeOf(plugin))
                .isTrue();
        assertThat(new RunRecord.PluginStamp(Kind.ENVIRONMENT, "lot", "unversioned", alone, "user").isCodeOf(plugin))
                .isFalse();
    }

    @Test
    void dataThatChangesUnderATrainingIsNamed() throws IOException {
        lot();
        Files.setLastModifiedTime(folder.resolve("data/pay.txt"), FileTime.fromMillis(1));
        assertThat(train("env=lot episodes=1").record().warnings())
                .singleElement()
                .asString()
                .startsWith("data/pay.txt changed during this training");
    }
}
