package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import renfort.api.Factor;
import renfort.api.Space;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.engine.experiment.FrozenValuesFile;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.results.NumberTable;

/** Each is just past a default limit of the library that reads it. The benchmark goes to Renfort's own limits. */
class LargeFilesTest {
    @Test
    void aTableWithMoreThan16384ColumnsReadsBack() throws IOException {
        double[] row = IntStream.range(0, 20_000).mapToDouble(i -> i / 7.0).toArray();
        List<String> columns = IntStream.range(0, 20_000).mapToObj(i -> "a" + i).toList();
        var text = new StringWriter();
        new NumberTable(columns, List.of(row)).write(text);
        NumberTable read = NumberTable.read(new StringReader(text.toString()));
        assertThat(read.columns()).isEqualTo(columns);
        assertThat(read.rows().get(0)).isEqualTo(row);
    }

    @Test
    void aUsersRowMayBeAsLongAsTheFile() {
        assertThat(TableFiles.of(new Input.Text("walk", "dry,wet,".repeat(10_000) + "dry"))
                        .lines()
                        .get(0)
                        .cells())
                .hasSize(20_001);
    }

    @Test
    void aRunsCopyOfValuesMayBeLargerThanAUsersFile(@TempDir Path folder) throws IOException {
        String values = Json.write(new FrozenValuesFile(
                Space.of(Factor.numbered("place", 2)), List.of("on"), Map.of("1", List.of("0.5"))));
        Path copy = Files.writeString(folder.resolve("copy.json"), " ".repeat(65 << 20) + values);
        var read = (FrozenValues) Setting.typed("from", copy.toString()).read(RunSettings.FROM);
        assertThat(read.rows().get(1)).containsExactly(0.5);
    }
}
