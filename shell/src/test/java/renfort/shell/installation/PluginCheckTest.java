package renfort.shell.installation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.checks.Finding;
import renfort.engine.checks.PluginCheck;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.loading.PluginFiles;
import renfort.engine.loading.PluginLoader;
import renfort.engine.monitor.Interruption;

/** Sound plugins pass, and for each rule a plugin with one mistake fails it. */
class PluginCheckTest {
    @TempDir
    Path folder;

    private List<Finding> failures(String code) throws IOException {
        Path file = Files.writeString(folder.resolve("Sample.java"), code);
        List<Plugin> plugins = new PluginLoader(Optional.of(folder.resolve("cache"))).load(PluginFiles.at(file));
        List<Finding> findings =
                PluginCheck.check(plugins.get(0), List.of(), BuiltIns.CATALOG.with(plugins), new Interruption());
        assertThat(findings).isNotEmpty();
        return findings.stream().filter(finding -> !finding.passed()).toList();
    }

    private void assertFails(String rule, String advice, String code) throws IOException {
        assertThat(failures(code)).anySatisfy(finding -> {
            assertThat(finding.rule()).contains(rule);
            assertThat(finding.problem()).contains(advice);
        });
    }

    @ParameterizedTest
    @EnumSource(
            value = Kind.class,
            mode = EnumSource.Mode.EXCLUDE,
            names = {"COMMAND", "LAUNCHER"})
    void everyTemplatePasses(Kind kind) throws IOException {
        assertThat(failures(PluginSources.template(kind, "sample"))).isEmpty();
        // An id that is also the name of a class of the API.
        assertThat(failures(PluginSources.template(kind, kind.toString()))).isEmpty();
    }

    @Test
    void aFirstWorldTakesUnderFortyLines() {
        assertThat(PluginSources.template(Kind.ENVIRONMENT, "sample").lines().count())
                .isLessThan(40);
    }

    @Test
    void brokenWorlds() throws IOException {
        String battery = PluginSources.tutorial("java");
        String fields = "static final int WORK = 0;";
        String abilities = "record Robot(double drain) implements Environment, Model {";
        assertFails(
                "in range",
                "returned 3, outside",
                PluginSources.edited(battery, "return Math.min(FULL, charge + 1)", "return charge + 1"));
        assertFails("finite", "paid NaN", PluginSources.edited(battery, "reward(1)", "reward(0.0 / 0)"));
        assertFails(
                "same seed",
                "Math.random()",
                PluginSources.edited(battery, "random.chance(drain)", "Math.random() < drain"));
        assertFails(
                "share no state",
                "static field",
                PluginSources.edited(
                        battery,
                        fields,
                        fields + "static int age;",
                        "return FULL;",
                        "age = 0; return FULL;",
                        "reward(1)",
                        "reward(age++)"));
        assertFails(
                "legal action",
                "empty has no legal action",
                PluginSources.edited(
                        battery,
                        abilities,
                        abilities.replace("Model", "LegalActions, Model")
                                + "public boolean isLegal(int s, int a) { return s > 0; }"));
        assertFails(
                "model agrees",
                "the model gives that the chance",
                PluginSources.edited(battery, "random.chance(drain)", "random.chance(drain / 2)"));
        assertFails("model agrees", "the model expects 1", PluginSources.edited(battery, "reward(1)", "reward(1.01)"));
        assertFails("model agrees", "add up to 0.8", PluginSources.edited(battery, "1 - drain", "0.5"));
        assertFails(
                "model agrees",
                "reset() led to state half",
                PluginSources.edited(battery, "return FULL;", "return 1;"));

        String aged = PluginSources.edited(
                battery,
                "record Robot(double drain)",
                "record Robot(double drain, int[] age)",
                "get(DRAIN))",
                "get(DRAIN), new int[1])",
                "reward(1)",
                "reward(age[0]++)");
        String ready = "implements Environment, Model {";
        assertFails("between episodes", "reset()", aged);
        String reset = PluginSources.edited(aged, "return FULL;", "age[0] = 0; return FULL;");
        assertFails(
                "snapshots",
                "copy every field",
                PluginSources.edited(reset, ready, "implements Snapshots.Memoryless, Model {"));
        assertThat(
                        failures(
                                PluginSources.edited(
                                        reset,
                                        ready,
                                        "implements Snapshots, Model { public Runnable snapshot() { int was = age[0]; return () -> age[0] = was; }")))
                .extracting(Finding::rule)
                .containsExactly("the model agrees with sampling");
        assertFails(
                "drawing",
                "draw() must",
                PluginSources.edited(
                        reset,
                        ready,
                        "implements Environment, Model, Drawable { public renfort.api.scene.Scene draw(int s, double p) { age[0]++; return new renfort.api.scene.Sheet(\"\", List.of()); }"));
        assertFails(
                "state alone",
                "isLegal()",
                PluginSources.edited(
                        reset,
                        ready,
                        "implements Environment, Model, LegalActions { public boolean isLegal(int s, int a) { return a == 0 || age[0] < 2; }"));
        assertFails("on the map", "Index 2 out of bounds", PluginSources.edited(battery, ready, """
                implements Environment, Model, Mapped {
                public List<renfort.api.scene.Board> maps() { return List.of(new renfort.api.scene.Board("", 1, java.util.Collections.nCopies(2, renfort.api.scene.Cell.of("", 0)))); }
                public Place place(int state) { return new Place(0, state, 0); }
                public java.util.Optional<renfort.api.scene.Arrow> arrow(int action) { return java.util.Optional.empty(); }
                """));
    }

    @Test
    void brokenLearners() throws IOException {
        Function<String[], String> with = edits -> PluginSources.template(Kind.LEARNER, "sample", edits);
        String rule = "implements Learner {";
        assertFails("legal actions", "wrong legal actions", with.apply(new String[] {
            "return q.row(state); }",
            "Row row = q.row(state); return state == 3 ? q.row(2) : state == 2 ? q.row(3) : row; }",
            "public void learn(Transition step) {",
            "public void learn(Transition step) { if (step.state() == 3) { return; }"
        }));
        assertFails("same seed", "Math.random()", with.apply(new String[] {
            "= step.reward()", "= Math.random() / 1e6 + step.reward()"
        }));
        assertFails("share no state", "static field", with.apply(new String[] {
            rule, rule + "static int n; Rule { n = 0; }", "= step.reward()", "= 1e-9 * n++ + step.reward()"
        }));
        assertFails(
                "resumes", "save() write every field", with.apply(new String[] {"q.save(out);", "", "q.restore(in);", ""
                }));
        assertFails("resumes", "read less than", with.apply(new String[] {"q.restore(in);", ""}));
        assertFails("reading a row", "row() must not", with.apply(new String[] {
            "return q.row(state);", "alpha.next(state, 2); return q.row(state);"
        }));
        assertFails("below 0", "negative infinity", with.apply(new String[] {
            "q.max(step.next())", "Math.max(0, q.max(step.next()))"
        }));
        assertFails("follows an ending", "reward alone", with.apply(new String[] {"step.ended() ? 0 : ", ""}));
        assertFails("time limit", "bootstrap", with.apply(new String[] {
            rule,
            rule
                    + "public void endEpisode(Transition last) { q.moveToward(last.state(), last.action(), last.reward(), 1); }"
        }));
        assertFails("solves", "Check the signs", with.apply(new String[] {"= step.reward() +", "= -step.reward() +"}));
    }

    @Test
    void brokenExplorersAndRenderers() throws IOException {
        assertFails(
                "legal actions",
                "not legal",
                PluginSources.template(Kind.EXPLORER, "sample", "row.anyAction(random)", "random.nextInt(row.size())"));
        assertFails(
                "probabilities",
                "peek()",
                PluginSources.template(Kind.EXPLORER, "sample", "epsilon.peek(", "epsilon.next("));
        assertFails(
                "probabilities",
                "add up to 1",
                PluginSources.template(Kind.EXPLORER, "sample", "row.legalCount()", "row.size()"));
        assertFails(
                "probabilities",
                "more often",
                PluginSources.template(Kind.EXPLORER, "sample", "epsilon.peek(row.state())", "0.5"));
        assertFails(
                "every kind",
                "Sample.java, line",
                PluginSources.template(Kind.RENDERER, "sample", "!curve.points().isEmpty()", "true"));
        assertFails(
                "look the same",
                "clock",
                PluginSources.template(Kind.RENDERER, "sample", "\"ends at \"", "System.nanoTime() + \" \""));
        assertFails(
                "plain screen",
                "screen.unicode()",
                PluginSources.template(Kind.RENDERER, "sample", "\"ends at \"", "\"→\""));
    }
}
