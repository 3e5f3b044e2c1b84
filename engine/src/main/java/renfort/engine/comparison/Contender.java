package renfort.engine.comparison;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import renfort.api.Ending;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.statistics.InterquartileMean;
import renfort.engine.statistics.Interval;
import renfort.engine.statistics.Sample;

/** What ranking and comparing need of a run. It is small, so that a sweep can hold thousands. */
public final class Contender {
    /** As many as have a {@link #letter}. */
    public static final int MOST_LETTERED = 26;

    private final String run;
    private final String digest;
    private final Map<String, String> settings;
    private final double cut;
    private final Sample sample;
    final double[] scores;
    // How fast each seed learned: its mean return in training, then its steps for an episode.
    final double[] training;
    final double[] lengths;

    /** @param settings those that tell it from the others */
    public Contender(Run run, Map<String, String> settings, Metric metric) {
        List<SeedResult> seeds = run.record().seeds();
        this.run = run.id();
        this.settings = settings;
        digest = run.record().digest();
        cut = seeds.stream()
                .mapToDouble(seed -> seed.share(Ending.TIME_LIMIT))
                .average()
                .orElseThrow();
        scores = metric.of(run);
        sample = Sample.of(scores);
        training = new Metric("meanReturn", false).of(run);
        lengths = seeds.stream()
                .mapToDouble(seed -> (double) seed.steps() / (double) Math.max(1, seed.episodes()))
                .toArray();
    }

    /** What tables and legends call the contender at an index. */
    public static String letter(int index) {
        return Character.toString('A' + index);
    }

    public String run() {
        return run;
    }

    public String digest() {
        return digest;
    }

    public Map<String, String> settings() {
        return settings;
    }

    /** Those settings, as in "learner=sarsa learner.alpha=0.1". */
    public String label() {
        return label(settings);
    }

    public static String label(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(" "));
    }

    /** The seeds' scores. Their mean is NaN if any seed has none. */
    public Sample sample() {
        return sample;
    }

    public Interval interquartileMean() {
        return InterquartileMean.of(scores);
    }

    /** The mean return over all of training. */
    public double training() {
        return Sample.of(training).mean();
    }

    /** The share of its greedy episodes that the time limit cut. */
    public double cut() {
        return cut;
    }
}
