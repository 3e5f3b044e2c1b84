package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.files.Folders;

/** The manual is true: its reference is that of the declarations, its commands work, and its links lead somewhere. */
class ManualTest {

    @TempDir
    Path folder;

    private static String cell(JsonValue object, String key) {
        return object.asJsonObject().getString(key).replace("|", "\\|");
    }

    private static String parameters(JsonValue list) {
        return list.asJsonArray().isEmpty()
                ? ""
                : list.asJsonArray().stream()
                        .map(each -> "| `%s` | %s | %s | %s |\n"
                                .formatted(
                                        cell(each, "name"),
                                        cell(each, "help"),
                                        cell(each, "type"),
                                        cell(each, "default").isEmpty() ? "" : "`" + cell(each, "default") + "`"))
                        .collect(Collectors.joining(
                                "", "\n| Key | Meaning | Takes | Default |\n|---|---|---|---|\n", ""));
    }

    private static void assertIsCurrent(String page, String title, String body) throws IOException {
        Path file = Renfort.ROOT.resolve("docs").resolve(page);
        String text = "# " + title + "\n\nThis page is made from the declarations, by `mvn verify -Dreference=write`.\n"
                + body;
        if ("write".equals(System.getProperty("reference"))) {
            Files.writeString(file, text);
        }
        assertThat(Files.readString(file))
                .as("run: mvn verify -Dreference=write")
                .isEqualTo(text);
    }

    @Test
    void theReferencesAreThoseOfTheDeclarations() throws IOException {
        Renfort renfort = Renfort.image(folder);
        assertIsCurrent(
                "command-reference.md",
                "Command reference",
                "\n## Settings of every experiment\n"
                        + parameters(renfort.run("help settings --json").json()) + "\n## Options of every figure\n"
                        + parameters(renfort.run("help figures --json").json())
                        + renfort.run("help --json").json().asJsonArray().stream()
                                .map(JsonValue::asJsonObject)
                                .map(command -> "\n## %s\n\n`%s`\n\n%s.\n%s"
                                        .formatted(
                                                command.getString("name"),
                                                command.getString("usage"),
                                                command.getString("summary"),
                                                parameters(command.get("options"))))
                                .collect(Collectors.joining()));
        assertIsCurrent(
                "plugin-reference.md",
                "Plugin reference",
                renfort.run("plugins --json").json().asJsonArray().stream()
                        .map(JsonValue::asJsonObject)
                        .map(plugin -> "\n## %s (%s)\n\n%s.\n%s"
                                .formatted(
                                        plugin.getString("id"),
                                        plugin.getString("kind"),
                                        plugin.getString("summary"),
                                        parameters(plugin.get("parameters"))))
                        .collect(Collectors.joining()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/tutorial.md"})
    void theFirstCommandsWork(String page) throws IOException {
        new ShownCommands(page).runIn(Renfort.image(folder));
    }

    @Test
    @Tag("long")
    void eachTaskOfTheReadmeCanBeTyped() throws IOException {
        String table = Files.readString(Renfort.ROOT.resolve("README.md")).split("\n## ", -1)[1];
        List<String> commands = Pattern.compile("`(.*?)`")
                .matcher(table)
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(commands).hasSizeGreaterThan(9);
        Files.createSymbolicLink(folder.resolve("examples"), Renfort.ROOT.resolve("examples"));
        Renfort.Result result = Renfort.image(folder).pipe("", String.join("\n", commands));
        assertThat(result.status()).as(result.err()).isZero();
    }

    /** SlurmTest runs the page on Slurm, in its cluster. */
    static Stream<String> otherPages() throws IOException {
        return Folders.entries(Renfort.ROOT.resolve("docs")).stream()
                .map(file -> "docs/" + file.getFileName())
                .filter(page -> page.endsWith(".md") && !page.matches("docs/(tutorial|slurm)\\.md"))
                .filter(page -> !new ShownCommands(page).blocks().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("otherPages")
    @Tag("long")
    void everyCommandShownWorks(String page) throws IOException {
        assumeTrue(!page.equals("docs/c.md") || Renfort.has("cc"), "gcc is not installed");
        assumeTrue(!page.equals("docs/python.md") || Renfort.hasGymnasium(), "Gymnasium is not installed");
        new ShownCommands(page).runIn(Renfort.image(folder));
    }

    @Test
    void theGamesExampleIsShort() throws IOException {
        String code = Files.readString(Renfort.ROOT.resolve("examples/ConnectFour.java"));
        assertThat(code.lines()).hasSizeLessThan(100);
        assertThat(Files.readString(Renfort.ROOT.resolve("docs/games.md"))).contains("```java\n" + code + "```");
    }

    @Test
    @Tag("long")
    void theReleasedTutorialStillWorks() throws IOException {
        new ShownCommands("jlink/src/test/resources/released-manual/tutorial.md").runIn(Renfort.image(folder));
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        int links = 0;
        for (Path page : Stream.concat(
                        Stream.of(Renfort.ROOT.resolve("README.md")),
                        Folders.entries(Renfort.ROOT.resolve("docs")).stream()
                                .filter(file -> file.toString().endsWith(".md")))
                .toList()) {
            for (MatchResult link : Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as(page + " " + link.group()).exists();
                if (link.group(2) != null) {
                    assertThat(Files.readString(target)
                                    .lines()
                                    .filter(line -> line.startsWith("#"))
                                    .map(line -> line.toLowerCase(Locale.ROOT)
                                            .replaceAll("[^\\w -]", "")
                                            .strip()
                                            .replace(' ', '-')))
                            .as(page + " " + link.group())
                            .contains(link.group(2));
                }
                links++;
            }
        }
        assertThat(links).isGreaterThan(40);
    }
}
