package renfort.shell.installation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.checks.Finding;
import renfort.engine.checks.PluginCheck;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.loading.PluginFiles;
import renfort.engine.loading.PluginLoader;
import renfort.engine.monitor.Interruption;

/** Plugins that could slip past the check, be blamed for the wrong mistake, or hang it. */
class MisledCheckTest {
    @TempDir
    Path folder;

    private List<Finding> failures(String code, int patience) throws IOException {
        Path file = Files.writeString(folder.resolve("Sample.java"), code);
        List<Plugin> plugins = new PluginLoader(Optional.empty()).load(PluginFiles.at(file));
        return PluginCheck.check(
                        plugins.get(0),
                        List.of(),
                        BuiltIns.CATALOG.with(plugins),
                        new Interruption(),
                        Duration.ofSeconds(patience))
                .stream()
                .filter(finding -> !finding.passed())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "future, gamma changes what it learns",
        "0.9 * future, gamma changes what it learns",
        "Math.pow(step.gamma(); 0.1) * future, it discounts each step by gamma"
    })
    void aLearnerMustUseGamma(String future, String rule) throws IOException {
        String code = PluginSources.template(Kind.LEARNER, "sample", "step.gamma() * future", future.replace(';', ','));
        assertThat(failures(code, 60)).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo(rule);
            assertThat(finding.problem()).contains("step.gamma()");
        });
    }

    /** Differential Q-learning: the mean reward follows the same error as the values. */
    @Test
    void anAverageRewardLearnerIsToldToSaySoAndThenPasses() throws IOException {
        String code = PluginSources.template(
                Kind.LEARNER,
                "sample",
                "Rate alpha)",
                "Rate alpha, double[] mean)",
                "request.rate(ALPHA))",
                "request.rate(ALPHA), new double[1])",
                "+ step.gamma() * future;",
                "- mean[0] + future; mean[0] += 0.01 * (target - q.row(step.state()).value(step.action()));",
                "q.save(out);",
                "q.save(out); out.writeDouble(mean[0]);",
                "q.restore(in);",
                "q.restore(in); mean[0] = in.readDouble();");
        assertThat(failures(code, 60))
                .singleElement()
                .satisfies(finding -> assertThat(finding.problem()).contains("average reward", "maximisesReturn()"));
        String declared = "public boolean maximisesReturn() { return false; } public String id()";
        assertThat(failures(PluginSources.edited(code, "public String id()", declared), 60))
                .isEmpty();
    }

    /** The loop ends once the check has left it, so as not to hold a core for the other tests. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"ENVIRONMENT | feedback.reward(-1);", "LEARNER | q.save(out);"})
    void anEndlessLoopIsReportedWithItsLine(Kind kind, String place) throws IOException {
        String code = PluginSources.template(
                kind, "sample", place, "while (!Thread.currentThread().isInterrupted()) {}" + place);
        long line = code.substring(0, code.indexOf(place)).lines().count();
        assertThat(failures(code, 2))
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.problem()).contains("endless loop", "(Sample.java, line " + line + ")"));
    }
}
