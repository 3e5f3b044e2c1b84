package renfort.engine.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.Reproduction;
import renfort.engine.runs.Run;
import renfort.engine.sweep.Tuning;

/** Ranks, comparisons and tuning rest on the best scores that there are, and on no edited one. */
class FairScoresTest extends WithEngine {
    private Ranking rank(Metric metric, Run... runs) {
        return Ranking.of(
                Stream.of(runs).map(run -> new Contender(run, Map.of(), metric)).toList(), metric);
    }

    private Run edited(Run run, String from, String to) throws IOException {
        Path record = run.folder().resolve("run.json");
        Files.writeString(record, Files.readString(record).replaceAll(from, to));
        return workbench().runs().open(run.id());
    }

    @Test
    void aRunThatTrackedNoErrorHasNoneRatherThanZero() {
        Run tracked = train("env=gridworld episodes=2 track-error=true");
        Run untracked = train("env=gridworld episodes=2");
        assertThat(Metric.ERROR.of(tracked)[0]).isPositive();
        assertThat(Metric.ERROR.of(untracked)[0]).isNaN();
        assertThatThrownBy(() -> Comparison.of(List.of(tracked, untracked), Metric.ERROR))
                .hasMessageContaining("has no error for some of its seeds, which needs track-error=true");
    }

    @Test
    void runsOnTheSameSeedsAreComparedInPairs() {
        String bandits = "env=bandit episodes=1000 seeds=30 keep=none ";
        Run ucb = train(bandits + "explorer=ucb");
        var metric = new Metric("meanReturn", false);
        Comparison same = Comparison.of(List.of(ucb, train(bandits + "explorer.epsilon=0.1")), metric);
        assertThat(same.differences().get(0).paired()).isTrue();
        assertThat(same.gap(1).difference().low()).isCloseTo(0.055, within(5e-4));
        assertThat(same.gap(1).difference().high()).isCloseTo(0.163, within(5e-4));
        Comparison other = Comparison.of(List.of(ucb, train(bandits + "explorer.epsilon=0.1 seed=30")), metric);
        assertThat(other.differences().get(0).paired()).isFalse();
    }

    @Test
    void aWorldWithAModelIsRankedOnExactValues() {
        String lake = "env=gridworld env.map=lake4x4 steps=20000 seeds=3 keep=none ";
        Run[] runs = Stream.of("0.05", "0.1", "0.2", "0.4")
                .map(alpha -> train(lake + "learner.alpha=" + alpha))
                .toArray(Run[]::new);
        Ranking ranking = rank(Metric.DEFAULT, runs);
        assertThat(ranking.metric().name()).isEqualTo("policyValue");
        assertThat(ranking.places())
                .map(place -> place.contender().sample().mean())
                .isSortedAccordingTo(Comparator.reverseOrder())
                .allMatch(mean -> mean <= first(runs[0]).exact().optimalValue());
        // Values at different discounts cannot be compared, and a world without a model has none.
        assertThat(rank(Metric.DEFAULT, runs[0], train(lake + "gamma=0.9"))
                        .metric()
                        .name())
                .isEqualTo("exactReturn");
        assertThat(rank(Metric.DEFAULT, runs[0], train(lake + "grade=false"))
                        .metric()
                        .name())
                .isEqualTo("evalReturn");
    }

    @Test
    void anUntrainedAgentTiesNoTrainedOneAndARunWithoutAScoreHasNoRank() {
        Run untrained = train("env=gridworld env.map=dyna-maze episodes=0 seeds=5");
        Run trained = train("env=gridworld env.map=dyna-maze episodes=400 seeds=5");
        assertThat(rank(Metric.DEFAULT, untrained, trained).places())
                .map(Ranking.Place::mark)
                .containsExactly("1", "2");
        assertThat(rank(new Metric("meanReturn", false), untrained, trained).places())
                .map(Ranking.Place::rank)
                .containsExactly(1, null);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void scoresWithNoSpreadStillSplitAmongManyRows(int fewEpisodes) {
        Run[] runs = Stream.of(3000, fewEpisodes)
                .flatMap(episodes -> Stream.of("0.5", "0.6", "0.7")
                        .map(alpha -> train("env=gridworld seeds=5 keep=none max-steps=300 ties=first learner.alpha="
                                + alpha + " episodes=" + episodes)))
                .toArray(Run[]::new);
        List<Ranking.Place> places = rank(Metric.DEFAULT, runs).places();
        assertThat(places.get(0).contender().standing().verdict().toString()).contains("optimal in 5 of 5");
        assertThat(places.subList(3, 6)).allMatch(place -> place.rank() >= 4);
        assertThat(Comparison.of(List.of(runs), Metric.DEFAULT).conclusion(5)).isEqualTo(Comparison.Conclusion.BETTER);
    }

    @Test
    void rowsThatNeverArriveShareNoRankWithOptimalOnes() {
        Run[] runs = Stream.of(20, 1000)
                .flatMap(episodes -> Stream.of("q-learning", "sarsa", "dyna-q", "double-q")
                        .map(learner ->
                                train("env=gridworld seeds=5 keep=none learner=" + learner + " episodes=" + episodes)))
                .toArray(Run[]::new);
        List<Ranking.Place> places = rank(Metric.DEFAULT, runs).places();
        assertThat(places.get(0).contender().standing().verdict().toString()).contains("optimal in 5 of 5");
        assertThat(places)
                .filteredOn(place -> place.contender().standing().cut() == 1)
                .isNotEmpty()
                .allMatch(place -> place.rank() > 1);
    }

    @Test
    void tuningKeepsTheDefaultsWhereTheyDoBetter() {
        // Both candidates barely learn.
        Draft draft = draft(
                "env=gridworld env.map=dyna-maze episodes=150 max-steps=500 learner.alpha=[0,0.0] gamma=[0.95] learner.initial=[0,-1]");
        Tuning.Result result = new Tuning(workbench(), draft, Set.of(), 2, OptionalLong.empty(), Monitor.silent())
                .search(Metric.DEFAULT, sweep -> sweep.train(Monitor.silent()), (round, ranking) -> {});
        assertThat(result.isTuned()).isFalse();
        assertThat(result.best().draft().settings())
                .map(Setting::key)
                .containsExactlyInAnyOrder("env", "env.map", "episodes", "max-steps");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"evalReturn", "exactReturn", "meanReturn", "lateReturn", "policyValue", "optimalValue", "length"
            })
    void anEditedResultIsFoundAndNotRanked(String score) throws IOException {
        Run run = train("env=gridworld env.map=four-by-three episodes=30");
        assertThat(reproduces(run)).isTrue();
        Run forged = edited(run, "\"" + score + "\": [-0-9.E]+", "\"" + score + "\": 7.5");
        Reproduction again = workbench().reproduce(forged, Monitor.silent());
        assertThat(again.identical()).isFalse();
        assertThat(again.differingResults()).isNotEmpty().allMatch(name -> name.endsWith(score));
        assertThatThrownBy(() -> rank(Metric.DEFAULT, forged)).hasMessageContaining("were edited");
    }

    @Test
    void editedTotalsAreFound() throws IOException {
        Run forged =
                edited(train("env=gridworld episodes=30"), "(?s)(\"totals\".*?\"evalReturn\": )[-0-9.E]+", "$1 7.5");
        assertThat(reproduces(forged)).isFalse();
    }

    @Test
    void anEditedCurveOrTableIsFound() throws IOException {
        for (String part : List.of("curve", "table")) {
            Run run = train("env=gridworld episodes=30");
            try (Stream<Path> files = Files.list(run.folder());
                    var zip = FileSystems.newFileSystem(
                            files.filter(file -> file.toString().endsWith(".zip"))
                                    .findFirst()
                                    .orElseThrow())) {
                Path csv = zip.getPath(part + ".csv");
                Files.writeString(csv, Files.readString(csv).replaceFirst(",-", ","));
            }
            assertThat(workbench().reproduce(run, Monitor.silent()).differingResults())
                    .containsExactly(part);
        }
    }

    @Test
    void aWorldWhoseCodeDiffersIsAnotherProblem() throws IOException {
        Run one = train("env=gridworld episodes=30 seeds=2");
        Run other = train("env=gridworld episodes=30 seeds=2 seed=1");
        Comparison before = Comparison.of(List.of(one, other), Metric.DEFAULT);
        assertThat(before.mixesProblems()).isFalse();
        assertThat(before.sharesTrainings()).isTrue();
        Run changed = edited(other, one.record().plugins().get(0).codeHash(), "0".repeat(32));
        assertThat(Comparison.of(List.of(one, changed), Metric.DEFAULT).mixesProblems())
                .isTrue();
    }

    @Test
    void aLabelHasWhatWasChosenAndNotWhatFollowsFromIt() throws IOException {
        Comparison both = Comparison.of(
                List.of(
                        train("env=gridworld episodes=2 learner=monte-carlo"),
                        train("env=gridworld episodes=2 learner=sarsa")),
                Metric.DEFAULT);
        assertThat(both.differing()).contains("learner", "learner.alpha");
        assertThat(both.contenders())
                .map(Contender::label)
                .containsExactlyInAnyOrder("learner=monte-carlo", "learner=sarsa");

        // As between two releases, whose defaults differ.
        Run older = train("env=gridworld episodes=2 gamma=0.9");
        Path record = older.folder().resolve("run.json");
        Files.writeString(record, Files.readString(record).replace("\"ties\": \"random\"", "\"ties\": \"first\""));
        assertThat(Comparison.of(
                                List.of(workbench().runs().open(older.id()), train("env=gridworld episodes=2")),
                                Metric.DEFAULT)
                        .contenders())
                .map(Contender::label)
                .containsExactlyInAnyOrder("gamma=0.9 ties=first", "gamma=0.99 ties=random");
    }

    /** The cliff's best return is -13. */
    @Test
    void theSeedsThatReachedAScoreAreCounted() {
        Run run = train("env=gridworld env.map=cliff steps=50000 evaluate-every=25000 seeds=3");
        assertThat(Stream.of("steps-to:-13", "steps-to:-12", "meanReturn")
                        .map(name -> new Contender(run, Map.of(), Metric.named(name, Metric.Best.AUTO, List.of()))
                                .reached()))
                .containsExactly(OptionalInt.of(3), OptionalInt.of(0), OptionalInt.empty());
    }

    @Test
    void aNetworkThatWasNeverUpdatedIsKnownForThat() {
        assertThat(Stream.of(64, 5000)
                        .map(steps -> new Contender(
                                        train("env=pendulum max-steps=5 steps=" + steps), Map.of(), Metric.DEFAULT)
                                .isUntrained()))
                .containsExactly(true, false);
    }
}
