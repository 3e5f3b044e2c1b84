package renfort.api.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1       | 1.0                        | true
            1       | 01                         | true
            1       | 1.000000000000000000e+00   | true
            1       | 1,0                        | true
            0       | -0.0                       | true
            (0,1)   | (0, 1)                     | true
            (0,1)   | [0. 1.]                    | true
            (0,1)   | (np.int64(0), np.int64(1)) | true
            (a,1)   | ('a', 1)                   | true
            =A1     | '=A1                       | true
            1       | 10                         | false
            1,1     | 1,10                       | false
            (1,11)  | (11,1)                     | false
            (1,2,3) | ((1,2),3)                  | false
            (0,5]   | [0,5)                      | false
            a b     | ab                         | false
            9007199254740992 | 9007199254740993  | false
            """)
    void spellingsOfOneThing(String one, String other, boolean same) {
        var names = new Names();
        assertThat(names.add(one) == names.add(other)).isEqualTo(same);
        assertThat(names.name(0)).isEqualTo(one);
    }

    @Test
    void theShortestSpellingIsShownAndTheOthersAreNamed() {
        var names = new Names();
        Stream.of("1.0", "2.500000", "1", "7.0").forEach(names::add);
        var warnings = new Warnings();
        names.noteSpellings(warnings);
        assertThat(names.list()).containsExactly("1", "2.5", "7.0");
        assertThat(warnings.list()).containsExactly("These spellings were read as one name: '1.0 and 1'.");
    }
}
