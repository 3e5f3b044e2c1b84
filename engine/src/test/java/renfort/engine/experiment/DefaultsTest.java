package renfort.engine.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.LearnerProvider;
import renfort.api.setting.Settings;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.statistics.Sample;

/** What a learner does with nothing else set, and where suggestions hold. */
class DefaultsTest extends WithEngine {
    private static final String RIVER =
            "env=mdp env.file=../bench/worlds/river.csv env.start=../bench/worlds/river-start.csv gamma=0.95 ";

    private static Sample sample(Run run, Function<SeedResult, Double> figure) {
        return SeedResult.sample(run.record().seeds(), figure).orElseThrow();
    }

    private Map<String, String> suggested(String settings) {
        return workbench().resolve(draft(settings)).entries().stream()
                .filter(entry -> entry.source() == Experiment.Source.SUGGESTED)
                .collect(Collectors.toMap(Experiment.Entry::key, Experiment.Entry::text));
    }

    /** Against Gymnasium's optimal values. On the cliff the reward depends on the move, not on where it leads. */
    @ParameterizedTest
    @CsvSource({"lake4x4, 0.5420259320", "cliff, -12.2478977001"})
    void backwardVAveragesWhatEachActionLedTo(String map, double optimum) {
        Run run = train("env=gridworld learner=backward-v steps=200000 env.map=" + map);
        assertThat(evaluate(run, 1, "max-steps=none").grade().exact().policyValue())
                .isCloseTo(optimum, within(0.01 * Math.abs(optimum)));
    }

    @Test
    void backwardVTellsApartActionsThatLeadToOneState() {
        Run run = train("env=mdp learner=backward-v episodes=1 env.file="
                + write("arms.csv", "state,action,next_state,probability,reward\ns,a,end,1,3\ns,b,end,1,4\n"));
        assertThat(List.of(column(run, 0)[0], column(run, 1)[0])).containsExactly(3.0, 4.0);
    }

    /** Swimming right, each place is 3 times as likely as the one before, the last 3/7; it pays in 0.3 of its steps. */
    @Test
    void rMaxCrossesTheRiver() {
        Run run = train(RIVER + "learner=r-max episodes=1 max-steps=5000 seeds=15 keep=none");
        double last = 81 * 3 / 7.0;
        double most = 5000 * last / (1 + 3 + 9 + 27 + 81 + last) * 0.3 * 10_000;
        assertThat(sample(run, result -> result.training().meanReturn()).median())
                .isBetween(0.8 * most, most);
    }

    @Test
    void rMaxNeedsNoScaleForTheRewards() {
        install(new Toy(4, 2, (state, action, feedback) -> {
            if (action == 0 || state == 3) {
                feedback.reward(action == 0 ? 1e9 : 1e12);
                feedback.end(Toy.DONE);
                return state;
            }
            return state + 1;
        }));
        assertThat(first(train("env=toy learner=r-max episodes=200")).greedy().evalReturn())
                .isEqualTo(1e12);
    }

    @Test
    void rMaxComesBackToAnActionWhoseFirstTriesWereUnlucky() {
        int[] tries = {0};
        install(new Toy(1, 2, (state, action, feedback) -> {
            feedback.reward(action == 0 ? 1 : ++tries[0] <= 16 ? 0 : 5);
            feedback.end(Toy.DONE);
            return 0;
        }));
        assertThat(first(train("env=toy learner=r-max episodes=1000")).greedy().evalReturn())
                .isEqualTo(5);
    }

    @Test
    void rMaxResumesAsItWouldHaveGoneOn() {
        String settings = "env=gridworld env.map=four-by-three learner=r-max learner.known=2 episodes=";
        Run straight = train(settings + 600);
        assertThat(resume(train(settings + 300), 300L, null).record().digest())
                .isEqualTo(straight.record().digest());
    }

    @Test
    void actorCriticPlaysItsOwnSoftmax() {
        Run run = train("env=gridworld env.map=cliff learner=actor-critic episodes=500 seeds=10 keep=none");
        Sample returns = sample(run, result -> result.training().meanReturn());
        assertThat(returns.mean()).isCloseTo(-25, within(4 * returns.standardError() + 0.5));
    }

    @Test
    void monteCarloLearnsTheSmallLake() {
        Run run = train("env=gridworld env.map=lake4x4 learner=monte-carlo steps=1e6 seeds=3 keep=none");
        assertThat(sample(run, seed -> seed.exact().policyValue() / seed.exact().optimalValue())
                        .median())
                .isGreaterThan(0.95);
    }

    @Test
    void aStepSizeForTablesIsNotGivenToOtherLearners() {
        assertThat(suggested("env=bandit learner=sarsa")).containsKey("learner.alpha");
        assertThat(suggested("env=bandit learner=actor-critic"))
                .containsOnlyKeys("episodes", "curve", "explorer", "explorer.temperature");
    }

    @Test
    void theRandomWalksSuggestionsHoldWhereTheyMakeSense() {
        assertThat(suggested("env=random-walk")).contains(entry("learner.initial", "0.5"), entry("curve", "error"));
        assertThat(suggested("env=random-walk env.states=19 env.left-reward=-1"))
                .containsOnlyKeys("gamma", "episodes", "track-error", "curve");
        assertThat(suggested("env=random-walk learner=actor-critic")).doesNotContainKeys("track-error", "curve");
        assertThat(suggested("env=random-walk track-error=false")).doesNotContainKey("curve");
        train("env=random-walk episodes=1");
        assertThat(suggested("env=random-walk from=last")).doesNotContainKey("learner.initial");
    }

    @Test
    void aLearnersWayToExploreBeatsOneThatCameWithAnotherLearner() {
        assertThat(suggested("env=gambler learner=r-max")).containsEntry("explorer.epsilon", "0");
        assertThat(suggested("env=khepera learner=actor-critic"))
                .contains(entry("explorer", "boltzmann"), entry("explorer.temperature", "1"));
        assertThat(suggested("env=khepera learner=q-learning")).containsEntry("explorer", "greedy");
    }

    @Test
    void aWorldMaySuggestForTheLearnerInForce() {
        install(new Toy(1, 1, (state, action, feedback) -> 0) {
            @Override
            public Map<String, String> suggestions(Settings settings) {
                return Map.of("learner.alpha", "0.25", "explorer.epsilon", "0.5");
            }

            @Override
            public Map<String, String> suggestionsFor(LearnerProvider learner, Settings settings) {
                return learner.estimatesOwnPolicy() ? Map.of("learner.alpha", "0.125") : Map.of();
            }
        });
        assertThat(suggested("env=toy")).containsEntry("learner.alpha", "0.25");
        assertThat(suggested("env=toy learner=sarsa")).containsEntry("learner.alpha", "0.125");
        assertThat(suggested("env=toy learner=r-max")).containsEntry("explorer.epsilon", "0.5");
    }

    @Test
    void aParameterThatTheSuggestedPluginLacksNamesTheWayOut() {
        assertThatThrownBy(() -> suggested("env=taxi learner=actor-critic explorer.epsilon=0.1"))
                .hasMessageContaining("add explorer=epsilon-greedy");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            env=gridworld env.map=cliff learner=sarsa steps=100000                       | in 8% of choices
            env=gridworld env.map=cliff learner=actor-critic steps=100000                | in over 95% of choices
            env=gridworld env.map=lake4x4 learner=cbl steps=20000                        | by its worst
            env=gridworld env.map=lake4x4 learner=backward-v learner.rule=course steps=20000 | luckiest
            env=gambler learner=q-learning learner.alpha=0.2 steps=300000                | within a tenth of the best
            """)
    void aRunThatFallsShortSaysWhy(String settings, String reason) {
        assertThat(train(settings).record().warnings()).anyMatch(warning -> warning.contains(reason));
    }

    @ParameterizedTest
    @CsvSource({
        "learner=sarsa steps=60",
        "learner=sarsa explorer=greedy episodes=10",
        "learner=q-learning episodes=3",
        "learner=backward-v learner.rule=course steps=10"
    })
    void noReasonIsGivenThatTheRunDoesNotShow(String settings) {
        SeedResult seed = first(train("env=gridworld env.map=cliff " + settings));
        assertThat(seed.exact().policyValue()).isLessThan(1.01 * seed.exact().optimalValue());
        assertThat(seed.warnings()).noneMatch(warning -> warning.matches(".*(of choices|within a tenth|luckiest).*"));
    }
}
