package renfort.engine.comparison;

import java.util.List;
import java.util.Set;
import renfort.api.InputException;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.statistics.Difference;
import renfort.engine.statistics.Interval;
import renfort.engine.statistics.Ranks;

/**
 * Some runs side by side.
 *
 * @param contenders best first
 * @param differences how the best stands to each of the others, in their order
 * @param confidence that of their intervals. With more than two runs it is raised, to be 95% for all pairs at once
 * @param mixesProblems whether they were scored on different problems, so that a higher score need not mean better learning
 * @param sharesTrainings whether some of their seeds are the very same training, and so no independent samples
 */
public record Comparison(
        Metric metric,
        List<Contender> contenders,
        List<Difference> differences,
        double confidence,
        List<String> differing,
        boolean mixesProblems,
        boolean sharesTrainings) {
    /** What can be said of the best run and another. */
    public enum Conclusion {
        BETTER,
        /** Seed for seed, both have the same score. */
        SAME,
        CANNOT_TELL,
        /** A run has a single seed, whose spread is unknown. */
        ONE_SEED
    }

    /**
     * How the best run stands to another.
     *
     * @param paired whether they were compared seed by seed
     * @param difference the best one's mean less the other's
     * @param improvement the probability that a seed of the best does better than one of the other
     */
    public record Gap(String best, String other, boolean paired, Interval difference, double improvement) {}

    public static Comparison of(List<Run> runs, Metric asked) {
        for (Run run : runs) {
            if (!run.record().finished()) {
                throw new InputException("run " + run.id() + " is not finished; 'resume' it before comparing");
            }
        }
        var settings = new RecordedSettings(runs);
        List<String> differing = settings.differing();
        List<String> telling = settings.telling(differing);
        Ranking ranking = Ranking.of(
                runs.stream()
                        .map(run -> new Contender(run, settings.of(run, differing), settings.of(run, telling), asked))
                        .toList(),
                asked);
        List<Contender> contenders =
                ranking.places().stream().map(Ranking.Place::contender).toList();
        for (Contender each : contenders) {
            if (!each.has(ranking.metric())) {
                throw new InputException(
                        "run " + each.run() + " has no " + ranking.metric().name() + " for some of its seeds"
                                + ranking.metric()
                                        .need()
                                        .map(need -> ", which needs " + need)
                                        .orElse("")
                                + "; choose another metric");
            }
        }
        List<String> trainings = runs.stream()
                .flatMap(run -> run.record().seeds().stream())
                .map(SeedResult::digest)
                .toList();
        List<Difference> gaps = contenders.stream()
                .skip(1)
                .map(other -> contenders.get(0).less(other, each -> each.scores))
                .toList();
        boolean shared = Set.copyOf(trainings).size() < trainings.size();
        double confidence = Ranks.confidenceAmong(runs.size());
        return new Comparison(
                ranking.metric(), contenders, gaps, confidence, differing, ranking.mixesProblems(differing), shared);
    }

    /** For the contender at an index, from 1. */
    public Gap gap(int index) {
        Difference gap = differences.get(index - 1);
        return new Gap(
                contenders.get(0).run(),
                contenders.get(index).run(),
                gap.paired(),
                gap.mean(confidence),
                metric.lowerIsBetter() ? 1 - gap.improvement() : gap.improvement());
    }

    /** For the contender at an index, from 1. */
    public Conclusion conclusion(int index) {
        if (Math.min(
                        contenders.get(0).sample().size(),
                        contenders.get(index).sample().size())
                < 2) {
            return Conclusion.ONE_SEED;
        } else if (contenders.get(0).chanceAgainst(contenders.get(index)) < 1 - confidence) {
            return Conclusion.BETTER;
        }
        Interval gap = gap(index).difference();
        return gap.low() == 0 && gap.high() == 0 ? Conclusion.SAME : Conclusion.CANNOT_TELL;
    }
}
