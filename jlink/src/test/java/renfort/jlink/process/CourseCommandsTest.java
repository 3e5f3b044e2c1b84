package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.experiment.ExperimentFile;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;

class CourseCommandsTest {
    @TempDir
    Path folder;

    private JsonObject json(String command) {
        return Renfort.image(folder).run(command + " --json").object();
    }

    private static double at(JsonObject json, String pointer) {
        return ((JsonNumber) json.getValue(pointer)).doubleValue();
    }

    private static String exercise(int number) {
        return Setting.quote(Path.of("src/test/resources/course/exercise-" + number + ".tsv")
                .toAbsolutePath()
                .toString());
    }

    @Test
    void theCoursesExercises() {
        JsonObject one = json("advise " + exercise(1));
        assertThat(one.get("policy").toString()).isEqualTo("{\"A\":\"1\",\"B\":\"3\"}");
        assertThat(List.of(at(one, "/values/A/1"), at(one, "/values/B/3"))).containsExactly(30.25, 0.0);
        assertThat(one.getJsonArray("tryNext").stream()
                        .map(JsonValue::asJsonObject)
                        .map(trial -> trial.getString("perception") + trial.getString("action")))
                .startsWith("B1", "A2");

        JsonObject two = json("advise " + exercise(2) + " gamma=1");
        assertThat(two.get("policy").toString()).isEqualTo("{\"A\":\"1\",\"B\":\"1\",\"C\":\"1\",\"D\":\"2\"}");
        assertThat(Stream.of("A/1", "B/1", "C/1", "D/2")
                        .mapToDouble(pair -> at(two, "/values/" + pair))
                        .toArray())
                .containsExactly(new double[] {3.583, 4.458, 4, 4.333}, within(5e-4));
    }

    @Test
    void aLogWithOneStepARow() {
        Renfort.image(folder).write("log.csv", "Episode;State;Action;Reward\n1;s;go;1\n2;s;stay;1,5\n1;t;go;2");
        assertThat(at(json("advise log.csv gamma=0.5"), "/values/s/go")).isEqualTo(2);
        Renfort.image(folder).write("log.csv", "episode_id,step,state,action,reward\n1,2,t,go,2\n1,1,s,go,1");
        assertThat(at(json("advise log.csv gamma=0.5"), "/values/s/go")).isEqualTo(2);
        Renfort.image(folder).write("log.csv", "Exercise two\ns go 0,5 t go 1,5\nt go 2,5");
        assertThat(at(json("advise log.csv"), "/values/s/go")).isEqualTo(2.5);
        Renfort.image(folder).write("log.csv", "match,state,action,reward\n1,s,go,1");
        assertThat(Renfort.image(folder).run("advise log.csv").err()).contains("Name the column that groups the rows");
    }

    @Test
    void stepShowsEachUpdateAndGoesOnWhereItStopped() {
        Renfort renfort = Renfort.image(folder);
        renfort.write("m.txt", "G\n.\nS");
        JsonArray results = renfort.pipe(
                        "--json",
                        "env gridworld map=m.txt\nset learner=backward-q learner.alpha=0.5 gamma=0.9 explorer=greedy ties=first\nstep\nstep 2")
                .json()
                .asJsonArray();
        assertThat(results.getJsonObject(2).getValue("/steps/0/changes").asJsonArray())
                .isEmpty();
        assertThat(results.getJsonObject(3).getValue("/steps/0").toString())
                .contains(
                        "\"episode\":1,\"step\":2",
                        "\"ending\":\"goal\"",
                        "{\"state\":\"row=2 column=0\",\"action\":\"up\",\"before\":0.0,\"after\":0.225,\"alpha\":0.5}");
        assertThat(folder.resolve("runs")).doesNotExist();
    }

    @Test
    void aStudentsTableIsGraded() {
        Renfort renfort = Renfort.image(folder);
        renfort.write("m.txt", "S.\nHG");
        String world = " env=gridworld env.map=m.txt gamma=0.5";
        renfort.write("plain.txt", "0 1 0 0\n0.000000  0.000000  1.000000 -1.5\n0 0 0 0\n0 0 0 0\n");
        assertThat(at(json("import plain.txt" + world), "/seeds/0/policyValue")).isEqualTo(0.5);
        renfort.write("xy.txt", "1 0 0 1 0 0\n0 0 0 0 1 0\n");
        assertThat(at(
                        json("import xy.txt factors=column,row actions=left,down,right,up" + world),
                        "/seeds/0/evalReturn"))
                .isEqualTo(1);
        assertThat(renfort.run("export policy").out())
                .isEqualTo("state,action\nrow=0 column=0,right\nrow=0 column=1,down\n");
        assertThat(json("reproduce").getBoolean("identical")).isTrue();
        renfort.write("typo.txt", "0 0 0.1 O.9 0 0\n0 1 0 1 0 0\n");
        assertThat(renfort.run("import typo.txt" + world).err()).contains("line 1, column 4: 'O.9' is not a number");
        renfort.write("part.txt", "1: 0 0 1 0\n");
        assertThat(renfort.run("import part.txt" + world).err()).contains("has 1 of the world's 4 states");
        renfort.write("short.txt", "0 1 0 0\n");
        assertThat(renfort.run("import short.txt" + world).err())
                .contains("1 lines of numbers, but the world has 4 states");
    }

    @Test
    void aChainIsDrawnWithItsNamesAsText() throws Exception {
        Renfort renfort = Renfort.image(folder);
        renfort.write("c.csv", ",<script>,a&b %s\n<script>,0,1\na&b %s,1,0");
        assertThat(renfort.run("chain c.csv out=c.svg").out()).contains("with period 2");
        var picture = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("c.svg").toFile());
        // A rim and a face for each of two nodes, a head and a label's ground for each of two arrows, and four of
        // paper.
        assertThat(picture.getElementsByTagName("polygon").getLength()).isEqualTo(12);
        assertThat(picture.getDocumentElement().getTextContent()).contains("<script>", "a&b %s");
    }

    @Test
    @Tag("long")
    void everyExampleRunsAndEndsWithItsCurve() throws IOException {
        for (Path example : Folders.entries(Renfort.ROOT.resolve("examples"))) {
            if (example.toString().endsWith(".json") && !example.toString().endsWith("-world.json")) {
                String command = example.toString().endsWith("-sweep.json") ? "sweep" : "train";
                Renfort.Result result =
                        Renfort.image(folder).run(command + " seeds=2 " + Setting.quote(example.toString()));
                String measure = ExperimentFile.read(example)
                        .get("curve")
                        .map(Setting::value)
                        .orElse("return");
                assertThat(result.out())
                        .as(example + result.err())
                        .contains(Map.of("return", "Return per", "length", "Steps per", "error", "RMS error")
                                .getOrDefault(measure, measure + " per"));
            }
        }
    }
}
