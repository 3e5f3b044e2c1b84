package renfort.shell.parsing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.experiment.Setting;

class WordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            explorer boltzmann temperature=geometric(1, 0.99, every=100) | explorer/boltzmann/temperature=geometric(1, 0.99, every=100)
            set a=[1, 2] b=0,5                 | set/a=[1, 2]/b=0,5
            load "my file.json" # a comment    | load/my file.json
            set 'env.map=a (1.txt' x=a#b       | set/env.map=a (1.txt/x=a#b
            load my\\ file                     | load/my file
            set gamma = 1 seeds= 2 seed =3     | set/gamma=1/seeds=2/seed=3
            """)
    void splits(String line, String words) {
        assertThat(Words.split(line)).containsExactly(words.split("/", -1));
    }

    @Test
    void anOpenBracketIsNamed() {
        assertThatThrownBy(() -> Words.split("set gamma=linear(1, 0"))
                .hasMessage("a bracket is not closed in 'gamma=linear(1, 0'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "two words", "it's", "$(x);`y`", "a=linear(1, 0)"})
    void aQuotedWordComesBackWhole(String word) {
        assertThat(Words.split("set " + Setting.quote(word))).containsExactly("set", word);
    }
}
