package renfort.markov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Environment;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.world.World;

class MarkovWorldsTest extends WithEngine {
    private static final String TABLES = "src/test/resources/gymnasium/";

    @ParameterizedTest
    @CsvSource({"cliffwalking-plain, -12.2478977001", "frozenlake-8x8-slippery, 0.4146403618", "taxi, 6.3274643149"})
    void gymnasiumsTablesLoadAsDecisionProcesses(String name, double value) {
        assertThat(solve("env=mdp env.file=" + TABLES + name + ".transitions.csv env.start=" + TABLES + name
                                + ".start.csv")
                        .solution()
                        .startValue())
                .isCloseTo(value, within(1e-9));
    }

    @Test
    void aDecisionProcessHasIllegalActionsAndTerminalStates() {
        String settings = "env=mdp gamma=1 env.file="
                + write(
                        "p.csv",
                        "State;Action;Next state;Probability;Reward\nA;stay;A;1;0\nA;go;B;1;1\nB;end;out;0,33;-1\nB;end;out;0,33;-2\nB;end;out;0,33;-3");
        assertThat(solve(settings).solution().startValue()).isEqualTo(0);
        assertThat(solve(settings + " env.start=B").solution().startValue()).isCloseTo(-2, within(1e-12));
        assertThat(solve("env=mdp gamma=0.9 env.file="
                                + write("d.csv", "state,action,next_state,probability,reward,Done\nA,go,A,1,1,TRUE"))
                        .solution()
                        .startValue())
                .isEqualTo(1);
        assertThatThrownBy(() -> solve(settings + " env.start=out")).hasMessageContaining("terminal");
        assertThatThrownBy(() -> solve("env=mdp env.file="
                        + write("q.csv", "state,action,next_state,probability,reward\nA,go,A,0.5,1\nA,go,B,0.4,1")))
                .hasMessageEndingWith("q.csv, line 2: the probabilities of 'go' in 'A' sum to 0.9, not 1");
    }

    @Test
    void theWalkerRenormalisesBlockedMovesAndNeverTurnsBack() {
        String chain = " env.chain="
                + write(
                        "c.csv",
                        ",left,right,up,nap\nleft,0.4,0.2,0.2,0.2\nright,0.25,0.25,0.25,0.25\nup,0.25,0.25,0.25,0.25\nnap,0.5,0.5,0,0");
        String settings = "env=markov-walker env.map=" + write("m.txt", "S..M.") + chain;
        assertThat(firstMoves(settings)).containsOnlyKeys("2 left", "3 nap");
        assertThat(firstMoves(settings).get("2 left")).isCloseTo(2 / 3.0, within(1e-12));
        assertThat(firstMoves(settings + " env.turn-back=true"))
                .containsOnly(entry("2 left", 0.5), entry("4 right", 0.25), entry("3 nap", 0.25));
    }

    /** Where the creature goes, and in what mood, while the agent waits. */
    private Map<String, Double> firstMoves(String settings) {
        Environment world = World.build(workbench().check(draft(settings)), 0).environment();
        Space space = world.space();
        Map<String, Double> moves = new HashMap<>();
        ((Model) world)
                .outcomes(
                        world.reset(new Rng(0)),
                        4,
                        (chance, next, reward, ending) -> moves.put(
                                space.value(next, 3) + " "
                                        + space.factors().get(4).label(space.value(next, 4)),
                                chance));
        return moves;
    }
}
