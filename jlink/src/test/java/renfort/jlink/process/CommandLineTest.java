package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.engine.experiment.Setting;

class CommandLineTest {
    @TempDir
    Path folder;

    private Renfort renfort;

    @BeforeEach
    void useTheImage() {
        renfort = Renfort.image(folder);
    }

    @Test
    void trainShowsTheCurveThePolicyAndTheDistanceToTheOptimum() {
        Renfort.Result result = renfort.run("train "
                + Setting.quote(Renfort.ROOT.resolve("examples/cliff.json").toString()));
        assertThat(result.out())
                .contains("Return per episode", "┤", "S↑ C  C", "optimal in 20 of 20 seeds")
                .doesNotContain("\033");
        assertThat(result.err()).contains("Saved as run");
        assertThat(renfort.with("TERM", "dumb").run("show").out())
                .contains("S^ C  C", "*")
                .matches("\\p{ASCII}*");
    }

    @Test
    void theJsonOfEveryCommandKeepsTheContract() {
        JsonObject trained = renfort.run("train env=gridworld env.map=lake4x4 episodes=200 seeds=2 --json")
                .object();
        assertThat(trained).containsKeys("run", "digest", "steps", "seconds", "optimalValue");
        assertThat(trained.getJsonArray("seeds").getJsonObject(1))
                .containsKeys(
                        "seed",
                        "episodes",
                        "steps",
                        "meanReturn",
                        "lateReturn",
                        "evalReturn",
                        "policyValue",
                        "optimalValue");
        JsonArray values = renfort.pipe("--json", """
                resume last episodes=100
                reproduce
                evaluate last episodes=7 seed=1 max-steps=1
                solve env=gridworld env.map=cliff gamma=1 method=policy-iteration
                runs
                plugins
                describe sarsa
                show policy
                """).json().asJsonArray();
        assertThat(values.getJsonObject(0)
                        .getJsonArray("seeds")
                        .getJsonObject(0)
                        .getInt("episodes"))
                .isEqualTo(300);
        assertThat(values.getJsonObject(1).getBoolean("identical")).isTrue();
        assertThat(values.getJsonObject(2).toString())
                .contains(
                        "\"episodes\":7,\"steps\":7,\"meanReturn\":0.0,\"endings\":{\"time-limit\":7},\"measures\":{}");
        assertThat(values.getJsonObject(3).toString())
                .contains(
                        "\"startValue\":-13.0", "\"row=2 column=11\":-1.0", "\"row=0 column=0\":[\"right\",\"down\"]");
        assertThat(values.getJsonArray(4).getJsonObject(0).getString("run")).isEqualTo(trained.getString("run"));
        assertThat(values.getJsonArray(5).getJsonObject(0)).containsKeys("id", "kind", "version", "source");
        assertThat(values.getJsonObject(6).toString()).contains("\"name\":\"alpha\"");
        assertThat(values.getJsonObject(7).getJsonObject("policy")).containsKey("row=0 column=0");
    }

    @Test
    void exportsAreCsv() {
        renfort.write("carte é/a b.txt", "\ufeffSG\r\n");
        renfort.with("LANG", "C")
                .run(
                        "train env=gridworld 'env.map=carte é/a b.txt' learner.alpha=1 gamma=0.5 episodes=50 explorer.epsilon=1 --runs=r");
        assertThat(renfort.run("export last q --runs r").out()).isEqualTo("""
                state,action,value
                row=0 column=0,up,0.5
                row=0 column=0,right,1
                row=0 column=0,down,0.5
                row=0 column=0,left,0.5
                """);
        assertThat(renfort.run("export policy --runs r").out()).isEqualTo("state,action\nrow=0 column=0,right\n");
        assertThat(renfort.run("export curve --runs r").out())
                .startsWith("seed,episode,step,return,length,ending:goal\n0,1,")
                .hasLineCount(51);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            trian                                      | unknown command 'trian'; did you mean 'train'?
            train                                      | no environment is chosen
            train env=gridworld learner=sarza          | unknown learner 'sarza'; did you mean 'sarsa'?
            train env=cliff                            | env=gridworld env.map=cliff
            train env=gridworld alpha=0.5              | did you mean 'learner.alpha'?
            train env=gridworld learner.alpha=0,5      | learner.alpha: '0,5' has a comma: write decimals with a point
            train env=gridworld gamma=1.5              | gamma: 1.5 is out of range: give a number from 0 to 1
            train env=gridworld env.map=clif           | did you mean 'cliff'?
            train env=gridworld env.map=ragged.txt     | ragged.txt, line 2: this row has 2 cells
            train env=gridworld env.map=nostart.txt    | nostart.txt: the map has no start
            train env=gridworld env.map=lonely.txt     | lonely.txt, line 1, column 2: a teleporter is a pair
            train broken.json                          | broken.json, line 2, column 7: malformed JSON
            train missing.json                         | missing.json: no such file
            solve env=gridworld gamma=1 env.step-reward=1 | no finite optimum
            show                                       | there is no run
            """)
    void badInputGetsOneMessageAndStatusTwo(String command, String message) {
        renfort.write("ragged.txt", "S.G\n..\n");
        renfort.write("nostart.txt", "..G\n");
        renfort.write("lonely.txt", "S1G\n");
        renfort.write("broken.json", "{\"env\": \"gridworld\"\n\"gamma\": 1}");
        Renfort.Result result = renfort.run(command + " --json");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).startsWith("Error: ").contains(message);
        assertThat(folder.resolve("runs")).doesNotExist();
    }

    @Test
    void tracesGoToTheLogUnlessAskedFor() {
        assertThat(renfort.run("describe '\033[2Jx'").err()).doesNotContain("\033", " at renfort.");
        assertThat(folder.resolve(".home/.local/state/renfort/renfort.log"))
                .content()
                .contains("at renfort.");
        assertThat(renfort.run("describe x --verbose").err()).contains(" at renfort.");
    }

    @Test
    void aScriptStopsAtItsFirstFailure() {
        renfort.write("a.rf", "# A comment\nenv gridworld map=windy\nsave one.json\nset gamma=2\nsave two.json\n");
        Renfort.Result result = renfort.run("source a.rf");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("a.rf, line 4: gamma");
        assertThat(folder.resolve("one.json")).content().contains("windy");
        assertThat(folder.resolve("two.json")).doesNotExist();

        renfort.write("loop.rf", "source loop.rf");
        assertThat(renfort.run("source loop.rf").err()).hasLineCount(1).contains("source itself");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        var full = new Renfort(
                List.of(
                        "sh",
                        "-c",
                        "\"$0\" plugins >/dev/full",
                        renfort.launcher().get(0)),
                folder,
                Map.of());
        assertThat(full.run(""))
                .extracting(Renfort.Result::status, Renfort.Result::err)
                .containsExactly(1, "Error: cannot write to standard output: No space left on device\n");
    }

    @Test
    void saveNeverReplacesAnotherKindOfFile() {
        Path map = renfort.write("map.txt", "SG");
        assertThat(renfort.pipe("", "env gridworld\nsave map.txt").status()).isEqualTo(2);
        assertThat(map).hasContent("SG");
    }

    @Test
    void theDigestIsTheSameInTheImageAndTheJarOnEveryJdkAndLocale() {
        String command =
                "train env=gridworld env.map=maze env.slip=0.1 seeds=2 episodes=200 learner=sarsa learner.alpha=harmonic(1, power=0.7, per=visit)"
                        + " explorer=boltzmann explorer.temperature=logarithmic(0.1) --json";
        JsonObject image = renfort.run(command).object();
        for (Path home : Renfort.javaHomes()) {
            Renfort.Result jar = Renfort.jar(folder, home)
                    .with("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR")
                    .run(command);
            assertThat(jar.object().get("seeds")).as(home.toString()).isEqualTo(image.get("seeds"));
            assertThat(jar.object().get("plugins")).as(home.toString()).isEqualTo(image.get("plugins"));
            assertThat(jar.err())
                    .contains("was run before", "with the same result")
                    .doesNotContain("WARNING");
        }
    }

    @Test
    void unsetHelpSolveAndAdvisePrintTheirText() {
        renfort.write("log.csv", "episode,state,action,reward\n1,s,go,3\n2,s,go,1\n3,t,stay,0");
        Renfort.Result result = renfort.pipe("", """
                env gridworld map=windy
                set gamma=1
                unset env.map
                solve
                help site
                help train
                describe sarsa
                advise log.csv
                unset seeds
                """);
        assertThat(result.out())
                .containsSubsequence(
                        "The optimum is -13 from the start, at gamma=1",
                        "site build",
                        "train [FILE] [SETTING...]",
                        "A SETTING is KEY=VALUE",
                        "sarsa (learner",
                        "alpha",
                        "from 3 episodes",
                        "go: 2 (2)",
                        "do stay",
                        "never tried");
        assertThat(result.err()).contains("line 9: 'seeds' is not set");
    }
}
