package renfort.engine.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import renfort.api.InputException;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.Budget;
import renfort.engine.runs.Run;

class AuditTest extends WithEngine {
    private Audit audit(String settings, long steps) {
        return Audit.of(workbench().resolve(draft(settings)), new Budget(null, steps), Monitor.silent());
    }

    private Audit audit(String settings) {
        return audit(settings, 200_000);
    }

    /** In "SG" three actions stay and one arrives: H2 is the mean of ln 3 and 0, over ln 4. */
    @Test
    void theEntropiesAreThoseWorkedByHand() {
        Audit plain = audit(grid("SG"));
        assertThat(plain.mean(Audit.Perception::h1)).isZero();
        assertThat(plain.mean(Audit.Perception::h2)).isCloseTo(Math.log(3) / 2 / Math.log(4), within(1e-4));
        assertThat(plain.perceptions().get(0).transitions()).isEqualTo(4);
        assertThat(plain.markov()).isTrue();
        // With slip=1, up and down each arrive half of the time, and the other two never do.
        assertThat(audit(grid("SG") + " env.slip=1").mean(Audit.Perception::h1))
                .isCloseTo(Math.log(2) / 2 / Math.log(3), within(1e-3));
    }

    @Test
    void chanceIsNotTakenForAHiddenState() {
        for (int seed = 0; seed < 10; seed++) {
            assertThat(audit("env=gridworld env.map=lake8x8 seed=" + seed).markov())
                    .isTrue();
        }
        assertThat(audit("env=gridworld env.map=key-door env.slip=0.3").markov())
                .isTrue();
    }

    @Test
    void aHiddenStateIsCaughtAndItsClueNamed() {
        Clue clue = audit("env=gridworld env.map=key-door env.hide-key=true")
                .perceptions()
                .get(0)
                .clue();
        assertThat(clue)
                .extracting(Clue::state, Clue::action, Clue::past, Clue::subject)
                .containsExactly("row=2 column=3", "right", Clue.Past.EARLIER_STATE, "row=4 column=0");
        assertThat(audit("env=khepera env.context=c1").markov()).isFalse();
        assertThat(audit("env=traffic-light env.sees=colour").markov()).isFalse();
        assertThat(audit("env=khepera").perceptions())
                .extracting(Audit.Perception::unit)
                .containsExactly("T1", "T1'", "T2", "T2'");
    }

    @Test
    void aCoinFlipBetweenTwoEndsIsNotDeterministic() {
        Path table =
                write("flip.csv", "state,action,next_state,probability,reward\na,risk,win,0.5,1\na,risk,lose,0.5,-1");
        assertThat(audit("env=mdp " + Setting.quote("env.file=" + table)).mean(Audit.Perception::h1))
                .isCloseTo(0.5, within(1e-3));
    }

    @Test
    void tooLittleDataGivesNoVerdict() {
        assertThat(audit("env=gridworld env.map=lake8x8", 200).markov()).isNull();
    }

    /** A shuttle goes 0, 1, 2, 1, 0: in the middle, only the previous state tells where it goes next. */
    @Test
    void historyMakesAShuttleMarkov() {
        var time = new AtomicInteger();
        install(new Toy(3, 1, (state, action, feedback) -> 2 - Math.abs(2 - time.incrementAndGet() % 4)));
        assertThat(audit("env=toy", 4000).markov()).isFalse();
        assertThat(audit("env=toy history=2", 4000).markov()).isTrue();
        assertThat(audit("env=toy history=2", 4000).mean(Audit.Perception::h1)).isZero();
    }

    @Test
    void historyKeepsTheModelAndRefusesASpaceThatWouldOverflow() {
        Run run = train("env=gridworld env.map=four-by-three history=2 steps=1000");
        assertThat(first(run).exact().optimalValue())
                .isCloseTo(
                        solve("env=gridworld env.map=four-by-three").solution().startValue(), within(1e-8));
        assertThat(table(run).stateName(0)).matches("row=. column=. previous-row=. previous-column=.");
        assertThatThrownBy(() -> train("env=taxi history=4"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("62,500,000,000");
    }

    /** Neither is Markov. The car's boxes are coarse, and the walker cannot tell whether it has the key. */
    @Test
    void theStakesTellAPerceptionThatServesFromOneThatDoesNot() {
        Stakes blind = Stakes.of(
                workbench()
                        .resolve(draft("env=gridworld env.map=key-door env.hide-key=true steps=100000 max-steps=100")),
                workbench().catalog(),
                new Interruption());
        Stakes serving = Stakes.of(
                workbench().resolve(draft("env=mountain-car max-steps=1000")),
                workbench().catalog(),
                new Interruption());
        assertThat(audit("env=mountain-car").markov()).isFalse();
        assertThat(serving.learner()).isEqualTo("q-learning");
        assertThat(serving.succeedsAnyway()).isTrue();
        assertThat(serving.trained().meanReturn())
                .isGreaterThan(serving.untrained().meanReturn());
        assertThat(blind.succeedsAnyway()).isFalse();
    }
}
