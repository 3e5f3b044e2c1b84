package renfort.engine.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Planner;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;

/** Grades respect the time limit, and their words are true. */
class VerdictTest extends WithEngine {
    private static final String HEADER = "state,action,next_state,probability,reward\n";

    private String mdp(String rows) {
        return "env=mdp " + Setting.quote("env.file=" + write("world.csv", HEADER + rows.replace(' ', '\n')));
    }

    /** One step pays 1, and three pay 10. */
    private String quickOrSlow() {
        return mdp("A,quick,end,1,1 A,slow,B,1,0 B,go,C,1,0 C,go,end,1,10");
    }

    private static String verdict(Run run) {
        return Verdict.of(run.record().seeds()).orElseThrow().toString();
    }

    private double bestWithin(long steps, String settings) {
        return workbench()
                .solve(draft(settings), Planner.Method.VALUE_ITERATION, OptionalLong.of(steps), Monitor.silent())
                .solution()
                .startValue();
    }

    @Test
    void solvesWithinAHorizon() {
        assertThat(bestWithin(100, "env=gridworld env.map=lake4x4 gamma=1")).isCloseTo(0.744190, offset(5e-7));
        assertThat(bestWithin(200, "env=gridworld env.map=lake8x8 gamma=1")).isCloseTo(0.913220, offset(5e-7));
        assertThat(bestWithin(2, quickOrSlow() + " gamma=0.5")).isEqualTo(1);
        assertThat(bestWithin(3, quickOrSlow() + " gamma=0.5")).isEqualTo(2.5);
        assertThat(bestWithin(7, mdp("A,stay,A,1,2") + " gamma=1")).isEqualTo(14);
    }

    @Test
    void theBestPolicyWithinABindingLimitIsOptimal() {
        Run run = train(quickOrSlow() + " max-steps=2 episodes=100");
        assertThat(first(run).exact().optimalValue()).isEqualTo(1);
        assertThat(verdict(run)).isEqualTo("The greedy policy is optimal within the limit of 2 steps.");
    }

    @Test
    void aRewardBeyondTheLimitDoesNotCount() {
        Run patient = train(quickOrSlow() + " episodes=300");
        assertThat(verdict(patient)).isEqualTo("The greedy policy is optimal.");
        Grade hurried = evaluate(patient, 1, "max-steps=2").grade();
        assertThat(hurried.exact().policyValue()).isZero();
        assertThat(Verdict.of(hurried).orElseThrow().toString())
                .isEqualTo(
                        "The greedy policy is 100% below the optimum within the limit of 2 steps. Without that limit it would be the best.");
        assertThat(Verdict.of(hurried).orElseThrow().text("fr"))
                .contains("100\u202f% sous l’optimum dans la limite de 2 pas");
    }

    /** Gymnasium's best policy for this lake reaches the goal within its 100 steps in 74% of episodes. */
    @Test
    void theBestPolicyWithoutALimitMayLoseALittleToIt() {
        Run run = train("env=gridworld env.map=lake4x4 steps=1000000");
        assertThat(first(run).exact().exactReturn()).isCloseTo(0.74, offset(0.005));
        assertThat(verdict(run))
                .startsWith(
                        "The greedy policy is optimal. Optimal here means without a time limit: within the limit of 100 steps, up to 0.3");
    }

    /** At gamma=0.5 a goal 40 steps away changes the value by 2e-12. */
    @Test
    void aPolicyThatDoesNotArriveIsNotOptimalThoughTheDiscountHidesIt() {
        String corridor = IntStream.range(0, 40)
                .mapToObj(i -> "s%d,wait,s%d,1,-1 s%d,go,s%d,1,-1".formatted(i, i, i, i + 1))
                .collect(Collectors.joining(" "));
        for (String world : List.of(mdp(corridor), grid("S" + ".".repeat(40) + "G") + " env.step-reward=-1")) {
            String settings = world + " gamma=0.5 episodes=0 ties=first max-steps=500";
            Run run = train(settings);
            assertThat(verdict(run))
                    .startsWith("The greedy policy never reaches its goal")
                    .doesNotContain("optim");
            assertThat(Verdict.of(evaluate(run, 1, "").grade()).orElseThrow().toString())
                    .isEqualTo(verdict(run));
            assertThat(verdict(train(settings + " seeds=3")))
                    .isEqualTo(
                            "The greedy policy is optimal in 0 of 3 seeds. In 3 of them it fails to reach its goal.");
        }
    }

    /** Every way costs 12, and 792 of the 4^12 random walks arrive. */
    @Test
    void aPolicyThatHardlyEverArrivesWithinABindingLimitIsNotOptimal() {
        String field = grid("S......./" + "......../".repeat(4) + ".......G");
        assertThat(verdict(train(field + " env.step-reward=-1 env.goal-reward=-1 max-steps=12 episodes=0")))
                .startsWith("The greedy policy reaches its goal in only 0.00472% of its episodes");
    }

    @Test
    void anEndingThatComesByChanceIsNoGoalThatWasMissed() {
        assertThat(verdict(train(mdp("ok,go,ok,0.99,-1 ok,go,dead,0.01,-50") + " gamma=0.9 max-steps=100 episodes=5")))
                .isEqualTo("The greedy policy is optimal.");
        // It is best to scrap a broken machine, and better still never to let it break.
        assertThat(verdict(train(
                        mdp("ok,mend,ok,1,-1 ok,run,broken,1,0 broken,scrap,end,1,-50") + " gamma=0.9 steps=5000")))
                .isEqualTo("The greedy policy is optimal.");
    }

    /** From the far start, the goal is worth too little to show beside the near one's value. */
    @Test
    void aPolicyThatIsTrappedFromSomeStartsIsNotOptimal() {
        assertThat(verdict(train(
                        grid("G" + ".".repeat(40) + "/S" + ".".repeat(39) + "S") + " gamma=0.5 episodes=0 ties=first")))
                .startsWith("The greedy policy reaches its goal in only 50% of its episodes");
    }

    @Test
    void aPolicyThatRightlyNeverEndsIsOptimal() {
        assertThat(verdict(train(mdp("A,run,A,1,-1 A,scrap,end,1,-1000") + " gamma=0.9 steps=2000")))
                .isEqualTo("The greedy policy is optimal.");
    }

    /** Each step pays 1, and ends the episode half the time. */
    @Test
    void theGreedyEpisodesAreThoseWorkedByHand() {
        SeedResult seed = first(train(mdp("A,go,A,0.5,1 A,go,end,0.5,1") + " gamma=0.5 max-steps=3 episodes=0"));
        assertThat(seed.exact().exactReturn()).isEqualTo(1.75);
        assertThat(seed.mean("length")).isEqualTo(1.75);
        assertThat(seed.share("time-limit")).isEqualTo(0.125);
        assertThat(seed.share("end")).isEqualTo(0.875);
        assertThat(seed.exact().policyValue()).isEqualTo(1 + 0.25 + 0.0625);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"env=taxi steps=20000", "env=gridworld env.map=lake8x8 steps=50000", "env=gambler steps=5000"})
    void theExactEpisodesAgreeWithManyPlayedOnes(String settings) {
        Run run = train(settings);
        int episodes = 10_000;
        Evaluation played = evaluate(run, episodes, "").evaluation();
        assertThat(played.endings()).isNotEmpty();
        // Four times the largest standard error of a share.
        played.endings()
                .forEach((name, count) -> assertThat(first(run).share(name))
                        .isCloseTo((double) count / episodes, offset(2 / Math.sqrt(episodes))));
    }
}
