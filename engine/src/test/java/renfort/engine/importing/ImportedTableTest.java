package renfort.engine.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.setting.Input;
import renfort.api.table.Columns;
import renfort.engine.files.TableFiles;
import renfort.engine.results.ValueTable;

class ImportedTableTest {
    private static final Map<String, Problem> WORLDS = Map.of(
            "grid",
            problem(Space.of(Factor.numbered("row", 2), Factor.numbered("column", 2)), "down", "right"),
            "line",
            problem(Space.of(Factor.numbered("position", 3)), "left", "right"),
            "cross",
            problem(Space.of(Factor.numbered("cell", 3)), "up", "right", "down", "left"),
            "shuffled",
            problem(Space.of(Factor.labelled("state", "0", "2", "1")), "a", "b"),
            "from-one",
            problem(Space.of(Factor.labelled("state", "1", "2", "3")), "1", "2"),
            "reversed",
            problem(Space.of(Factor.labelled("state", "x", "y")), "1", "0"));

    private static Problem problem(Space space, String... actions) {
        return new Problem(space, List.of(actions), LegalActions.ALL, Problem.Ties.FIRST);
    }

    private static ImportedTable read(String world, String content, String option) {
        Map<String, String> given = new HashMap<>(Map.of("columns", "auto", "states", "auto"));
        if (option != null) {
            given.put(option.split("=", 2)[0], option.split("=", 2)[1]);
        }
        return ImportedTable.read(
                TableFiles.of(new Input.Text("t", content.replace('~', '\n'))),
                WORLDS.get(world),
                new ImportOptions(
                        list(given.get("actions")),
                        list(given.get("factors")),
                        Columns.OPTION.type().parse(given.get("columns")),
                        ImportOptions.Numbering.valueOf(
                                given.get("states").toUpperCase(Locale.ROOT).replace('-', '_'))));
    }

    private static List<String> list(String text) {
        return text == null ? List.of() : Arrays.asList(text.split(",", -1));
    }

    /** The expected table gives each state's name, then its best actions. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            line     | state,Droite,gauche~1,5,2                | | 1:right |
            line     | position,left,right~1,2,5                | columns=state:None | 1:right |
            line     | state,R,L,best~1,5,2,R                   | | 1:right | not used: 'best'
            line     | pos,Q(right),Q(left)~1,5,2               | | 1:right |
            line     | state,1,0~1,5,2                          | | 1:right |
            line     | state,a0,a1~1,5,2                        | actions=right,left | 1:right |
            line     | state,back,on~1,2,5                      | columns=left:back,right:on | 1:right |
            line     | state,back,on~1,2,5                      | actions=left,right | 1:right |
            line     | Actions: right left~5 2~2 5~5 2          | | 0:right 1:left 2:right |
            line     | 1 0~1 0~0 1~1 0                          | | 0:right 1:left 2:right |
            line     | 3 2~1 0~0 1~1 0                          | | 0:left 1:right 2:left |
            line     | 1 5 2~3 2 5                              | | 0:left 2:right | counted from 1
            line     | "","V1","V2"~"1",5,2~"2",2,5             | states=from-1 | 0:left 1:right |
            line     | ,left,right~1,5,2~2,2,5                  | states=names | 1:left 2:right |
            line     | state,left,right~1,-inf,-3               | | 1:right | 'left in 1'
            line     | state,left,right~1,-3,~2,NA,NaN          | | 1:left | 'right in 1'
            line     | s,a,q~1,left,-3                          | | 1:left | 'right in 1'
            line     | 1 0 2~1 1 5                              | | 1:right |
            line     | where,what,worth~1,right,5~1,left,2      | columns=state:where,action:what,value:worth | 1:right |
            line     | state,action~0,left~1,left~1,right       | | 0:left 1:left+right | read as a policy
            grid     | down,column,right,row~1,1,2,0            | | row=0 column=1:right |
            grid     | x,y,down,right~1,0,1,2                   | factors=column,row | row=0 column=1:right |
            grid     | (1, 0): 1 2                              | factors=column,row | row=0 column=1:right |
            grid     | state;down;right~0,1;1,5;2,5             | | row=0 column=1:right |
            grid     | i j down right~1 2 1 2~2 1 2 1           | | row=0 column=1:right row=1 column=0:down | counted from 1
            grid     | 0 1 right 2~0 1 down 1                   | | row=0 column=1:right |
            grid     | "(col, row)",down,right~"(1, 0)",1,2     | | row=0 column=1:right |
            grid     | taxi_col,taxi_row,down,right~1,0,1,2     | | row=0 column=1:right |
            grid     | c,r,down,right~1,0,1,2                   | | row=0 column=1:right |
            from-one | 0 5 2~0 2 5~0 2 5                        | | 1:1 2:2 3:2 | not used: 'column 1'
            from-one | ,0,1,2~1,9,5,2~2,9,2,5~3,9,2,5           | | 1:1 2:2 3:2 | not used: '0'
            from-one | s,a,q~1,0,9~1,1,2~1,2,5                  | | 1:2 | no such action
            cross    | s,a,q~0,1,5~0,0,1~0,2,1~0,3,1            | | 0:right |
            shuffled | state,a,b~1.0,1,0~02,0,1                 | | 2:b 1:a |
            shuffled | state,a,b~1,1,0~2,0,1                    | states=from-0 | 2:a 1:b |
            shuffled | 1 0~1 0~0 1                              | states=names | 0:a 2:b 1:a |
            shuffled | 1 0~1 0~0 1                              | states=from-0 | 0:a 2:a 1:b |
            from-one | state,2,1~1,5,2                          | | 1:2 |
            from-one | ,0,1~0,5,2~1,2,5                         | | 1:1 2:2 | counted from 0
            reversed | state,0,1~X,5,2                          | | x:0 |
            reversed | x 5 2                                    | actions=0,1 | x:0 |
            """)
    void readsWhatWasMeant(String world, String content, String option, String policy, String warning) {
        ImportedTable imported = read(world, content, option);
        ValueTable table = imported.values();
        assertThat(IntStream.range(0, table.size())
                        .mapToObj(row -> table.stateName(row) + ":" + String.join("+", table.bestActions(row)))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(policy);
        if (warning == null) {
            assertThat(imported.warnings()).isEmpty();
        } else {
            assertThat(imported.warnings()).singleElement().asString().contains(warning);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state,action~0,1~2,1 |
            state,action~1,2~3,2 |
            state,action~1,2     | states=from-1
            state,action~1,2     | actions=from-1
            s,up,right,down,left,V~1,0,5,0,0,5 |
            s,N,E,S,W~1,0,5,0,0 |
            s,"Q(s,up)","Q(s,right)",D_own,(0,-1)~s1,0,5,0,0 | columns=left:(0,-1)
            up,right,down,left,where~0,0,5,0,2~0,5,0,0,0~0,0,5,0,1 |
            ,index,variable,value~0,0,right,5 |
            ,0~0,1~1,0 | columns=state:1,action:2
            state,action~1,2     | columns=up:1,right:2,down:3,left:4
            """)
    void actionsThatDoNotShowTheirFirstNumberCountAsTheStatesDo(String content, String option) {
        assertThat(read("cross", content, option).values().bestActions(0)).containsExactly("right");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shuffled | 1 0~1 0~0 1                  | | states=names if the lines follow those numbers upwards, or states=from-0
            reversed | x 5 2                        | | actions=0,1 if they follow those numbers upwards, or actions=1,0
            line     | "","V1","V2"~"1",5,2~"2",2,5 | | states=from-1 if it only numbers the lines, as R does, or states=names
            grid     | x,y,down,right~1,0,1,2       | | factors=row,column or factors=column,row
            line     | state,back,on~1,2,5          | | this header has 'back', 'on', but the world's actions are 'left', 'right'
            line     | state,left,right~1,2,5       | actions=right,left | another order than actions= gives
            line     | state,left,right~1,2,5~1.0,2,5 | | line 3: the state 1 comes twice
            line     | state,left,right~NA,2,5      | | line 2, column 1: there is a gap
            line     | state,left,right~7,2,5       | | position is 7, not a whole number from 0 to 2
            reversed | state,0,1~z,5,2              | | unknown state 'z'
            line     | state,action,score~1,left,2  | | columns=value:score
            line     | 1 2 3 4 5 6                  | | the world has 2 actions
            grid     | "(x, y)",down,right~"(1, 0)",1,2 | | factors=row,column or factors=column,row
            cross    | state,best~0,up~1,left~2,3   | | columns=action:best
            cross    | state,action~1,2             | | actions=from-0 or actions=from-1
            cross    | 0,1,2,3~0,9,0,0~0,8,0,0      | | it has 2 lines of numbers
            """)
    void refusesWhatIsUnclear(String world, String content, String option, String message) {
        assertThatThrownBy(() -> read(world, content, option)).hasMessageContaining(message);
    }
}
