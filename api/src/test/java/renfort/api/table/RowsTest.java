package renfort.api.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.REWARD;
import static renfort.api.table.Column.STATE;
import static renfort.api.table.Column.STEP;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.setting.Table;

class RowsTest {
    private static Rows rows(String content, String columns) {
        return Rows.require(
                Table.of("t", content.replace('~', '\n')),
                Columns.OPTION.type().parse(columns),
                List.of(STATE, NEXT_STATE, REWARD),
                List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Récompense,ÉTAT,État suivant~5,a,b        | auto
            s',r,s~b,5,a                              | auto
            s,s_,Rewards (points)~a,b,5               | auto
            gain,reward,state,next~9,5,a,b            | auto
            gain,reward,here,there~5,9,a,b            | state:here,next_state:There,reward:gain
            x,y,z~a,b,5                               | état:1,next:2,r:3
            5,a,b                                     | state:2,next_state:3,reward:1
            ,0,1,2~0,a,b,5                            | state:0,next_state:1,reward:2
            """)
    void columnsAreFoundByName(String content, String columns) {
        Rows rows = rows(content, columns);
        assertThat(rows.lines())
                .map(line -> rows.name(line, STATE) + rows.name(line, NEXT_STATE) + rows.number(line, REWARD))
                .containsExactly("ab5.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            state,next,gain,payoff~a,b,1,2 | auto            | choose with columns=reward:gain or columns=reward:payoff
            state,next,r,r~a,b,1,2         | auto            | two columns are named 'r'; choose with columns=reward:3 or
            state,next,prize~a,b,1         | auto            | not found: reward. Line 1 has 'state', 'next', 'prize'
            state,next,reward~a,b,1        | reward:prize    | not found: reward
            state,next,reward~a,b,1        | rewart:reward   | columns: unknown column 'rewart'; did you mean 'reward'?
            state,next,reward~a,b,1        | state:next,to:next | 'next' is given for two columns
            state,next,gain~a,b,1          | state:gain      | not found: reward. Line 1 has
            0,1,5                          | auto            | as in columns=state:1,next_state:2,reward:3
            """)
    void whatIsUnclearIsRefusedWithItsOption(String content, String columns, String message) {
        assertThatThrownBy(() -> rows(content, columns)).hasMessageContaining(message);
    }

    @Test
    void aHeaderIsFoundThoughNoColumnIsRequired() {
        Rows rows = Rows.require(Table.of("t", "state,reward\na,5"), Columns.NONE, List.of(), List.of(REWARD));
        assertThat(rows.lines()).map(line -> rows.number(line, REWARD)).containsExactly(5.0);
    }

    @Test
    void adviceNamesTheReadersOwnOptionOrNone() {
        Rows rows = Rows.require(
                Table.of("t", "t,s\n2,a\n1,b"), Columns.SETTING.type().parse("auto"), List.of(STEP, STATE), List.of());
        rows.sortBySteps(new ArrayList<>(rows.lines()), Comparator.comparingDouble(line -> rows.number(line, STEP)));
        assertThat(rows.warnings().list())
                .containsExactly("The rows were put in the order of 't'; env.columns=step:none keeps their own.");

        Table unclear = Table.of("t", "previous,state,action\na,b,go");
        assertThatThrownBy(() -> Rows.require(unclear, Columns.NONE, List.of(STATE, NEXT_STATE), List.of()))
                .hasMessageEndingWith("or in 'state'. Name the columns state and next_state");
    }

    @Test
    void allThatIsLeftOutIsNamedButTheIndex() {
        Rows rows = rows(
                "Second try~,state,next,reward,note,mood~0,a,b,1,x,y~,state,next,reward,note,mood~1,b,a,2~Total,,,3",
                "auto");
        assertThat(rows.lines()).map(Table.Line::number).containsExactly(3, 5);
        assertThat(rows.warnings().list())
                .containsExactly(
                        "Skipped lines 1, 6: a title or a note.",
                        "Skipped line 4: the header again.",
                        "These columns were not used: 'note', 'mood'.");
    }
}
