package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Worlds in other languages, where it takes a whole process to see what happens. */
class ProgramsTest {
    /** In its 500th episode, which the trial of its seed does not reach, it does as it is told. */
    static final String GAME = """
            #include <unistd.h>
            #include "renfort.h"
            static int episodes, place;
            static void reset(void) { episodes++; place = rand() % 3; }
            static void step(renfort_step *step) {
                if (episodes == 500) { /*LATE*/ }
                step->reward = step->action == place % 2;
                step->cut = ++place == 3;
            }
            static void state(int *factors) { factors[0] = place; }
            static void draw(renfort_picture *picture) { renfort_box(picture, place, 0, 1, 1, 0xff0000); }
            int main(void) {
                /*EARLY*/
                renfort_serve(&(renfort_world){.id = "game", .actions = "a b", .factors = "place:4", .reset = reset, .step = step,
                    .state = state, .draw = draw, .width = 4, .height = 1});
            }
            """;

    /** It starts a child of its own, and notes both. */
    private static final String HANG =
            "FILE *note = fopen(\"pids\", \"w\"); int child = fork(); while (!child) pause();"
                    + " fprintf(note, \"%d %d\\n\", getpid(), child); fclose(note); puts(\"going round\"); for (;;) {}";

    private static final String PYTHON = """
            import gymnasium as gym
            class Talker(gym.Env):
                observation_space = action_space = gym.spaces.Discrete(2)
                episodes = 0
                def reset(self, seed=None, options=None):
                    self.episodes += 1
                    return 0, {}
                def step(self, action):
                    if self.episodes == 300:
                        LATE
                    return 1, action, True, False, {}
            """;
    private static final String TRAIN = "train --plugins game.c env=game episodes=600 --json";

    @TempDir
    Path folder;

    private Renfort inC(String late) {
        assumeTrue(Renfort.has("cc"), "gcc is not installed");
        Renfort renfort = Renfort.image(folder);
        renfort.write("game.c", GAME.replace("/*LATE*/", late));
        return renfort;
    }

    private Renfort inPython(String late) {
        assumeTrue(Renfort.hasGymnasium(), "Gymnasium is not installed");
        Renfort renfort = Renfort.image(folder);
        renfort.write("talker.py", PYTHON.replace("LATE", late));
        return renfort;
    }

    private List<Long> hungProcesses() throws Exception {
        Path note = folder.resolve("pids");
        Renfort.until(() -> Files.exists(note) && Files.readString(note).endsWith("\n"), () -> "it never hung");
        return Stream.of(Files.readString(note).strip().split(" ", -1))
                .map(Long::valueOf)
                .toList();
    }

    /** One that nobody has reaped has no command any more. */
    private static boolean runs(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    private static void assertGone(List<Long> pids) throws Exception {
        Renfort.until(() -> pids.stream().noneMatch(ProgramsTest::runs), () -> pids + " outlived Renfort");
    }

    @Test
    void whatAProgramPrintsIsSeenAsPlainTextAndChangesNothing() {
        Renfort renfort = inC("");
        String quiet = renfort.run(TRAIN).object().getString("digest");
        renfort.write(
                "game.c",
                GAME.replace("/*EARLY*/", "puts(\"early\"); fflush(stdout);")
                        .replace(
                                "/*LATE*/",
                                "for (int i = 0; i < 9000; i++) printf(\"out %d\\n\", i); fputs(\"err \\033]0;title\\a\\xff\", stderr);"));
        assertThat(renfort.run(TRAIN).err())
                .contains("out 9\n", "RENFORT_PRINTS=all")
                .doesNotContain("out 8000\n");
        Renfort.Result loud = renfort.with("RENFORT_PRINTS", "all").run(TRAIN);
        assertThat(loud.object().getString("digest")).isEqualTo(quiet);
        assertThat(loud.err())
                .contains("early\n", "out 8999\n", "err ?]0;title?")
                .doesNotContain("\033");
    }

    @Test
    void aHangEndsTheRunWithItsLastWordsAndLeavesNoProcess() throws Exception {
        Renfort renfort = inC(HANG).with("RENFORT_PATIENCE", "1");
        Renfort.Result hung = renfort.run(TRAIN);
        assertThat(hung.status()).isEqualTo(1);
        assertThat(hung.err())
                .contains(
                        "in episode 500, step 1 (seed 0): it gave no answer for 1 second",
                        "Its last words:\n  going round",
                        "is kept as run");
        assertGone(hungProcesses());
        assertThat(renfort.run("runs stopped --json").json().asJsonArray()).hasSize(1);
    }

    @Test
    void stoppingAHungGameKeepsItsRun() throws Exception {
        Renfort.Running running = inC(HANG).with("RENFORT_PATIENCE", "999").start(TRAIN);
        List<Long> pids = hungProcesses();
        running.process().toHandle().destroy();
        assertThat(running.await().err()).contains("in episode 500", "is kept as run");
        assertGone(pids);
    }

    @Test
    @Tag("long")
    void aBundleTakesAWorldsDataAndAsksBeforeWhatMayBePrivate() {
        Renfort renfort = inC("/* \"level.txt\" \".env\" */");
        Stream.of("level.txt", ".env").forEach(name -> renfort.write(name, "x"));
        assertThat(renfort.run("bundle out.tar.gz game.c").err()).contains(".env, which may be private");
        renfort.write("game.c", GAME + "/* \"level.txt\" */");
        assertThat(renfort.run("bundle out.tar.gz game.c").out()).contains("plugins/game.c", "plugins/level.txt");
    }

    @Test
    void aPythonThatHangsSaysWhere() {
        Renfort.Result hung = inPython("print('before'); __import__('time').sleep(999)")
                .with("RENFORT_PATIENCE", "2")
                .run("train --plugins talker.py env=talker");
        assertThat(hung.err()).containsPattern("(?s)Its last words:.*before.*talker.py\", line 10 in step");
    }

    @Test
    void notEvenAKillLeavesAChildOrItsChildren() throws Exception {
        Renfort.Running running = inC(HANG).start(TRAIN);
        List<Long> pids = new ArrayList<>(hungProcesses());
        running.process().descendants().forEach(each -> pids.add(each.pid()));
        assertThat(pids).allMatch(ProgramsTest::runs);
        running.process().destroyForcibly();
        assertGone(pids);
    }

    /** A cluster signals every process of a job. */
    @Test
    void aSignalToAllOfItsProcessesStillSavesTheRun() throws Exception {
        Renfort renfort = inC("fclose(fopen(\"begun\", \"w\"));");
        Renfort.Running running = renfort.start(TRAIN + " episodes=1e9");
        Renfort.until(() -> Files.exists(folder.resolve("begun")), () -> "it never began");
        running.process().descendants().forEach(ProcessHandle::destroy);
        running.process().toHandle().destroy();
        Renfort.Result stopped = running.await();
        assertThat(stopped.out()).contains("\"finished\": false");
        assertThat(stopped.err()).doesNotContain("failed");
    }

    @Test
    void oneMessageSaysWhatToInstall() {
        Renfort renfort = Renfort.image(folder);
        String train = "train env=gymnasium env.name=CartPole-v1";
        Renfort.Result none = renfort.with("RENFORT_PYTHON", "no-such-python").run(train);
        assertThat(none.status()).isEqualTo(2);
        assertThat(none.err()).hasLineCount(1).contains("no program 'no-such-python'", "pip install");
        renfort.write("game.c", GAME);
        assertThat(renfort.with("CC", "no-such-cc").run("plugin add game.c").err())
                .hasLineCount(1)
                .contains("Install gcc");
        assumeTrue(Renfort.hasGymnasium(), "Gymnasium is not installed");
        renfort.write("hidden/gymnasium.py", "raise ModuleNotFoundError(name='gymnasium')");
        assertThat(renfort.with("PYTHONPATH", "hidden").run(train).err())
                .hasLineCount(1)
                .contains("needs Gymnasium 1.0 or later", "has none", "pip install");
    }

    @Test
    void noSettingStoredRunOrNearbyFileHasAModuleImported() throws IOException {
        Renfort renfort = inPython("pass");
        Stream.of("bait", "numpy", "gymnasium", "struct")
                .forEach(name -> renfort.write(name + ".py", "open('imported', 'w')"));
        String run = renfort.run("train env=gymnasium env.name=FrozenLake-v1 steps=9 --json")
                .object()
                .getString("run");
        Path record = folder.resolve("runs/" + run + "/run.json");
        Files.writeString(record, Files.readString(record).replace("FrozenLake", "bait:FrozenLake"));
        assertThat(renfort.with("PYTHONPATH", "").run("evaluate").err()).contains("cannot name a module");
        assertThat(renfort.run("train env=talker").err()).contains("plugin add talker.py");
        assertThat(folder.resolve("imported")).doesNotExist();
    }

    @Test
    void anEditedWorldsOldRunComesBackFromItsSourceAndOnlyWhenAsked() throws IOException {
        Renfort renfort = inC("");
        renfort.run("plugin add game.c");
        renfort.run("train env=game episodes=50");
        renfort.write("game.c", GAME.replace("place % 2", "0"));
        Renfort.Result edited = renfort.run("reproduce");
        assertThat(edited.out()).startsWith("Different");
        assertThat(edited.err()).contains("source out=DIR' gives it as it was");
        assertThat(renfort.run("export source out=old").out()).contains("--plugins old/game.c");
        assertThat(folder.resolve("old/game.c")).hasContent(GAME.replace("/*LATE*/", ""));
        assertThat(renfort.run("export source out=old").err()).contains("left alone");
        Renfort.Result again = renfort.run("reproduce --plugins old/game.c");
        assertThat(again.out()).startsWith("Identical");
        assertThat(again.err()).isEmpty();
        renfort.run("plugin remove game.c");
        assertThat(renfort.run("evaluate").err()).contains("is not installed");
    }

    @Test
    @Tag("long")
    void sweepsOnThreadsAgreeAndThePageHasAReplayAndClaimsOnlyWhatIsTrue() throws IOException {
        Renfort renfort =
                inC("").with("GIT_CEILING_DIRECTORIES", folder.getParent().toString());
        String sweep = "sweep --plugins game.c env=game learner=[sarsa,pqn] copies=2 steps=200 seeds=2 --json";
        assertThat(SlurmTest.digests(
                        renfort.run(sweep + " threads=2 --runs .two").object()))
                .hasSize(2)
                .isEqualTo(SlurmTest.digests(
                        renfort.run(sweep + " threads=1 --runs .one").object()));
        renfort.write(
                "wild.c", GAME.replace("\"game\"", "\"wild\"").replace("rand() % 3", "(getpid() + episodes) % 3"));
        String plugins = " --plugins game.c --plugins wild.c";
        String sound =
                renfort.run("train env=game steps=99 --json" + plugins).object().getString("run");
        String wild =
                renfort.run("train env=wild steps=99 --json" + plugins).object().getString("run");
        renfort.write("site.json", "{\"title\": \"Games\"}");
        assertThat(renfort.run("site build" + plugins).status()).isZero();
        assertThat(folder.resolve("public/run-" + sound + ".html")).content().contains(".gif", "renfort reproduce");
        assertThat(folder.resolve("public/run-" + wild + ".html"))
                .content()
                .contains("may not reproduce")
                .doesNotContain("renfort reproduce");
    }

    @ParameterizedTest
    @CsvSource({"--c, a-2d-game.c, a-2d-game", "--python, a_2d_game.py, a-2d-game", "--python, my_world.py, my-world"})
    void aNewWorldWorksAsItIs(String language, String file, String id) {
        Renfort renfort = language.equals("--c") ? inC("") : inPython("pass");
        assertThat(renfort.run("plugin new environment " + id + " " + language).status())
                .isZero();
        Renfort.Result trained =
                renfort.pipe("", "plugin add " + file + "\ntrain env=" + id + " steps=500\nrecord a.png frames=2\n");
        assertThat(trained.status()).as(trained.err()).isZero();
    }

    /** Doing nothing, or burning all the time, crashes before the first chimney. */
    @Test
    @Tag("long")
    void theExampleGameTrainsAndThenPlaysItself() throws Exception {
        assumeTrue(Renfort.has("sdl2-config"), "SDL2 is not installed");
        Renfort renfort = inC("");
        String game = Files.readString(Renfort.ROOT.resolve("examples/balloon/balloon.c"));
        assertThat(Pattern.compile("(?ms)^#if(def| defined) RENFORT.*?^#endif")
                        .matcher(game)
                        .results()
                        .mapToLong(added -> added.group().lines().count())
                        .sum())
                .isLessThan(30);
        // It ends by itself, with no delays, once it has passed twenty chimneys.
        renfort.write(
                "balloon.c",
                game.replace("!SDL_QuitRequested()", "game.score < 20").replace("SDL_Delay(", "(void) ("));
        assertThat(renfort.run("train --plugins balloon.c env=balloon").status())
                .isZero();
        renfort.write("policy.h", renfort.run("export c --plugins balloon.c").out());
        Renfort.Result played = new Renfort(
                        List.of(
                                "sh",
                                "-ec",
                                "cc -DAUTOPILOT balloon.c -o balloon $(sdl2-config --cflags --libs); ./balloon"),
                        folder,
                        Map.of("SDL_VIDEODRIVER", "dummy"))
                .run("");
        assertThat(played.out()).endsWith("Left after 20 chimneys.\n");
    }
}
