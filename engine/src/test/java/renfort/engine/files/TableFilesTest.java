package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.api.setting.Table;

class TableFilesTest {
    private static List<String> read(String content) {
        Table table = TableFiles.of(new Input.Text("t", content.replace('~', '\n')));
        Table.Body body = table.require(List.of("next_state", "reward"), List.of());
        return body.lines().stream()
                .map(line -> line.cell(body.column("next_state")) + "=" + table.number(line, body.column("reward")))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "next_state,reward~a,0.5~b,-2",
                "next_state,reward\r\na,0.5\r\n\r\nb,-2\r\n",
                "Next State;REWARD~a;0,5~;~b;-2",
                "reward\tnext_state~1/2\ta~−2\tb",
                "My table, second try;~;~next_state;reward~a;50 %~b;-2,00",
                "Rewards, final~next_state;reward~a;0,5~b;-2,0",
                "next_state  reward~ a 0.5~b -2",
                "next_state reward~a 0,5~b -2,0",
                "\"next_state\",\"reward\"~\"a\",\"0,5\"~b, -2",
                "sep=;~next_state;reward~a;0.5~b;-2",
                ",next_state,reward,note,~,a,5e-1,,~,b,-2,x,",
                "| next_state | reward |~|---|--:|~| a | 0.5 |~| b | (2) |",
                "{\"columns\": [\"next_state\", \"reward\"], \"rows\": [[\"a\", 0.5],~[\"b\", -2]]}",
                "[['next_state', 'reward'],~['a', 0.5],~['b', -2]]"
            })
    void aTableAsPeopleSaveIt(String content) {
        assertThat(read(content)).containsExactly("a=0.5", "b=-2.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,250,000.5", "1.250.000,5", "1 250 000,5", "１２５００００．５"})
    void thousandsThatLeaveNoDoubt(String number) {
        assertThat(read("next_state;reward~a;" + number)).containsExactly("a=1250000.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            next_state,reward~a,0,5            | t, line 2: this row has more cells than the header
            next_state,reward~~a,lots          | t, line 3, column 2: 'lots' is not a number
            next_state,reward~a,"1,250"        | t, line 2, column 2: '1,250' could be a decimal or thousands
            next_state;reward~a;0,5~b;1.250    | t, line 3, column 2: '1.250' could be a decimal or thousands
            next_state,prize~a,1               | t: it needs a header row with the columns next_state, reward; not found: reward
            next_state,reward                  | t, line 1: there is no row under the header
            """)
    void whatIsAmbiguousOrWrongIsNamed(String content, String message) {
        assertThatThrownBy(() -> read(content))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }
}
