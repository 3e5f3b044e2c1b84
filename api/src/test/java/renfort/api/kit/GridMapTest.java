package renfort.api.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.setting.Input;

class GridMapTest {
    private static GridMap read(String text) {
        return GridMap.read(new Input.Text("m.txt", text), "S.#G", "S, ., # and G");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "S.#\n..G",
                "S.#\r\n..G\r\n",
                "S.#\r..G",
                "\n  s.#  \n\n  ..g\n\n",
                "S . #\n. . G",
                "S;.;#;\n.;.;G;\n;;;",
                "S\t.\t#\n.\t.\tG",
                "\"S.#\",\n\"..G\"",
                "\"S\", \".\", \"#\"\n., ., G"
            })
    void readsMapsAsPeopleSaveThem(String text) {
        GridMap map = read(text);
        assertThat(map.columns()).isEqualTo(3);
        assertThat(IntStream.range(0, map.size()).mapToObj(map::at)).containsExactly('S', '.', '#', '.', '.', 'G');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            S../..      | m.txt, line 2: this row has 2 cells, but the first has 3
            /S../ .x.   | m.txt, line 3, column 3: 'X' is not a cell
            My map/S.G  | m.txt, line 1, column 1: 'M' is not a cell (a map has no title
            S###/#  G   | m.txt, line 2, column 2: a space is not a cell
            S,,G/.,,G   | m.txt, line 1, column 2: ',' is not a cell
            /#S#/# #    | m.txt, line 3, column 2: a space is not a cell
            / ..G/S..   | m.txt, line 3: this row is not aligned with the first
            //          | m.txt: the map is empty
            """)
    void namesThePlaceOfAFault(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('/', '\n'))).hasMessageStartingWith(message);
    }
}
