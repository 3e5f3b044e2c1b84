package renfort.engine.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.InputException;
import renfort.api.setting.Settings;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;

class SettingsTest extends WithEngine {
    private Map<String, String> resolved(Draft draft) {
        return workbench().check(draft).entries().stream()
                .collect(Collectors.toMap(Experiment.Entry::key, Experiment.Entry::text));
    }

    @Test
    void theUserBeatsTheWorldWhichBeatsTheDefault() {
        assertThat(resolved(draft("env=GridWorld env.map=LAKE4x4 env.slip=0.1")))
                .contains(
                        entry("env", "gridworld"),
                        entry("env.slip", "0.1"),
                        entry("max-steps", "100"),
                        entry("gamma", "0.99"),
                        entry("learner", "q-learning"));
    }

    @Test
    void aWorldMaySuggestALearnerAndABudget() {
        install(new Toy(1, 1, (state, action, feedback) -> 0) {
            @Override
            public Map<String, String> suggestions(Settings settings) {
                return Map.of("learner", "sarsa", "learner.alpha", "0.25", "episodes", "40");
            }
        });
        assertThat(resolved(draft("env=toy")))
                .contains(
                        entry("learner", "sarsa"),
                        entry("learner.alpha", "0.25"),
                        entry("episodes", "40"),
                        entry("steps", "none"));
        assertThat(resolved(draft("env=toy learner=q-learning steps=10")))
                .contains(entry("episodes", "none"), entry("explorer.epsilon", "linear(1, 0.1, over=5, per=step)"))
                .doesNotContain(entry("learner.alpha", "0.25"));
    }

    @Test
    void changingAPluginKeepsWhatFitsAndNamesTheRest() {
        List<String> notes = new ArrayList<>();
        Draft edited = draft("learner=backward-q learner.alpha=0.5 learner.cut-off=skip")
                .edit(draft("learner=sarsa").settings(), workbench().catalog(), notes::add);
        assertThat(resolved(edited)).containsEntry("learner.alpha", "0.5").doesNotContainKey("learner.cut-off");
        assertThat(notes).containsExactly("Dropped learner.cut-off=skip, which sarsa lacks.");
    }

    @Test
    void aSavedExperimentFindsItsFilesFromAnywhere() throws IOException {
        Draft draft = draft(grid("S.G")
                + " env.wind=010 learner.alpha=1e-3 explorer.epsilon=linear(1, 0, over=10%) track-error=true seeds=2");
        Path file = write("deep/er/e.json", "");
        ExperimentFile.write(workbench().check(draft), file);
        assertThat(Files.readString(file)).contains("\"../../map.txt\"", "over=10%");
        assertThat(workbench().check(ExperimentFile.read(file)).fingerprint())
                .isEqualTo(workbench().check(draft).fingerprint());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"env": "gridworld",~"gamma": 1,}             | line 2, column 12: malformed JSON
            {"env": "gridworld",~"gamma": 0,9}            | line 2, column 12: malformed JSON
            {"env": "gridworld",~"gamma": 1               | line 2: malformed JSON: the file ends
            {"env": "gridworld"} x                        | line 1, column 22: malformed JSON
            [1]                                           | line 1: an experiment must be an object
            {"env": "gridworld",~~"gama": 1}              | line 3: unknown setting 'gama'; did you mean 'gamma'?
            {"env": {"id": "gridworld",~"slip": 2}}       | line 2: env.slip: 2 is out of range
            {"env": "gridworl"}                           | line 1: unknown environment 'gridworl'; did you mean 'gridworld'?
            {"gamma": 1,~"Gamma": 0.5}                    | line 2: gamma is given twice
            {"seeds": [1, 2]}                             | line 1: seeds takes one value, not a list
            {"gamma": "harmonic(1, per=visit)"}           | line 1: gamma: a discount changes per episode or per step
            """)
    void aFaultInAFileNamesItsLine(String content, String message) {
        Path file = write("e.json", content.replace('~', '\n'));
        assertThatThrownBy(() -> workbench().check(ExperimentFile.read(file)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(file + ", " + message);
    }
}
