package renfort.engine.comparison;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import renfort.api.InputException;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.RunSettings;
import renfort.engine.runs.Run;
import renfort.engine.statistics.Difference;
import renfort.engine.statistics.Interval;

/**
 * Some runs side by side.
 *
 * @param contenders best first
 * @param gaps how the best stands to each of the others, in their order
 * @param confidence that of the gaps' intervals. With more than two runs it is raised, to be 95% for all pairs at once
 */
public record Comparison(
        Metric metric, List<Contender> contenders, List<Difference> gaps, double confidence, List<String> differing) {
    /** What can be said of the best run and another. */
    public enum Verdict {
        BETTER,
        /** Every seed of both has the same score. */
        SAME,
        CANNOT_TELL,
        /** A run has a single seed, whose spread is unknown. */
        ONE_SEED
    }

    public static Comparison of(List<Run> runs, Metric metric) {
        for (Run run : runs) {
            if (!run.record().finished()) {
                throw new InputException("run " + run.id() + " is not finished; 'resume' it before comparing");
            } else if (Arrays.stream(metric.of(run)).anyMatch(Double::isNaN)) {
                throw new InputException("run " + run.id() + " has no " + metric.name()
                        + " for some of its seeds; choose another metric");
            }
        }
        List<String> differing = differing(runs);
        List<Contender> contenders = Ranking.of(
                        runs.stream()
                                .map(run -> new Contender(run, settings(run, differing), metric))
                                .toList(),
                        metric)
                .places()
                .stream()
                .map(Ranking.Place::contender)
                .toList();
        double confidence = 1 - (1 - Interval.CONFIDENCE) / (runs.size() * (runs.size() - 1) / 2.0);
        List<Difference> gaps = contenders.stream()
                .skip(1)
                .map(other -> Difference.of(contenders.get(0).scores, other.scores, confidence))
                .toList();
        return new Comparison(metric, contenders, gaps, confidence, differing);
    }

    /** The settings that shape the result and are not the same in all; a parameter only among plugins that have it. */
    private static List<String> differing(List<Run> runs) {
        return runs.stream()
                .flatMap(run -> run.record().experiment().keySet().stream())
                .distinct()
                .filter(RunSettings::shapesResult)
                .filter(key -> runs.stream()
                                .filter(run -> run.record().experiment().containsKey(key))
                                .map(run -> run.input(key).orElse(run.caption().value(key)))
                                .distinct()
                                .count()
                        > 1)
                .toList();
    }

    private static Map<String, String> settings(Run run, List<String> keys) {
        Map<String, String> settings = new LinkedHashMap<>();
        keys.stream()
                .filter(run.record().experiment()::containsKey)
                .forEach(key -> settings.put(key, run.caption().value(key)));
        return settings;
    }

    /** For the contender at an index, from 1. */
    public Verdict verdict(int index) {
        Difference gap = gaps.get(index - 1);
        if (Math.min(
                        contenders.get(0).sample().size(),
                        contenders.get(index).sample().size())
                < 2) {
            return Verdict.ONE_SEED;
        }
        return gap.significant()
                ? Verdict.BETTER
                : gap.mean().low() == 0 && gap.mean().high() == 0 ? Verdict.SAME : Verdict.CANNOT_TELL;
    }

    /** The probability that a seed of the best run does better than one of the contender at an index. */
    public double improvement(int index) {
        double higher = gaps.get(index - 1).improvement();
        return metric.lowerIsBetter() ? 1 - higher : higher;
    }

    /** Whether the runs were scored on different problems, so that a higher score need not mean better learning. */
    public boolean mixesProblems() {
        return mixesProblems(differing, metric);
    }

    public static boolean mixesProblems(Collection<String> differing, Metric metric) {
        return differing.stream()
                .anyMatch(key -> Kind.ENVIRONMENT.owns(key)
                        || key.equals(RunSettings.MAX_STEPS.name())
                        || (key.equals(RunSettings.GAMMA.name())
                                && metric.name().equals("policyValue")));
    }
}
