package renfort.markov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.engine.Workbench;
import renfort.engine.fixtures.WithTables;
import renfort.engine.runs.Run;

/** The layouts of decision processes, chains and walks. */
class MarkovTablesTest extends WithTables {
    private static void assertWarns(List<String> warnings, String expected) {
        if (expected == null) {
            assertThat(warnings).isEmpty();
        } else {
            assertThat(warnings).anyMatch(warning -> warning.contains(expected));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s,a,to,p,r,fin~"(0, 0)",go,(0,1),1,1,non~"(0, 1)",go,(0,0),1,5,oui | | 6 | '(0, 1) and (0,1)'
            s,a,to,r,done~A,go,B,1,0~B,go,A,5,1.0                        | | 6 |
            s,a,to,p,r~A,go,B,1,1~B,go,NA,1,5                            | | 6 |
            s,a,to,p,r~A,go,Bb,1,1~B,go,out,1,5                          | | 1 | never reached from the start: 'B'
            s,a,to,p,r~A,go,Bb,1,1~B,go,out,1,5                          | | 1 | never left, so they end the episode: 'Bb', 'out'
            s,a,to,p,r,over~A,go,A,1,5,yes                               | env.columns=terminated:over | 5 |
            s,a,to,p,r,over~A,go,B,1,5,yes                               | | 5 | not used: 'over'
            s,a,to,p,r~A,x,B,1,-3~A,y,,,-Inf~B,x,B,1,-inf                | | -3 | 'B'
            s,a,to,p,r~A,x,B,1,2~A,x,A,0,-inf                            | | 2 | 'B'
            s,a,to,p,r~1,go,01,1,1~01,go,end,1,5                         | | 6 | 'end'
            s,a,to,p,r~EU,go,NA,1,1~NA,go,end,1,5                        | env.literal=true | 6 | 'end'
            0 0 1 1 1~1 0 2 1 5 | env.columns=state:1,action:2,next_state:3,probability:4,reward:5 env.start=1.0 | 5 | '0'
            """)
    void aDecisionProcess(String content, String settings, double value, String warning) {
        Workbench.Solved plan = solve("env=mdp gamma=1 env.file=" + write("p.csv", content.replace('~', '\n')) + " "
                + (settings == null ? "" : settings));
        assertThat(plan.solution().startValue()).isEqualTo(value);
        assertWarns(plan.warnings(), warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            de;vers;proba~0;0.0;0.9~0;1.0;0.1~1;0.0;0.5~1;1.0;0.5           | | '1.0 and 1'
            x y z~0 0 0.9~0 1 0.1~1 0 0.5~1 1 0.5  | columns=from:x,to:y,probability:z |
            from,to,p~0,0,0.9~0,00,0.1~00,0,0.5~00,00,0.5                   | |
            ,0,00~0,0.9,0.1~00,0.5,0.5                                      | |
            0 0.9 0.1~1 0.5 0.5                                             | |
            2 2~0.9 0.1~0.5 0.5                                             | |
            ,X0,X1~1,0.5,0.5~0,0.9,0.1                                      | |
            ,0,NA~0,0.9,0.1~NA,0.5,0.5                                      | |
            from,to,p~0,0,0.9~0,NA,0.1~NA,0,0.5~NA,NA,0.5                   | |
            Run 3 of 5~0.9 0.1~0.5 0.5~Source: my own                       | | Skipped lines 1, 4
            was,0,1~0,0.9,0.1~1,0.5,0.5~2,1,0                               | | never reached: '2'
            was,0,1,All~0,9,1,10~1,5,5,10~All,14,6,20                       | weights=true | Skipped line 4: totals
            ,0,1,x~0,0.9,0.1,NA~1,0.5,0.5,NA~x,1,,                          | | were read as 0: '0', '1'
            """)
    void aChain(String content, String options, String warning) {
        JsonObject found = chain(content.replace('~', '\n'), options == null ? "" : options);
        assertThat(at(found, "/closedClasses/0/stationary/0")).isCloseTo(5 / 6.0, within(1e-12));
        assertWarns(warnings(found), warning);
    }

    /** In each, x moves once to x and twice to y, and y once to x. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x x y x y                                                       | |
            x,x,y~y,x,,x,y                                                  | | gap
            Monday's weather~State~x~x~y~x~y                                | | Skipped line 1
            id,t,place~1,2,y~2,0,y~1,0,x~1,1,x~2,1,x~2,2,y                  | | put in the order of 't'
            date,sky~2026-01-05,y~2026-01-04,x~2026-01-03,y~2026-01-02,x~2026-01-01,x | | put in the order of 'date'
            date,sky~1/1/26,x~2/1/26,x~3/1/26,y~4/1/26,x~5/1/26,y           | | own order
            qui;état;note~a;x;1~a;x;2~a;y;3~b;y;4~b;x;5~b;y;6               | | not used: 'note'
            cat,room~a,x~a,x~a,y~b,y~b,x~b,y                                | columns=who:cat,state:room |
            from,to~x,x~x,y~y,x~x,y                                         | |
            name,day1,day2,day3~ann,x,x,y~bob,y,x,y                         | | not used: 'name'
            first,second,third~x,x,y~y,x,y                                  | header=true |
            date,sky~2026-01-30,x~2026-01-31,x~2026-02-01,y~2026-02-05,y~2026-02-06,x~2026-02-07,y | | gap
            7 x~7 x~7 y~8 y~8 x~8 y                                         | | read as who walked
            x -> x -> y~y->x->y                                             | |
            prev_state,state~x,y~x,y~y,x~x,x                                | |
            t1,t2,t3,id~x,x,y,1~y,x,y,2                                     | header=true | not used: 'id'
            t,sky~1,x~2,x~3,y~7,y~8,x~9,y                                   | | gap
            """)
    void aWalk(String content, String options, String warning) {
        JsonObject found = chain(content.replace('~', '\n'), "fit=true " + (options == null ? "" : options));
        assertThat(found.getInt("states")).isEqualTo(2);
        assertThat(at(found, "/transitions/x/y")).isEqualTo(2 / 3.0);
        assertThat(at(found, "/transitions/y/x")).isEqualTo(1);
        assertWarns(warnings(found), warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cat,room~a,x~a,y~b,x                  | header=true if they are a title
            id,room,mood~1,x,good~1,y,bad~2,x,bad | name the column of the states
            rain~light rain~rain~rain             | line 2: most rows hold one state
            from,to,count~a,b,9~b,a,1             | weights=true in place of fit=true
            t,place~1,x~2,y~1,x~2,x               | columns=who:HEADING
            s1,s2,s3~s4,s5,s4~s5,s4,s4            | header=false if this line holds states too
            [0, 1]~[0, 2]~[0, 1]                  | one state or one sequence
            ,0,1~0,1,0~1,0,1,1                    | do not fit under this header
            """)
    void anUnclearWalkIsRefused(String content, String message) {
        assertThatThrownBy(() -> chain(content.replace('~', '\n'), "fit=true")).hasMessageContaining(message);
    }

    @Test
    void aColumnOfStatesMayHoldSpaces() {
        assertThat(chain("weather\nlight rain\nsun\nsun\nheavy rain\nlight rain", "fit=true")
                        .getJsonObject("transitions"))
                .containsOnlyKeys("light rain", "sun", "heavy rain");
    }

    @Test
    void aCornerThatSaysToFromIsBelieved() {
        assertThatThrownBy(() -> chain("to\\from,A,B\nA,90,50\nB,10,30", "weights=true"))
                .hasMessageContaining("transpose");
    }

    @Test
    void aRunStoredBeforeNamesWereNumbersKeepsItsReading() throws IOException {
        Path file = write("p.csv", "state,action,next_state,probability,reward\n0,go,1.0,1,1\n1,go,2.0,1,5");
        Run run = train("env=mdp steps=100 env.literal=true env.file=" + file);
        Path record = run.folder().resolve("run.json");
        Files.writeString(record, Files.readString(record).replaceAll(" *\"env\\.(literal|columns)\": .*\n", ""));
        assertThat(workbench().runs().find(run.id()).record().experiment()).doesNotContainKey("env.literal");
        assertThat(first(run).exact().optimalValue()).isEqualTo(1);
        assertThat(reproduces(run)).isTrue();
    }

    @Test
    void aBarWithinANameIsNoSeparator() {
        assertThat(chain("hot|dry\nhot|wet\nhot|dry", "fit=true").getJsonObject("transitions"))
                .containsOnlyKeys("hot|dry", "hot|wet");
    }

    @Test
    void aWorldsChainAndItsRunNameWhatWasSkipped() {
        String moods = "env.moods=" + write("m.csv", "Calm day\n,walk,sleep\nwalk,0.5,0.5\nsleep,0.5,0.5");
        assertThat(train("env=dodge steps=10 " + moods).record().warnings())
                .contains("env.moods: Skipped line 1: a title or a note.");
    }

    @Test
    void aLoneHashIsAStateLikeAnother() {
        assertThat(at(chain("2\n#\nhot|wet\nhot|dry", "fit=true"), "/transitions/2/#"))
                .isEqualTo(1);
    }
}
