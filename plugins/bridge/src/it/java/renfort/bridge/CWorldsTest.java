package renfort.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.InputException;
import renfort.api.kit.Raster;
import renfort.api.scene.Picture;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.fixtures.WithFiles;
import renfort.engine.play.Replay;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;

class CWorldsTest extends WithFiles {
    /** The manual's battery, whose optimum is worked by hand below. The hooks are for the tests to fill. */
    private static final String BATTERY = """
            #include <time.h>
            #include "renfort.h"
            static struct { int charge, steps; } game;
            static int episodes;
            static double drain = 0.5;
            static void reset(void) { game.charge = 2; game.steps = 0; episodes++; /*RESET*/ }
            static void step(renfort_step *step) {
                game.steps++;
                /*STEP*/
                if (step->action == 1) { game.charge++; return; }
                if (game.charge == 0) { step->ending = "flat"; return; }
                step->reward = step->measures[0] = 1;
                game.charge -= rand() < drain * RAND_MAX;
            }
            static void state(int *factors) { factors[0] = game.charge; }
            static int legal(int action) { return action == 0 || game.charge < 2; }
            void observe(float *numbers) { numbers[0] = (float) game.charge; }
            void starts(renfort_model *model) { renfort_outcome(model, 1, (int[]){2}, 0, NULL); }
            void outcomes(const int *at, int action, renfort_model *model) {
                if (action == 1) { if (*at < 2) renfort_outcome(model, 1, (int[]){*at + 1}, 0, NULL); }
                else if (*at == 0) renfort_outcome(model, 1, at, 0, "flat");
                else {
                    renfort_outcome(model, drain, (int[]){*at - 1}, 1, NULL);
                    renfort_outcome(model, 1 - drain, at, 1, NULL);
                }
            }
            static void draw(renfort_picture *picture) { renfort_box(picture, -1, 0, 1 + game.charge, 9, 0x123456); }
            int main(void) {
                puts("starting");
                renfort_serve(&(renfort_world){.id = "battery", .actions = "work recharge", .factors = "charge:empty,half,full",
                    .endings = "fine:success flat:failure", .measures = "work", .suggest = "max-steps=20 gamma=0.9",
                    .parameters = (renfort_parameter[]){{.name = "drain", .number = &drain}, {0}}, .reset = reset, .step = step,
                    .state = state, .legal = legal, .draw = draw, .width = 4, .height = 2, /*FIELDS*/});
                return 0;
            }
            """;

    private static final String MODEL = ".starts = starts, .outcomes = outcomes";
    private static final String NUMBERS = ".numbers = \"0..2\", .observe = observe";
    private static final String MEMORY = NUMBERS + ", .memory = &game, .memory_size = sizeof game";
    private static final String NETWORK = "env=battery learner=ppo learner.layers=8 learner.rollout=16 copies=6 ";

    @BeforeAll
    static void needsACompiler() {
        assumeTrue(Tools.find("cc").isPresent() && Tools.find("gcc").isPresent(), "gcc is not installed");
    }

    private Plugin battery(String hook, String code) {
        return add("battery.c", BATTERY.replace("/*" + hook + "*/", code));
    }

    /** It recharges only when empty, so H = 1 + 0.9 (H / 2 + 0.9 H / 2) at half, and F = 1 + 0.9 (F / 2 + H / 2) when full. */
    @Test
    void aModelIsSolvedAndItsRunsAreGradedReproducedAndResumed() {
        assertThat(problems(battery("FIELDS", MODEL), "")).isEmpty();
        assertThat(solve("env=battery").solution().startValue())
                .isCloseTo((1 + 0.45 / (1 - 0.45 - 0.405)) / 0.55, within(1e-9));
        assertThat(solve("env=battery env.drain=0").solution().startValue()).isCloseTo(10, within(1e-9));
        Run run = train("env=battery episodes=100 seeds=2 threads=2");
        assertThat(first(run).exact().policyValue()).isNotNull();
        assertThat(first(run).greedy().evalMeasures().get("work"))
                .isEqualTo(first(run).greedy().evalReturn());
        assertThat(reproduces(run)).isTrue();
        String steady = "env=battery explorer.epsilon=0.3 ";
        assertThat(resume(train(steady + "episodes=30"), 20L, null).record().digest())
                .isEqualTo(train(steady + "episodes=50").record().digest());
    }

    @Test
    void withoutAModelTheLegalActionsAreAPartOfTheState() {
        battery("FIELDS", "");
        ValueTable table = table(train("env=battery steps=2000"));
        assertThat(IntStream.range(0, table.size()).mapToObj(table::stateName))
                .containsExactly(
                        "charge=empty may-work=yes may-recharge=yes",
                        "charge=half may-work=yes may-recharge=yes",
                        "charge=full may-work=yes may-recharge=no");
        assertThat(table.value(2, 1)).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @ParameterizedTest
    @ValueSource(strings = {NUMBERS, MEMORY})
    void copiesResumeExactlyAndStepTogetherAsTheyDoApart(String fields) {
        assertThat(problems(battery("FIELDS", fields), "")).isEmpty();
        String steady = NETWORK + "learner.alpha=0.001 ";
        String whole = train(steady + "steps=600").record().digest();
        assertThat(resume(train(steady + "steps=318"), null, 282L).record().digest())
                .isEqualTo(whole);
        // Under a wrapper, no step is announced.
        assertThat(train(steady + "steps=600 wrap=repeat wrap.repeat.times=1")
                        .record()
                        .digest())
                .isEqualTo(whole);
    }

    @Test
    void aGlobalThatCopiesShareIsRefused() {
        add(
                "battery.c",
                BATTERY.replace("/*FIELDS*/", MEMORY)
                        .replace("/*RESET*/", "drain = 0;")
                        .replace("/*STEP*/", "drain += 0.07;"));
        assertThat(problems(add(folder.resolve("battery.c")), ""))
                .singleElement()
                .asString()
                .contains("a global variable");
        assertThatThrownBy(() -> train(NETWORK + "steps=600"))
                .hasMessageContaining("playing one copy changes another. Look for a global");
    }

    @Test
    void itsPictureHasItsOwnPixels() {
        battery("FIELDS", "");
        try (Replay replay = workbench().play(workbench().resolve(draft("env=battery")), 0)) {
            var raster = new Raster((Picture) replay.playthrough().scene(1), 0.01);
            assertThat(raster.pixels()).containsExactly(0x123456, 0x123456, 0, 0, 0x123456, 0x123456, 0, 0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            raise(SIGSEGV);        | it crashed with a segmentation fault. Its last words:
            abort();               | it crashed with an abort
            exit(3);               | it exited with the status 3. Its last words:
            exit(0);               | it exited with the status 0
            step->ending = "fl"; return; | its .endings do not list fl
            game.charge = 7; return; | its state has charge = 7, outside 0 to 2
            step->reward = HUGE; return; | it paid the reward Infinity
            """)
    void aFailureNamesItsCauseEpisodeAndStepAndTheRunIsKept(String fault, String message) {
        battery(
                "STEP",
                "if (episodes == 200 && game.steps == 2) { printf(\"so long\"); "
                        + fault.replace("HUGE", "1e308 * drain * 99") + " }");
        assertThatThrownBy(() -> train("env=battery episodes=500"))
                .isInstanceOf(PluginFailure.class)
                .hasMessageContaining("failed in episode 200, step 2 (seed 0): " + message)
                .satisfies(failure -> assertThat(failure.getMessage().contains("\n  so long"))
                        .isEqualTo(message.matches("it (crashed|exited).*")));
        Run kept = last();
        assertThat(kept.record().finished()).isFalse();
        assertThat(first(kept).training().episodes()).isBetween(150L, 199L);
        battery("STEP", "");
        assertThat(resume(kept, null, null).record().digest())
                .isEqualTo(train("env=battery episodes=500").record().digest());
    }

    @Test
    void aCrashInEvaluationKeepsTheWholeTraining() {
        battery("STEP", "if (episodes == 210) abort();");
        assertThatThrownBy(() -> train("env=battery episodes=200"))
                .hasMessageContaining("in evaluation episode 10, step 1");
        assertThat(first(last()).training().episodes()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"srand((unsigned) time(NULL));", "srand(42);", "game.charge = episodes % 3;"})
    void oneThatIgnoresItsSeedIsToldSoAndItsRunsSayIt(String reset) {
        Plugin plugin = add("battery.c", BATTERY.replace("/*RESET*/", reset).replace("/*FIELDS*/", NUMBERS));
        assertThat(problems(plugin, "")).singleElement().asString().contains("ignores its seed", "srand()");
        Run run = train(NETWORK + "steps=96");
        assertThat(run.record().claimsToReproduce()).isFalse();
        assertThat(run.record().warnings())
                .contains(
                        "This run may not reproduce, and its scores may mislead: its world ignores its seed. 'plugin check' says how to mend that.");
        assertThat(resume(run, null, 96L).record().totals().steps()).isEqualTo(192);
    }

    @Test
    void theCompilersErrorsComeAsTheyAre() {
        assertThatThrownBy(() -> battery("STEP", "speed++;"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("it does not compile:\n  battery.c: In function")
                .hasMessageContaining("battery.c:9:5: error:")
                .hasMessageContaining("^~~~~");
        assertThatThrownBy(() -> add("game.c", "int main(void) { for (;;) {} }"))
                .hasMessageContaining("never calls renfort_serve()");
        assertThatThrownBy(() -> battery("FIELDS", ".observe = observe"))
                .hasMessageContaining("needs .numbers and .observe together");
    }

    @Test
    @Tag("long")
    void theHeaderIsStrictC99AndAnExecutableIsAPlugin() throws Exception {
        write("renfort.h", new Programs().header());
        write("battery.c", BATTERY.replace("/*FIELDS*/", MODEL));
        Process gcc = new ProcessBuilder(
                        "gcc -std=c99 -Wall -Wextra -Wshadow -Wconversion -pedantic -Werror -O2 -fsanitize=undefined -fno-sanitize-recover battery.c -o game"
                                .split(" ", -1))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(gcc.getInputStream()).isEmpty();
        assertThat(gcc.waitFor()).isZero();
        assertThat(new ProcessBuilder(folder.resolve("game").toString()).start().getInputStream())
                .hasContent("starting");
        assertThat(problems(add(folder.resolve("game")), "")).isEmpty();
    }

    @Test
    void aHeaderThatWasNotCompiledIsNoPartOfIt() {
        write("rules.h", "#define ONE 1");
        String code = "#include \"rules.h\"\n#ifndef RENFORT\n#include \"policy.h\"\n#endif\n" + BATTERY;
        String before = add("battery.c", code).codeHash().get();
        write("policy.h", "anything");
        assertThat(add("battery.c", code).codeHash().get()).isEqualTo(before);
        write("rules.h", "#define ONE 1.0");
        assertThat(add("battery.c", code).codeHash().get()).isNotEqualTo(before);
    }

    @Test
    void realActionsArriveScaledAndACutIsBootstrappedThrough() {
        add("dial.c", """
                #include "renfort.h"
                static void reset(void) {}
                static void step(renfort_step *step) { step->reward = step->numbers[0] + 100 * step->numbers[1]; step->cut = 1; }
                static void observe(float *numbers) { numbers[0] = 1; }
                int main(void) {
                    renfort_serve(&(renfort_world){.id = "dial", .real_actions = "2..4 0..1", .numbers = "0..2", .reset = reset, .step = step, .observe = observe});
                }
                """);
        Run run = train(
                "env=dial wrap=discretise wrap.discretise.levels=2 gamma=0.5 learner.alpha=1 explorer=random steps=600");
        assertThat(table(run).layout().actions()).containsExactly("2/0", "2/1", "4/0", "4/1");
        // The best is worth 104 / (1 - 0.5), and each other its reward and half of that.
        assertThat(table(run).numbers().rows().get(0)).endsWith(new double[] {106, 206, 108, 208}, within(1e-9));
        assertThat(first(run).greedy().evalEndings()).containsOnlyKeys("time-limit");
    }

    @Test
    void aLevelDrawnFromTheClockAtItsStartIsFound() {
        Plugin plugin = add(
                "battery.c",
                BATTERY.replace("puts(\"starting\");", "srand((unsigned) time(NULL)); episodes = rand();")
                        .replace("episodes++;", "")
                        .replace("/*STEP*/", "step->reward = episodes;"));
        assertThat(problems(plugin, "")).singleElement().asString().contains("ignores its seed");
    }

    @Test
    void aHeaderThatOnlyTheCompilerCanFindStillCounts() {
        for (int pay : List.of(1, 50)) {
            write("my level.h", "#define PAY " + pay);
            add(
                    "battery.c",
                    "#define LEVEL \"my level.h\"\n#include LEVEL\n"
                            + BATTERY.replace("/*STEP*/", "step->reward = PAY; step->cut = 1; return;"));
            assertThat(first(train("env=battery steps=1")).greedy().evalReturn())
                    .isEqualTo(pay);
        }
    }
}
