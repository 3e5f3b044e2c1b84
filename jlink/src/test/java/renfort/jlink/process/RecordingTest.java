package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonArray;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.api.scene.Cell;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;

class RecordingTest {
    @TempDir
    Path folder;

    /** The display is stale, and fontconfig is pointed at nothing. */
    private Renfort bare() {
        return Renfort.image(folder)
                .with("DISPLAY", ":4999")
                .with("FONTCONFIG_FILE", "/dev/null")
                .with("RENFORT_OPTS", "-Dsun.awt.fontconfig=/dev/null");
    }

    @Test
    void aPolicyThatNeverEndsGivesABoundedGif() throws IOException {
        JsonArray results = bare().pipe(
                        "--json", "train env=gridworld steps=0 ties=first max-steps=none\nrecord loop.gif")
                .json()
                .asJsonArray();
        assertThat(results.getJsonObject(1).getBoolean("cut")).isTrue();
        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        try (var in = ImageIO.createImageInputStream(folder.resolve("loop.gif").toFile())) {
            reader.setInput(in);
            assertThat(reader.getNumImages(true)).isEqualTo(300);
            // The agent starts at the bottom left, and ends against the top wall.
            assertThat(reader.read(0).getRGB(4, 3 * 46 + 4) & 0xffffff).isEqualTo(Cell.AGENT.colour());
            assertThat(reader.read(299).getRGB(4, 4) & 0xffffff).isEqualTo(Cell.AGENT.colour());
        }
    }

    @Test
    void aReplayIsTheEvaluationsOwnEpisodeAndIsPlainOnADumbTerminal() {
        JsonArray results = bare().pipe("--json", "train env=dodge steps=0\nwatch\nevaluate episodes=1")
                .json()
                .asJsonArray();
        assertThat(results.getJsonObject(2)).containsAllEntriesOf(results.getJsonObject(1));
        assertThat(bare().with("TERM", "dumb").run("watch speed=1000").out())
                .contains("@", "_  _", "hit")
                .matches("[ -~\n]*");
    }

    @Test
    void everyWorldIsDrawnInEveryKindOfFile() throws Exception {
        List<String> worlds = Catalog.builtIn().without(Defaults::needsSettings).of(Kind.ENVIRONMENT).stream()
                .map(Plugin::id)
                .toList();
        String script = worlds.stream()
                .map(id ->
                        "train env=ID steps=300 max-steps=20 grade=false\nrecord ID.png frames=9 values=true\nrecord ID.svg frames=9\nrecord ID.gif frames=2\n"
                                .replace("ID", id))
                .collect(Collectors.joining("", "", "show curve out=curve.png\n"));
        Renfort.Result result = bare().pipe("", script);
        assertThat(result.status()).as(result.err()).isZero();
        for (String id : worlds) {
            for (String name : List.of(id + ".png", id + ".gif", "curve.png")) {
                BufferedImage image = ImageIO.read(folder.resolve(name).toFile());
                assertThat(Arrays.stream(image.getRGB(
                                        0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                                .distinct()
                                .count())
                        .as(name)
                        .isGreaterThan(5);
            }
            assertThat(DocumentBuilderFactory.newInstance()
                            .newDocumentBuilder()
                            .parse(folder.resolve(id + ".svg").toFile())
                            .getDocumentElement()
                            .getTextContent())
                    .contains("step ");
        }
    }
}
