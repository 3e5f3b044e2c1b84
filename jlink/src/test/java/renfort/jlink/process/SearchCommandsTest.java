package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.engine.files.Folders;

class SearchCommandsTest {
    @TempDir
    Path folder;

    private static List<String> column(JsonValue list, String key) {
        return list.asJsonArray().stream()
                .map(each -> each.asJsonObject().getString(key))
                .toList();
    }

    @Test
    void aSweepFromAFileIsRankedListedNamedComparedAndRemoved() throws IOException {
        Renfort renfort = Renfort.image(folder);
        renfort.write("maps/a,b.txt", "S..G");
        renfort.write(
                "s.json",
                "{\"env\": {\"id\": \"gridworld\", \"map\": [\"maps/a,b.txt\"]}, \"gamma\": [0.5, 0.9, 0.7], \"episodes\": 50}");
        Renfort.Result first = renfort.run("sweep s.json metric=policyValue --json");
        assertThat(first.err()).contains("3 combinations. To train: 15 seeds, 750 episodes", "of disk");
        JsonValue ranked = first.object().get("runs");
        assertThat(ranked.asJsonArray())
                .extracting(each -> each.asJsonObject().getJsonNumber("mean").doubleValue())
                .usingElementComparator(Comparator.comparingLong(mean -> Math.round(1e9 * mean)))
                .containsExactly(0.81, 0.49, 0.25);
        List<String> ids = column(ranked, "run");
        assertThat(renfort.run("sweep s.json").err()).contains("0 trained, 3 already stored");

        Renfort.Result script = renfort.pipe("--json", """
                runs name %s Best
                runs note best gamma=0.9 wins
                runs sort=gamma gamma=[0.50,0.9]
                runs wins
                compare best %s metric=policyValue
                runs remove best
                runs sort=policyValue
                """.formatted(ids.get(0), ids.get(2)));
        List<JsonValue> results = script.json().asJsonArray();
        assertThat(column(results.get(2), "run")).containsExactly(ids.get(2), ids.get(0));
        assertThat(column(results.get(3), "note")).containsExactly("gamma=0.9 wins");
        assertThat(column(results.get(4).asJsonObject().get("pairs"), "verdict"))
                .containsExactly(ids.get(0) + " is better than " + ids.get(2) + " in policyValue.");
        assertThat(column(results.get(6), "run")).containsExactly(ids.get(1), ids.get(2));
        assertThat(renfort.run("runs remove " + ids.get(1) + " nothing").status())
                .isEqualTo(2);
        assertThat(folder.resolve("runs").resolve(ids.get(1))).exists();
        assertThat(Files.readString(Folders.files(folder.resolve("runs/sweeps")).get(0)))
                .contains("a,b.txt")
                .doesNotContain("maps/");
    }

    @Test
    void tuneWritesAnExperimentThatTrainsAndOverwritesNothing() {
        Renfort renfort = Renfort.image(folder);
        renfort.write("tuned.json", "mine");
        JsonObject tuned = renfort.run("tune env=bandit episodes=90 trials=6 learner.alpha=log(0.01,1) --json")
                .object();
        assertThat(tuned.getString("path")).isEqualTo("tuned-2.json");
        assertThat(folder.resolve("tuned.json")).hasContent("mine");
        assertThat(renfort.run("train tuned-2.json seed=3 seeds=10 --json")
                        .object()
                        .getString("digest"))
                .isEqualTo(tuned.getString("digest"));
    }
}
