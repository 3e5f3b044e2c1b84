package renfort.jlink.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Environment;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.engine.Workbench;
import renfort.engine.files.Folders;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Solution;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.world.World;

class WorldsTest extends WithEngine {
    private static final String TABLES = "src/test/resources/gymnasium/";

    @Test
    void theTaxiIsGymnasiums() throws IOException {
        Environment taxi = World.build(workbench().check(draft("env=taxi env.mask=true")), 0)
                .environment();
        Solution solution = solve("env=taxi").solution();
        assertThat(solution.startValue()).isCloseTo(6.3274643149, within(1e-9));
        assertThat(solve("env=taxi gamma=1").solution().startValue()).isCloseTo(7.93, within(1e-9));
        assertThat(solution.states())
                .isEqualTo(GridworldTest.reference("taxi.states").stream()
                        .filter(row -> row[1].equals("live"))
                        .mapToInt(row -> Integer.parseInt(row[0]))
                        .toArray());
        for (String[] row : GridworldTest.reference("taxi.transitions")) {
            ((Model) taxi)
                    .outcomes(
                            Integer.parseInt(row[0]),
                            Integer.parseInt(row[1]),
                            (chance, next, reward, ending) -> assertThat(List.of(next, reward, ending != null))
                                    .isEqualTo(List.of(
                                            Integer.parseInt(row[2]),
                                            Double.parseDouble(row[4]),
                                            Boolean.parseBoolean(row[5]))));
        }
        for (String[] row : GridworldTest.reference("taxi.mask")) {
            for (int action = 0; action < 6; action++) {
                assertThat(((LegalActions) taxi).isLegal(Integer.parseInt(row[0]), action))
                        .isEqualTo(row[1 + action].equals("1"));
            }
        }
    }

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
    void theGamblerIsTheBooks() {
        Workbench.Solved plan = solve("env=gambler");
        assertThat(IntStream.of(25, 50, 75).mapToDouble(plan.solution()::value).toArray())
                .containsExactly(new double[] {0.16, 0.4, 0.64}, within(1e-9));
        assertThat(plan.table().bestActions(50)).containsExactly("1", "49");
    }

    @Test
    void aFastCarBrakesOnAmberAndASlowOneDoesNot() {
        ValueTable table = solve("env=traffic-light").table();
        Map<String, List<String>> policy = IntStream.range(0, table.size())
                .boxed()
                .collect(Collectors.toMap(table::stateName, table::bestActions));
        assertThat(policy)
                .contains(
                        entry("colour=amber speed=fast", List.of("stop")),
                        entry("colour=amber speed=stopped", List.of("drive")),
                        entry("colour=red speed=stopped", List.of("stop")));
        assertThat(first(train("env=traffic-light env.sees=colour steps=1000"))
                        .exact()
                        .optimalValue())
                .isNull();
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

    @Test
    void ticTacToeAgainstChanceAndAgainstAFrozenRun() {
        // The best first player beats a random one in 191 games of 192, and never loses.
        assertThat(solve("env=tic-tac-toe env.first=agent").solution().startValue())
                .isCloseTo(191 / 192.0, within(1e-12));
        Run rival = train("env=tic-tac-toe");
        Run challenger = train("env=tic-tac-toe episodes=1000 env.opponent=" + rival.id());
        assertThat(first(challenger).exact().optimalValue()).isBetween(0.0, 0.6);
        assertThatThrownBy(() -> train("env=tic-tac-toe env.opponent="
                        + train("env=taxi steps=1").id()))
                .hasMessageContaining("was learned on the states");
    }

    @Test
    void theDefaultsDoNotOverwriteLoadedValues() {
        Run teacher = train("env=gridworld env.map=lake4x4 steps=1e6");
        Run pupil = train("env=gridworld env.map=lake4x4 episodes=1 from=last");
        assertThat(pupil.record().experiment()).containsEntry("explorer.epsilon", "0.1");
        // Values lie between 0 and 1, and a single visit at the usual first step size could move one all the way.
        assertThat(table(pupil).value(0)).isCloseTo(table(teacher).value(0), within(0.05));
    }

    @Test
    void aRunStartsFromAnothersValuesAndCarriesThem() throws IOException {
        Run teacher = train("env=gridworld episodes=2000 seeds=2");
        Run pupil = train("env=gridworld learner=sarsa steps=0 from=" + teacher.id() + ":1");
        assertThat(table(pupil).numbers().rows().toArray())
                .isEqualTo(workbench()
                        .table(teacher, teacher.seed(OptionalLong.of(1)), Monitor.silent())
                        .numbers()
                        .rows()
                        .toArray());
        Folders.delete(teacher.folder());
        assertThat(reproduces(resume(pupil, 10L, null))).isTrue();
        assertThatThrownBy(() -> train("env=gridworld learner=actor-critic from=last"))
                .hasMessageContaining("cannot start from another run's");
        assertThatThrownBy(() -> train("env=gridworld env.map=windy from=last"))
                .hasMessageContaining("was learned on the states");
    }
}
