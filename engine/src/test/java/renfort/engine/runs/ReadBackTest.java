package renfort.engine.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.engine.fixtures.WithEngine;

/** Runs whose files outgrow their readers' default limits. */
class ReadBackTest extends WithEngine {
    @Test
    void aRecordOfMoreThan15MillionCharactersOpens() throws IOException {
        Run run = train("env=bandit episodes=1 seeds=2");
        String record = Files.readString(run.folder().resolve("run.json"));
        Files.writeString(
                run.folder().resolve("run.json"),
                record.replace("\"seeds\": [", "\"seeds\": [" + " ".repeat(16 << 20)));
        assertThat(Files.size(run.folder().resolve("run.json"))).isGreaterThan(16 << 20);
        assertThat(workbench().runs().find("last").record()).isEqualTo(run.record());
    }

    @Test
    void aTableOf17000ActionsOpens() {
        String rows = IntStream.range(0, 17_000)
                .mapToObj(action -> "here,a" + action + ",end,1,1\n")
                .collect(Collectors.joining("", "state,action,next_state,probability,reward\n", ""));
        Run run = train("env=mdp episodes=1 grade=false learner.alpha=1 ties=first explorer=greedy env.file="
                + write("wide.csv", rows));
        assertThat(table(run).layout().actions()).hasSize(17_000);
        assertThat(table(run).value(0, 0)).isEqualTo(1);
    }
}
