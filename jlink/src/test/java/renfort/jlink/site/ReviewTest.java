package renfort.jlink.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;
import renfort.jlink.process.Renfort;
import renfort.site.TeamRepository;

class ReviewTest {
    @TempDir
    Path folder;

    private Renfort team(String name) throws IOException {
        return Renfort.image(Files.createDirectories(folder.resolve(name)));
    }

    @Test
    void aClassIsOneTableThatAgreesWithEachPageAndKeepsTextAsText() throws IOException {
        Renfort red = team("red");
        var history = new TeamRepository(red.folder());
        history.work();
        red.write("site.json", """
{"title": "=1+1 <script>", "team": ["First", "@Second"], "tasks": [
{"title": "Map", "owners": ["First", "@Second"], "branch": "map", "planned": {"start": "2022-06-20", "end": "2022-06-24 am"}},
{"title": "Talk", "owners": "First", "planned": "2022-06-29 pm", "actual": "2022-06-29 pm"}]}
""");
        red.pipe(
                "",
                "env gridworld map=cliff\nset steps=30000 gamma=1\ntrain learner=sarsa\nruns name last best\ntrain learner=sarsa steps=50\nsite build\n");
        team("-blue").run("train env=gridworld env.map=cliff steps=30000 gamma=1");
        team("broken").write("site.json", "{\"title\": ");
        List<Path> before = Folders.files(red.folder());
        Renfort teacher = Renfort.image(folder);
        JsonArray teams = teacher.run(
                        "review red ./-blue broken absent out=class.html table=class.csv patience=60 --json")
                .object()
                .getJsonArray("teams");
        assertThat(Folders.files(red.folder())).isEqualTo(before);
        assertThat(teams.getJsonObject(2).getString("problem")).contains("site.json, line 1");
        assertThat(teams.getJsonObject(3).getString("problem")).contains("no such folder");
        // SARSA's path has 17 steps and the best one 13. The map took 10 half-days, shared by two, and the talk 1.
        JsonObject best = teams.getJsonObject(0).getJsonArray("worlds").getJsonObject(0);
        assertThat(best.getJsonNumber("gap").doubleValue()).isCloseTo(4 / 13.0, within(1e-9));
        assertThat(history.text("experiments.html")).contains("30.8% below");
        assertThat(history.text("tasks.html")).contains("2 half-days late", "(54.5%)", "(45.5%)");
        assertThat(Files.readString(folder.resolve("class.csv")))
                .contains("red,'=1+1 <script>,", ",yes,2,2,1,2,First 54.5% / @Second 45.5%");
        assertThat(Files.readString(folder.resolve("class.html")))
                .contains("30.8% below", "54.5%", "&lt;script&gt;")
                .doesNotContain("<script");
        Renfort.Result compared = teacher.run("compare red/runs/best ./-blue/runs/last");
        assertThat(compared.out()).as(compared.err()).contains("-17", "-13");
    }

    @Test
    void aRunIsBestOnlyInItsOwnWorldAndOneThatNeverArrivesIsNotCalledOptimal() throws IOException {
        Renfort red = team("red");
        for (String map : List.of("S.G", "S....G")) {
            red.write("w.txt", map);
            red.run("train env=gridworld env.map=w.txt episodes=200");
        }
        red.run("train env=gridworld env.map=cliff episodes=2 gamma=0.01");
        red.write("site.json", "{\"title\": \"T;=1+1\"}");
        Renfort teacher = Renfort.image(folder);
        assertThat(teacher.run("review " + red.folder() + " table=class.csv").out())
                .contains("w.txt #1", "w.txt #2")
                .containsPattern("gamma=0.01: q-learning +stuck");
        assertThat(Files.readString(folder.resolve("class.csv")))
                .contains("T;'=1+1")
                .doesNotContain(folder.toString());
        assertThat(teacher.run("runs name red/runs/last mine").err()).contains("only read");
    }

    @Test
    void aTeamsCodeRunsOnlyWhenTheTeacherSaysSo() throws IOException {
        Renfort green = team("green");
        green.run("plugin new environment mine");
        Path sign = folder.resolve("ran");
        String source = Files.readString(green.folder().resolve("Mine.java"));
        green.write(
                "Mine.java",
                source.substring(0, source.lastIndexOf('}')) + "static { new java.io.File(\"" + folder
                        + "\" + \"/ran\").mkdir(); } } // output");
        assertThat(green.run("train env=mine episodes=20 --plugins Mine.java").status())
                .isZero();
        Files.delete(sign);
        Renfort teacher = Renfort.image(folder);
        assertThat(teacher.run("review green patience=60").out()).contains("team-code");
        assertThat(sign).doesNotExist();
        Renfort.Result allowed = teacher.run("review green patience=60 --run-code");
        assertThat(allowed.err()).contains("runs the code that the teams wrote");
        assertThat(allowed.out()).contains(" yes\n");
        assertThat(sign).exists();
    }

    @Test
    void aTeamThatEditsTheMapOrImportsATableIsToldApart() throws IOException {
        for (String name : List.of("blue", "green", "red")) {
            team(name).write("w.txt", name.equals("blue") ? "S.G" : "S..G");
            team(name).write("ex.json", "{\"env\": {\"id\": \"gridworld\", \"map\": \"w.txt\"}, \"episodes\": 200}");
        }
        team("blue").run("train ex.json");
        team("red").run("train ex.json");
        team("green").write("q.csv", team("red").run("export q").out());
        assertThat(team("green").run("import q.csv ex.json").status()).isZero();
        Renfort.Result review = Renfort.image(folder).run("review blue green red");
        assertThat(review.out())
                .containsSubsequence("blue", "#2: q-learning", "green", "#1: import q.csv", "red", "#1: q-learning");
        assertThat(review.err()).containsOnlyOnce("other files or code").contains("blue: run");
    }
}
