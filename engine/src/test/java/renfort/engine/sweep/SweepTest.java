package renfort.engine.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.InputException;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunListing;

class SweepTest extends WithEngine {
    private static final String LAKE = "env=gridworld env.map=lake4x4 steps=3000 ";

    private Sweep plan(String settings) {
        Draft draft = draft(settings);
        Set<String> typed = draft.settings().stream().map(Setting::key).collect(Collectors.toSet());
        return new Sweep(workbench(), Grid.of(draft, typed, workbench(), Monitor.silent()), "sweep");
    }

    private Sweep sweep(String settings) {
        Sweep sweep = plan(settings);
        sweep.train(Monitor.silent());
        return sweep;
    }

    private static Map<String, String> digests(Sweep sweep) {
        return sweep.rank(Metric.DEFAULT).places().stream()
                .map(Ranking.Place::contender)
                .collect(Collectors.toMap(
                        Contender::label, each -> each.standing().digest()));
    }

    @Test
    void aParameterAppliesToThePluginsThatHaveItAndEachRunEqualsAPlainTraining() {
        Map<String, String> digests =
                digests(sweep(LAKE + "learner=[sarsa, cbl] learner.alpha=[0.1, harmonic(1, power=0.5)]"));
        assertThat(digests)
                .containsOnlyKeys(
                        "learner=cbl",
                        "learner=sarsa learner.alpha=0.1",
                        "learner=sarsa learner.alpha=harmonic(1, power=0.5)");
        assertThat(digests.get("learner=sarsa learner.alpha=0.1"))
                .isEqualTo(train(LAKE + "learner=sarsa learner.alpha=0.1 seeds=5")
                        .record()
                        .digest());
        assertThatThrownBy(() -> plan(LAKE + "learner=[sarsa,cbl] learner.alfa=[0.1,0.2]"))
                .hasMessageContaining("did you mean 'learner.alpha'");
        assertThat(plan(LAKE + "explorer.epsilon=linear(1,[0, 0.1],over=9)").rest())
                .extracting(each -> each.settings().get("explorer.epsilon"))
                .containsExactly("linear(1,0,over=9)", "linear(1,0.1,over=9)");
        assertThatThrownBy(() -> plan(LAKE + "learner.alpha=[0.1,7]")).hasMessageContaining("7 is out of range");
    }

    @Test
    void whatIsStoredIsSkippedUntilAnInputChanges() {
        String settings = " episodes=5 gamma=[0.9,0.90,1]";
        assertThat(sweep(grid("S.G") + settings))
                .extracting(Sweep::trained, Sweep::skipped)
                .containsExactly(2, 0);
        assertThat(sweep(grid("S.G") + settings + " threads=1 gamma=[0.8,0.9,1]"))
                .extracting(Sweep::trained, Sweep::skipped)
                .containsExactly(1, 2);
        assertThat(sweep(grid("G.S") + settings))
                .extracting(Sweep::trained, Sweep::skipped)
                .containsExactly(2, 0);
    }

    @Test
    void aFailingCombinationStopsNoOther() {
        install(new Toy(1, 1, (state, action, feedback) -> 5));
        Sweep sweep = sweep("env=[toy,bandit,taxi] learner=[q-learning,tile-sarsa] steps=50");
        assertThat(sweep.trained()).isEqualTo(2);
        assertThat(sweep.failures())
                .hasSize(4)
                .anyMatch(failure -> failure.error().contains("outside its space"));
        assertThat(workbench().runs().folder().toFile().list()).hasSize(4).contains(".gitignore", ".made-here");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 777, 1500, 2400})
    void anInterruptedSweepIsFinishedByTheNextAndLeavesNothingOver(int stopAt) {
        var monitor = new AtomicReference<>(Monitor.silent());
        var calls = new AtomicInteger(Integer.MIN_VALUE);
        install(new Toy(3, 2, (state, action, feedback) -> {
            if (calls.incrementAndGet() == stopAt) {
                monitor.get().interruption().request();
            }
            feedback.reward(action);
            return (state + action) % 3;
        }));
        String settings = "env=toy max-steps=2 episodes=100 seeds=3 threads=1 gamma=[0.5,0.6,0.7]";
        Sweep straight = sweep(settings);
        Map<String, String> expected = digests(straight);
        workbench().runs().ids().forEach(workbench().runs()::remove);
        calls.set(0);
        Sweep stopped = plan(settings);
        stopped.train(monitor.get());
        assertThat(stopped.rest()).isNotEmpty();
        assertThat(digests(sweep(settings))).isEqualTo(expected);
        assertThat(workbench().runs().list(problem -> {})).hasSize(3).allMatch(RunListing::isStraight);
    }

    @Test
    void equalScoresGoBySpeedAndRanksThatCannotBeToldApartAreShared() {
        List<Ranking.Place> places = sweep(
                        "env=gridworld explorer.epsilon=[0.5,0.01,0.0101] learner.alpha=0.5 episodes=400 seeds=10")
                .rank(new Metric("exactReturn", false))
                .places();
        assertThat(places).allMatch(place -> place.contender().sample().mean() == -13);
        assertThat(places).extracting(Ranking.Place::rank).containsExactly(1, 1, 3);
        assertThat(places).extracting(Ranking.Place::shared).containsExactly(true, true, false);
        assertThat(places.get(2).contender().label()).isEqualTo("explorer.epsilon=0.5");
    }

    @Test
    void anyMeasureCanRankAndCutEvaluationsAreCounted() {
        Sweep sweep = sweep("env=gridworld env.map=dyna-maze max-steps=300 episodes=[0,300]");
        List<Ranking.Place> places =
                sweep.rank(Metric.named("LENGTH", Metric.Best.AUTO, List.of())).places();
        assertThat(places.get(0).contender().label()).isEqualTo("episodes=300");
        assertThat(places.get(0).contender().standing().cut()).isZero();
        assertThat(places.get(1).contender().standing().cut()).isGreaterThan(0.5);
    }

    @Test
    void fewerFailuresRankHigherUnlessAskedOtherwise() {
        Sweep sweep = sweep(LAKE + "steps=50000 learner.alpha=[0,0.1]");
        Metric holes =
                Forecast.of(sweep.grid(), List.of(), workbench().catalog()).metric("hole", Metric.Best.AUTO);
        Contender best = sweep.rank(holes).places().get(0).contender();
        assertThat(best.label()).isEqualTo("learner.alpha=0.1");
        assertThat(Metric.named(
                        "hole",
                        Metric.Best.AUTO,
                        Metric.offeredBy(List.of(workbench().runs().open(best.run())))))
                .isEqualTo(holes);
    }

    @Test
    void anAbsurdSweepIsRefusedWithItsCount() {
        String values =
                IntStream.rangeClosed(1, 1000).mapToObj(Integer::toString).collect(Collectors.joining(",", "=[", "] "));
        assertThatThrownBy(() -> plan(LAKE
                        + Stream.of("seed", "seeds", "steps", "episodes", "max-steps", "env.width", "env.height")
                                .map(key -> key + values)
                                .collect(Collectors.joining())))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("1,000,000,000,000,000,000,000 combinations");
    }

    @Test
    void theSameSettingsOnDisjointSeedsAreCalledDifferentOneTimeInTwenty() {
        int pairs = 400;
        String seeds =
                IntStream.range(0, 2 * pairs).mapToObj(i -> "" + 5 * i).collect(Collectors.joining(",", "seed=[", "]"));
        sweep("env=bandit env.seed=0 episodes=30 keep=none grade=false " + seeds);
        List<Run> runs = workbench().runs().ids().stream()
                .map(workbench().runs()::open)
                .sorted(Comparator.comparingLong(run -> first(run).seed()))
                .toList();
        var metric = new Metric("meanReturn", false);
        long different = IntStream.range(0, pairs)
                .filter(i ->
                        Comparison.of(runs.subList(2 * i, 2 * i + 2), metric).conclusion(1)
                                == Comparison.Conclusion.BETTER)
                .count();
        // 20 are expected, give or take 4.4.
        assertThat(different).isBetween(7L, 33L);
    }

    @Test
    void aComparisonNamesWhatDiffersAndAdmitsWhatItCannotTell() {
        Run good = train(LAKE + "steps=60000 seeds=6");
        Comparison clear = Comparison.of(List.of(train(LAKE + "steps=0 seeds=6 threads=1"), good), Metric.DEFAULT);
        assertThat(clear.contenders().get(0).run()).isEqualTo(good.id());
        assertThat(clear.differing()).containsExactly("explorer.epsilon", "steps");
        assertThat(clear.conclusion(1)).isEqualTo(Comparison.Conclusion.BETTER);
        assertThat(clear.gap(1).improvement()).isEqualTo(1);
        assertThat(Comparison.of(List.of(train(LAKE + "steps=0"), good), Metric.DEFAULT)
                        .conclusion(1))
                .isEqualTo(Comparison.Conclusion.ONE_SEED);
    }

    @Test
    void tuningStaysInItsBudgetFindsTheBetterSideAndConfirmsOnFreshSeeds() {
        Draft draft = draft(
                "env=gridworld episodes=90 max-steps=200 explorer.epsilon=log(0.001,1) learner=n-step-sarsa learner.n=uniform(1,4)");
        var tuning = new Tuning(workbench(), draft, Set.of(), 100, OptionalLong.of(5000), Monitor.silent());
        Tuning.Result result = tuning.search(
                new Metric("meanReturn", false), sweep -> sweep.train(Monitor.silent()), (round, ranking) -> {});
        List<Run> runs =
                workbench().runs().ids().stream().map(workbench().runs()::open).toList();
        assertThat(runs.stream()
                        .flatMap(run -> run.record().seeds().stream())
                        .mapToLong(seed -> seed.training().episodes())
                        .sum())
                .isBetween(4000L, 5000L);
        assertThat(Double.parseDouble(result.settings().get("explorer.epsilon")))
                .isLessThan(0.1);
        assertThat(result.settings().get("learner.n")).matches("[1-4]");
        assertThat(workbench().runs().open(result.winner().run()).record().seeds())
                .extracting(SeedResult::seed)
                .hasSize(10)
                .doesNotContain(0L, 1L, 2L);
        assertThat(result.best().draft().settings()).hasSameSizeAs(draft.settings());
    }

    @Test
    void aDamagedSweepRecordIsReportedAndPassedOver() {
        write("runs/sweeps/0123456789ab.json", "{\"format\": 1");
        List<String> problems = new ArrayList<>();
        assertThat(SweepRecord.all(workbench().runs(), problems::add)).isEmpty();
        assertThat(problems).singleElement().asString().contains("0123456789ab.json cannot be read");
    }
}
