package renfort.engine.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import renfort.engine.fixtures.WithEngine;

/** Records that were written before a parameter or a rule existed. */
class FormerValuesTest extends WithEngine {
    private Run edited(Run run, String from, String to) throws IOException {
        Path record = run.folder().resolve("run.json");
        String text = Files.readString(record);
        assertThat(text).contains(from);
        Files.writeString(record, text.replace(from, to));
        return workbench().runs().find(run.id());
    }

    @Test
    void aParameterThatARecordLacksHasItsFormerValue() throws IOException {
        String settings = "env=gridworld env.map=lake4x4 learner=backward-v explorer.epsilon=0.3 episodes=";
        Run spelledOut = train(settings + "50 learner.rule=course");
        long played = evaluate(spelledOut, 50, "").evaluation().steps();
        Run old = edited(spelledOut, "\"learner.rule\": \"course\",", "");

        assertThat(reproduces(old)).isTrue();
        assertThat(evaluate(old, 50, "").evaluation().steps()).isEqualTo(played);
        Run resumed = resume(old, 50L, null);
        assertThat(resumed.record().experiment()).containsEntry("learner.rule", "course");
        assertThat(resumed.record().digest())
                .isEqualTo(train(settings + "100 learner.rule=course").record().digest())
                .isNotEqualTo(train(settings + 100).record().digest());
    }

    @Test
    void aSuggestedCurveThatARunLacksDoesNotStopItReproducing() throws IOException {
        Run run = train("env=random-walk track-error=false episodes=10");
        assertThat(reproduces(edited(run, "\"curve\": \"auto\"", "\"curve\": \"error\"")))
                .isTrue();
    }
}
