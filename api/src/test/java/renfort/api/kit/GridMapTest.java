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
                "\"S\", \".\", \"#\"\n., ., G",
                "[\n  'S.#',\n  '..G',\n]",
                "MAP = [\"S.#\", \"..G\"]",
                "[[b'S' b'.' b'#']\n [b'.' b'.' b'G']]"
            })
    void readsMapsAsPeopleSaveThem(String text) {
        GridMap map = read(text);
        assertThat(map.columns()).isEqualTo(3);
        assertThat(IntStream.range(0, map.size()).mapToObj(map::at)).containsExactly('S', '.', '#', '.', '.', 'G');
    }

    private static GridMap read(String text, String legend) {
        return GridMap.read(
                new Input.Text("m.txt", text.replace('/', '\n')),
                "S.#G0123456789",
                "S, ., # and G",
                Legend.parameter("S:start,.:floor,#:wall,G:goal").type().parse(legend));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            201/003                      ! 1:wall,0:floor,2:start,3:goal
            ` 2  0 -1/ 0  0 10`          ! -1:wall,0:floor,2:start,10:goal
            [[2. 0. 1.]/ [0. 0. 3.]]     ! 1:wall,0:floor,2:start,3:goal
            2.0e+00 0.0e+00 1.0e+00/0.0e+00 0.0e+00 3.0e+00 ! 1:wall,0:floor,2:start,3:goal
            `S |/  G`                    ! space:floor,|:wall
            SxX/xxG                      ! x:floor,X:wall
            x  o  C/o  o  T              ! x:start,o:floor,C:wall,T:goal
            G.#/..S                      ! g:start,s:goal
            🐭⬜🧱/⬜⬜🧀                 ! 🐭:start,⬜:floor,🧱:wall,🧀:goal
            """)
    void aLegendNamesOtherCells(String text, String legend) {
        GridMap map = read(text, legend);
        assertThat(map.columns()).isEqualTo(3);
        assertThat(IntStream.range(0, map.size()).mapToObj(map::at)).containsExactly('S', '.', '#', '.', '.', 'G');
    }

    @ParameterizedTest
    @ValueSource(strings = {"S  /   /  G", "S//  G/", "S;;/;;/;;G"})
    void aRowOfSpacesIsARow(String text) {
        assertThat(read(text, "space:floor").find('G')).containsExactly(8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            SoX/o*G   ! none           ! give 'env.legend=o:KIND,X:KIND,*:KIND', where KIND is one of start, floor
            S01/22G   ! 0:floor,1:wall ! line 2, column 1: '2' is not a cell
            S01/22G   ! 0:floor,1:wall ! env.legend=0:floor,1:wall,2:KIND
            S0G       ! 0:flor         ! did you mean 'floor'?
            0,1,2/2,0,3 ! 0:floor,1:wall,2:start,3:goal ! counts the columns
            """)
    void aRefusalShowsTheLegend(String text, String legend, String message) {
        assertThatThrownBy(() -> read(text, legend)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            S../..      | m.txt, line 2: this row has 2 cells, but the first has 3
            /S../ .x.   | m.txt, line 3, column 3: 'x' is not a cell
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
