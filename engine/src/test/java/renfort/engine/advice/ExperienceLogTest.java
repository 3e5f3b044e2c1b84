package renfort.engine.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.setting.Input;
import renfort.api.table.Columns;
import renfort.engine.files.TableFiles;

class ExperienceLogTest {
    /** @param option a kind of row, or some columns */
    private static Advice advise(String content, String option) {
        boolean columns = option.contains(":");
        return Advice.of(
                ExperienceLog.read(
                        TableFiles.of(new Input.Text("t", content.replace('~', '\n'))),
                        Columns.OPTION.type().parse(columns ? option : ""),
                        ExperienceLog.RowKind.valueOf(columns ? "AUTO" : option.toUpperCase(Locale.ROOT))),
                1,
                () -> {});
    }

    /** In each, A leads to B for 1, and B ends the episode for 10. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            episode,state,action,reward~1,A,go,1~2,B,go,10~1,B,go,10                        | auto | 2 | come back after others
            episode,step,state,action,reward~1,2,B,go,10~1,1,A,go,1                         | auto | 1 | put in the order of 'step'
            episode,state,action,reward~1,A,go,1~,B,go,10~2,B,go,10                         | auto | 2 |
            episode,state,action,reward~1,A,go,1~1.0,B,go,10~1,out,,                        | auto | 1 |
            episode,state,action,reward~1,A,go,NA~1,B,go,1~1,out,NA,10                      | auto | 1 | row before
            episode,state,action,reward~1,A,go,1~1,B,go,10~2,A,go,NA~2,B,go,10              | auto | 2 | Skipped line 4: a gap
            episode,state,action,reward~1,A,go,1~1,B,go,10~episode,state,action,reward~1,B,go,10 | auto | 2 | the header again
            episode,t,state,action,reward~1,0,A,go,1~episode,t,state,action,reward~1,1,B,go,10   | auto | 1 | the header again
            episode,t,state,action,reward~1,0,A,go,1~1,1,B,go,10~2,0,B,go,10~1,0,B,go,10    | auto | 3 |
            seed,episode,state,action,reward~0,1,A,go,1~0,1,B,go,10~1,1,A,go,1~1,1,B,go,10  | auto | 2 | kept apart by 'seed'
            t,state,action,reward~0,A,go,1~1,B,go,10~0,B,go,10                              | auto | 2 |
            state,action,reward,done~A,go,1,0~B,go,10,1~A,go,1,0~B,go,10,1                  | auto | 2 |
            episode,state,action,reward,done~1,A,go,1,no~1,B,go,10,yes~2,A,go,1,no          | auto | 2 | does not say what came next
            s,a,r,s',done,truncated~A,go,1,B,1,1~B,go,10,A,1,0                              | auto | 2 |
            s,a,r,s',terminated,done~A,go,1,B,0,1~B,go,10,A,1,1                             | auto | 2 |
            s,a,r,s'~B,go,10,out~A,go,1,B                                                   | auto | 2 | never left, so they were taken for endings: 'out'
            s,a,r,s'~A,go,1,B~B,go,10,NA~A,go,1,B                                           | auto | 2 |
            episode,s,a,r,s'~1,A,go,1,B~1,B,go,10,A                                         | auto | 1 | No column tells an ending from a time-out
            state,action,reward~A,go,1~B,go,10                                              | steps | 1 |
            manche,lieu,action,points~1,A,go,1~1,B,go,10 | episode:manche,state:lieu,reward:points | 1 |
            A,go,1,B,go,10~B,go,10                                                          | auto | 2 |
            prev_state,action,reward,state,term~A,go,1,B,0~B,go,10,out,1                    | auto | 1 |
            s,a,r,s',done~A,go,1,B,0~B,go,10,A,1                                            | auto | 1 | No column tells
            s,a,r,s,a,r,s,a,r~A,go,1,B,go,10,out,,                                          | auto | 1 |
            episode,turn,player,state,action,reward~1,2,ann,A,go,1~1,1,bob,B,go,10          | auto | 1 | not used: 'turn', 'player'
            episode,t,state,action,reward~1,0,A,go,1~1,1,B,go,10~2,0,A,go,1~2,5,A,go,1~2,6,B,go,10 | auto | 2 | Skipped line 4
            episode state action reward~1 1 A go 1~2 1 B go 10                              | auto | 1 | taken for an index
            state1,action1,reward1,state2,action2,reward2,note~A,go,1,B,go,10,x~B,go,10,NA,NA,NA | auto | 2 | not used: 'note'
            state 1 action 1 reward 1 state 2 action 2 reward 2~A go 1 B go 10              | auto | 1 |
            reward 2,action 2,state 2,reward 1,action 1,state 1~10,go,B,1,go,A              | auto | 1 |
            episode,state,action,reward~-,,,(points)~1,A,go,1~1,B,go,10                     | auto | 1 | Skipped line 2
            """)
    void layoutsOfOneLog(String content, String option, int episodes, String warning) {
        Advice advice = advise(content, option);
        assertThat(advice.values()).hasToString("{A={go=11.0}, B={go=10.0}}");
        assertThat(advice.episodes()).isEqualTo(episodes);
        if (warning == null) {
            assertThat(advice.warnings()).isEmpty();
        } else {
            assertThat(advice.warnings()).singleElement().asString().contains(warning);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            perception,action,reward~A,go,1~B,go,10 | auto
            state,action,reward~A,go,1~B,go,10      | episodes
            A,go,1~B,go,10                          | episodes
            """)
    void eachRowMayBeAnEpisode(String content, String option) {
        assertThat(advise(content, option).values()).hasToString("{A={go=1.0}, B={go=10.0}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state,action,reward~A,go,1~B,go,10                         | rows=steps if they are all one episode, or rows=episodes
            manche,state,action,reward~1,A,go,1                        | columns=episode:HEADING
            prev_state,state,action,reward~A,B,go,1                    | columns=state:prev_state,next_state:state or columns=state:state
            0,0,1,0,1,0~0,1,1,10,2,1                                   | rows=episodes; if it is a step, name its columns
            episode,step,state,action,reward~1,1,A,go,1~1,1,B,go,1     | line 3, column 2: line 2 has this step of this episode too
            episode,state,action,reward~1,A,go,0~1,B,go,1~1,out,,10    | this row has a reward but no action
            episode,state,action,reward~1,Hall,go,1~1,hall,go,1        | 'Hall' is also spelt 'hall'
            episode,state,action,reward~1,A,go,0,5~2,B,go,1,5          | more cells than the header
            """)
    void twoReadingsAreRefused(String content, String message) {
        assertThatThrownBy(() -> advise(content, "auto")).hasMessageContaining(message);
    }
}
