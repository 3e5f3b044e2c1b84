package renfort.jlink.site;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.jlink.process.Renfort;

class VerdictOnThePageTest {
    @TempDir
    Path folder;

    @Test
    void trainEvaluateCompareAndThePageSayTheSame() throws IOException {
        Renfort renfort = Renfort.image(folder);
        renfort.write("site.json", """
                {"title": "Cliff", "language": "en", "comparisons": [{"runs": ["short", "long"]}]}
                """);
        JsonArray answers = renfort.pipe("--json", """
                        train env=gridworld episodes=12 max-steps=300 seeds=3
                        runs name last short
                        train env=gridworld episodes=12 max-steps=300
                        runs name last long
                        evaluate long
                        compare short long
                        site build
                        """).json().asJsonArray();
        String ofThree = answers.getJsonObject(0).getString("verdict");
        String ofOne = answers.getJsonObject(2).getString("verdict");
        assertThat(ofThree).contains("of 3 seeds", "below the optimum");
        assertThat(answers.getJsonObject(4).getString("verdict")).isEqualTo(ofOne);
        assertThat(answers.getJsonObject(5).getJsonArray("runs"))
                .map(run -> run.asJsonObject().getString("verdict"))
                .containsExactlyInAnyOrder(ofThree, ofOne);
        assertThat(Files.readString(folder.resolve("public/experiments.html")))
                .contains(ofThree, ofOne, "the very same training");
        assertThat(Files.readString(
                        folder.resolve("public/run-" + answers.getJsonObject(0).getString("run") + ".html")))
                .contains(ofThree);

        String id = answers.getJsonObject(0).getString("run");
        Path record = folder.resolve("runs/" + id + "/run.json");
        Files.writeString(record, Files.readString(record).replaceAll("(\"policyValue\": )[-0-9.E]+", "$1-12.25"));
        assertThat(renfort.run("site build").err()).contains("were edited");
        assertThat(Files.readString(folder.resolve("public/experiments.html"))).doesNotContain(id, "of 3 seeds");
    }
}
