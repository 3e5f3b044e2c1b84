package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The commands in a page's blocks: those of a system shell, and those at the prompt. */
record ShownCommands(String page) {
    private static final Pattern BLOCK = Pattern.compile("(?s)```(sh|text)\\n(.*?)```");
    private static final Pattern SAVED = Pattern.compile("(?s)Save (?:it|this) as `([\\w.]+)`[^`]*```\\w+\\n(.*?)```");
    private static final String PROMPT = "renfort> ";

    List<MatchResult> blocks() {
        List<MatchResult> all = BLOCK.matcher(text()).results().toList();
        assertThat(all)
                .as("a command in a block of text would not be run")
                .noneMatch(
                        block -> block.group(1).equals("text") && block.group(2).matches("(?s)(\\./)?renfort [a-z].*"));
        return all.stream()
                .filter(block -> block.group(1).equals("sh") || block.group(2).startsWith(PROMPT))
                .toList();
    }

    /** Runs them in order, beside the files that the page says to save. */
    void runIn(Renfort renfort) throws IOException {
        Path folder = renfort.folder();
        Path tools = Files.createDirectories(folder.resolve(".tools"));
        Files.createSymbolicLink(tools.resolve("renfort"), Renfort.IMAGE.resolve("bin/renfort"));
        Files.createSymbolicLink(folder.resolve("renfort"), Renfort.IMAGE.resolve("bin/renfort"));
        Files.createSymbolicLink(folder.resolve("examples"), Renfort.ROOT.resolve("examples"));
        SAVED.matcher(text()).results().forEach(file -> renfort.write(file.group(1), file.group(2)));
        assertThat(blocks()).isNotEmpty();
        for (MatchResult block : blocks()) {
            // This test is itself part of what the line with mvn runs.
            Renfort.Result result = block.group(1).equals("sh")
                    ? new Renfort(
                                    List.of("sh", "-ec", block.group(2).replaceAll("(?m)^mvn .*", "")),
                                    folder,
                                    renfort.environment())
                            .with("PATH", tools + ":" + System.getenv("PATH"))
                            .pipe("", "")
                    : renfort.pipe("", block.group(2).replace(PROMPT, ""));
            assertThat(result.status()).as(block.group(2) + result.err()).isZero();
        }
    }

    private String text() {
        try {
            return Files.readString(Renfort.ROOT.resolve(page));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
