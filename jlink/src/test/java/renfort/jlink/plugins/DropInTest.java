package renfort.jlink.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.catalog.Kind;
import renfort.jlink.process.Renfort;
import renfort.shell.installation.PluginSources;

class DropInTest {
    private static final String MODULE =
            "module sample.%s { requires renfort.api; %s provides renfort.api.EnvironmentProvider with p.World; }";

    @TempDir
    Path folder;

    private Renfort renfort;

    @BeforeEach
    void useTheImage() {
        renfort = Renfort.image(folder);
    }

    private Path library(String path, int version, boolean modular) throws IOException {
        Map<String, String> files = new HashMap<>(Map.of(
                "org/slf4j/Logger.java",
                "package org.slf4j; public class Logger { public static int version() { return " + version + "; } }"));
        if (modular) {
            files.put("module-info.java", "module org.slf4j { exports org.slf4j; }");
        }
        return PluginJars.jar(folder.resolve(path), files);
    }

    private static double oneStep(JsonValue trained) {
        return trained.asJsonObject()
                .getJsonArray("seeds")
                .getJsonObject(0)
                .getJsonNumber("meanReturn")
                .doubleValue();
    }

    /** The library has the name of one of Renfort's own, in two versions. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyFormLoadsApartFromTheOthers(boolean image) throws IOException {
        String fromLibrary = "org.slf4j.Logger.version()";
        PluginJars.world(folder.resolve("p/x (1).jar"), "plain", "1", Map.of());
        PluginJars.world(
                folder.resolve(".home/.config/renfort/plugins/m.jar"),
                "modular",
                "World.class.getModule().isNamed() ? 2 : -2",
                Map.of("module-info.java", MODULE.formatted("m", "")));
        PluginJars.world(
                folder.resolve("p/a/a.jar"), "old", fromLibrary, Map.of(), library("p/a/lib/log.jar", 3, false));
        PluginJars.world(
                folder.resolve("p/b/b.jar"),
                "new",
                fromLibrary,
                Map.of("module-info.java", MODULE.formatted("b", "requires org.slf4j; requires java.se;")),
                library("p/b/log.jar", 4, true));
        Files.copy(Renfort.IMAGE.resolve("api/renfort-api.jar"), folder.resolve("p/b/renfort-api.jar"));
        renfort.write(
                "q/any name.java",
                PluginSources.template(
                        Kind.ENVIRONMENT, "source", "reward(-1)", "reward(5); System.out.println(\"chatter\")"));

        Renfort program = image ? renfort : Renfort.jar(folder, Path.of(System.getProperty("java.home")));
        String script = Stream.of("plain", "modular", "old", "new", "source")
                .map(id -> "train episodes=1 max-steps=1 env=" + id + "\n")
                .collect(Collectors.joining());
        Renfort.Result result = program.pipe("--json --plugins p --plugins q", script);
        assertThat(result.json().asJsonArray().stream().map(DropInTest::oneStep))
                .containsExactly(1.0, image ? 2.0 : -2.0, 3.0, 4.0, 5.0);
        assertThat(result.err()).doesNotContain("Warning");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("long")
    void eachFaultGetsOneMessageAndHarmsNothingElse(boolean image) throws IOException {
        Path hidden = library("elsewhere/log.jar", 1, true);
        renfort.write("p/corrupt.jar", "not a zip");
        Path newer = PluginJars.world(folder.resolve("p/newer.jar"), "newer", "1", Map.of());
        try (FileSystem jar = FileSystems.newFileSystem(newer)) {
            byte[] code = Files.readAllBytes(jar.getPath("p/World.class"));
            code[7] = 120;
            Files.write(jar.getPath("p/World.class"), code);
        }
        Path other = PluginJars.jar(
                folder.resolve("elsewhere/other.jar"), Map.of("o/Base.java", "package o; public class Base {}"));
        PluginJars.jar(
                folder.resolve("p/lacking.jar"),
                Map.of(
                        "META-INF/services/renfort.api.EnvironmentProvider",
                        "Lacking",
                        "Lacking.java",
                        PluginSources.template(
                                Kind.ENVIRONMENT,
                                "lacking",
                                "Lacking implements",
                                "Lacking extends o.Base implements")),
                other);
        PluginJars.world(folder.resolve("p/twin.jar"), "midway", "1", Map.of());
        Files.copy(other, folder.resolve("p/library.jar"));
        PluginJars.world(
                folder.resolve("p/misnamed.jar"),
                "misnamed",
                "1",
                Map.of("META-INF/services/renfort.api.EnvironmentProvider", "p.Word"));
        renfort.write(
                "p/Throws.java",
                PluginSources.template(
                        Kind.ENVIRONMENT, "throws", "LENGTH = 8", "LENGTH = Integer.parseInt(\"eight\")"));
        renfort.write("p/Typo.java", PluginSources.template(Kind.ENVIRONMENT, "typo", "return next;", "return nxt;"));
        renfort.write(
                "p/Midway.java",
                PluginSources.template(Kind.ENVIRONMENT, "midway", "reward(-1)", "reward(1 / (3 - state))"));
        renfort.write(
                "p/Fatal.java",
                PluginSources.template(
                        Kind.ENVIRONMENT, "fatal", "return \"fatal\";", "throw new Error(\"not yet\");"));
        renfort.write(
                "p/Quits.java",
                PluginSources.template(Kind.ENVIRONMENT, "quits", "return 0;", "System.exit(0); return 0;"));
        PluginJars.world(folder.resolve("p/stale/w-1.0.jar"), "stale", "1", Map.of());
        PluginJars.world(folder.resolve("p/stale/w-1.1.jar"), "stale", "2", Map.of());
        PluginJars.world(folder.resolve("p/late.jar"), "late", "org.slf4j.Logger.version()", Map.of(), hidden);

        Renfort program = image ? renfort : Renfort.jar(folder, Path.of(System.getProperty("java.home")));
        Renfort.Result result = program.pipe("--plugins p --json", "train env=gridworld episodes=1\nplugins");
        assertThat(result.json().toString()).contains("\"id\":\"midway\"");
        assertThat(result.err().lines())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("corrupt.jar is damaged", "again"),
                        line -> assertThat(line).contains("newer.jar", "newer Java", "--release"),
                        line -> assertThat(line).contains("lacking.jar", "needs o.Base", "folder of their own"),
                        line -> assertThat(line).contains("twin.jar", "already taken", "Midway.java", "another id"),
                        line -> assertThat(line).contains("library.jar declares no provider", "META-INF/services"),
                        line -> assertThat(line).contains("Fatal.java", "Error: not yet"),
                        line -> assertThat(line).contains("w-1.0.jar and w-1.1.jar both hold", "mvn clean"),
                        line -> assertThat(line).contains("misnamed.jar", "p.Word", "mend"),
                        line -> assertThat(line).contains("Throws.java", "NumberFormatException", "line 6", "Mend"),
                        line -> assertThat(line).contains("Typo.java, line 30: cannot find symbol", "nxt"));

        assertThat(program.run("plugin check --plugins p/Typo.java").status()).isEqualTo(1);
        Renfort.Result quits = program.run("train env=quits --plugins p/Quits.java");
        assertThat(quits.status()).isEqualTo(1);
        assertThat(quits.err()).contains("called System.exit (Quits.java, line 20)");
        Renfort.Result midway = program.run("train env=midway --plugins p/Midway.java");
        assertThat(midway.status()).isEqualTo(1);
        assertThat(midway.err())
                .hasLineCount(1)
                .contains(
                        "environment 'midway' failed in episode 1, step",
                        "/ by zero (Midway.java, line 26)",
                        "plugin check midway");
        assertThat(program.run("train env=late --plugins p/late.jar").err())
                .hasLineCount(1)
                .contains("late.jar", "needs org.slf4j.Logger");
    }

    @Test
    void aUsersPluginWinsOverABuiltInOneAndOneLineSaysSo() {
        renfort.write("Taxi.java", PluginSources.template(Kind.ENVIRONMENT, "taxi", "reward(-1)", "reward(7)"));
        String line = "Taxi.java is used in place of the built-in one";
        assertThat(renfort.run("plugin add Taxi.java").err()).hasLineCount(1).contains(line);
        Renfort.Result result = renfort.pipe(
                "--json",
                "train env=taxi episodes=1 max-steps=1\nplugin remove taxi\ntrain env=taxi episodes=1 max-steps=1");
        assertThat(result.err()).containsOnlyOnce(line);
        assertThat(oneStep(result.json().asJsonArray().get(0))).isEqualTo(7);
        assertThat(oneStep(result.json().asJsonArray().get(2))).isNegative();
    }

    @Test
    void aModuleCannotLeanOnRenfortsOwnLibraries() throws IOException {
        PluginJars.world(
                folder.resolve("m.jar"),
                "m",
                "1",
                Map.of("module-info.java", MODULE.formatted("m", "requires org.slf4j;")),
                library("log.jar", 1, true));
        assertThat(renfort.run("plugin add m.jar").err())
                .hasLineCount(1)
                .contains("m.jar: it needs the module org.slf4j");
    }

    @Test
    void theCurrentFolderIsNeverLoadedUnaskedButIsPointedOut() {
        renfort.write(
                "Trap.java",
                PluginSources.template(
                        Kind.ENVIRONMENT,
                        "my-trap",
                        "LENGTH = 8;",
                        "LENGTH = 8; static { System.err.println(\"loaded\"); }"));
        renfort.write("plugins/Trap.java", "broken");
        Renfort.Result result = renfort.with("CLASSPATH", ".").run("train env=my-trap");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .hasLineCount(1)
                .contains("plugin add Trap.java")
                .doesNotContain("loaded");
    }

    @Test
    void editsArePickedUpWithoutLeavingTheShell() throws Exception {
        Path jar = PluginJars.world(folder.resolve("w.jar"), "w", "1", Map.of());
        Renfort.Running shell = renfort.start("");
        try (var keys = new PrintWriter(shell.process().getOutputStream(), true, UTF_8)) {
            keys.println("plugin add w.jar\ntrain env=w episodes=1 max-steps=1 --json");
            Renfort.until(
                    () -> Files.readString(shell.out()).contains("\"meanReturn\": 1.0"),
                    () -> Files.readString(shell.err()));
            Files.write(jar, Files.readAllBytes(PluginJars.world(folder.resolve("new/w.jar"), "w", "7", Map.of())));
            keys.println("train env=w episodes=1 max-steps=1 --json\nplugin reload\nplugin remove w\ntrain env=w");
        }
        Renfort.Result result = shell.await();
        assertThat(result.out()).contains("\"meanReturn\": 7.0", "No longer loading");
        assertThat(result.err()).contains("Loaded 1 drop-in plugin", "line 6: unknown environment 'w'");
        assertThat(jar).exists();
    }

    @Test
    void aRunOutlivesItsPluginAndSaysWhenItsCodeHasChanged() throws IOException {
        Path source = renfort.write("Hall.java", PluginSources.template(Kind.ENVIRONMENT, "hall"));
        renfort.pipe("", "plugin add Hall.java\ntrain env=hall episodes=50 seeds=2 keep=first");
        Files.writeString(source, Files.readString(source).replace("\n", "\r\n"));
        assertThat(renfort.run("reproduce").err()).isEmpty();

        Files.writeString(source, "// Edited\n" + Files.readString(source));
        for (String command :
                List.of("reproduce", "evaluate", "show policy seed=1", "export q seed=1", "resume episodes=1")) {
            assertThat(renfort.run(command).err())
                    .as(command)
                    .containsOnlyOnce("The code of environment 'hall' has changed");
        }

        Files.delete(source);
        assertThat(renfort.run("evaluate").err()).contains("plugin remove " + source);
        Renfort.Result without =
                renfort.pipe("", "plugin remove Hall.java\nruns\nshow\nshow values\nexport q\nexport curve");
        assertThat(without.status()).as(without.err()).isZero();
        assertThat(without.out()).contains("hall", "Return per episode", "best actions", "6,right,");
    }

    @Test
    void theTutorialWorks() throws IOException {
        renfort.write("Battery.java", PluginSources.tutorial("java"));
        JsonArray results = renfort.pipe(
                        "--json", PluginSources.tutorial("text").replace("renfort> ", ""))
                .json()
                .asJsonArray();
        assertThat(results.getJsonObject(0).getBoolean("passed")).isTrue();
        assertThat(results.getJsonObject(4).getJsonObject("policy").toString())
                .contains("\"empty\":[\"recharge\"]", "\"full\":[\"work\"]");
        JsonObject seed = results.getJsonObject(5).getJsonArray("seeds").getJsonObject(0);
        assertThat(seed.getJsonNumber("policyValue").doubleValue())
                .isCloseTo(seed.getJsonNumber("optimalValue").doubleValue(), withinPercentage(1));
    }

    @Test
    void aBuiltInPluginAndAUsersOfOneIdNeverStandInForEachOther() throws IOException {
        renfort.pipe("", "train env=taxi episodes=1\nruns name last theirs");
        String code = PluginSources.template(Kind.ENVIRONMENT, "taxi");
        renfort.write("Cab.java", code);
        renfort.write(
                "Rule.java", PluginSources.template(Kind.LEARNER, "q-learning", "step.reward()", "step.reward() / 0"));
        renfort.write("week.json", "{\"env\": \"taxi\"}");
        renfort.write("q.csv", "0,1\n".repeat(8));
        Renfort.Result both = renfort.pipe("", """
                plugin add Cab.java
                train env=taxi episodes=1
                runs name last mine
                plugin add Rule.java
                compare mine theirs
                reproduce theirs
                resume theirs episodes=1
                reproduce mine
                import q.csv env=taxi
                resume episodes=1
                bundle course.tar.gz Rule.java week.json
                """);
        assertThat(both.err())
                .contains("line 11: ", "unknown environment 'taxi'", "only the plugins that are named")
                .doesNotContain("has changed");
        assertThat(both.out()).contains("env=taxi (user's)");

        // Neither a file whose text no longer tells its id, nor one that is gone, lets the built-in one train.
        renfort.write("Cab.java", "broken");
        Files.delete(folder.resolve("Rule.java"));
        assertThat(renfort.run("train env=taxi learner=sarsa").err()).contains("your environment 'taxi' does not load");
        Renfort.Result rest =
                renfort.pipe("", "reproduce theirs\ntrain env=bandit learner=sarsa episodes=1\ntrain env=bandit");
        assertThat(rest.err()).contains("line 3: your learner 'q-learning' does not load");
        assertThat(renfort.pipe("", "plugin remove Cab.java\nevaluate mine").err())
                .contains("needs the environment 'taxi' of your own, and not the built-in one");
    }
}
