package renfort.engine.comparison;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Lineup;
import renfort.engine.play.Verdict;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.results.TrainingSummary;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.statistics.Difference;
import renfort.engine.statistics.InterquartileMean;
import renfort.engine.statistics.Interval;
import renfort.engine.statistics.Sample;

/** What ranking and comparing need of a run. It is small, so that a sweep can hold thousands. */
public final class Contender {
    /** As many as have a {@link #letter}. */
    public static final int MOST_LETTERED = 26;

    private static final double RARE = 1e-3;

    /**
     * How it stands by the metric, as tables, JSON and the page give it.
     *
     * @param low with {@code high}, the mean's 95% interval
     * @param cut the share of its greedy episodes that the time limit cut, or 0 if that is too rare to matter
     * @param verdict null if it was not graded
     */
    public record Standing(
            String run,
            String digest,
            Map<String, String> settings,
            int seeds,
            double mean,
            double low,
            double high,
            double cut,
            @Nullable Verdict verdict) {
        public Interval interval() {
            return new Interval(mean, low, high);
        }
    }

    private final String run;
    private final Path folder;
    private final String digest;
    private final Map<String, String> settings;
    private final String label;
    private final String name;
    private final OptionalInt reached;
    private final boolean untrained;
    private final double cut;
    private final Optional<Verdict> verdict;
    private final long firstSeed;
    // The scores by each metric that the one asked for may come to.
    private final Map<Metric, double[]> candidates = new HashMap<>();
    private Sample sample;
    double[] scores;
    // Its seeds; or if they all have one score, those of every row in the ranking that has just that score.
    int agreeing;
    // What the scores were earned on, besides the settings.
    final String worldCode;
    final Set<Double> gammas;
    // Whether its rival was one that learned with it, so that its return tells little.
    final boolean ownRival;
    final boolean limitBinds;
    final boolean continuing;
    private final boolean predicts;
    final boolean limitIgnored;
    // How fast each seed learned: its mean return in training, or that of the metric's player, then its steps for an
    // episode.
    final double[] training;
    final double[] lengths;

    /** @param settings those that tell it from the others */
    public Contender(Run run, Map<String, String> settings, Metric metric) {
        this(run, settings, settings, metric);
    }

    /** @param shown those of its settings that its label has */
    Contender(Run run, Map<String, String> settings, Map<String, String> shown, Metric metric) {
        List<SeedResult> seeds = run.record().seeds();
        run.checkIntact();
        this.run = run.id();
        folder = run.folder();
        verdict = Verdict.of(seeds);
        firstSeed = seeds.get(0).seed();
        worldCode = run.record().plugins().stream()
                .filter(stamp -> stamp.kind() == Kind.ENVIRONMENT)
                .map(RunRecord.PluginStamp::codeHash)
                .collect(Collectors.joining());
        ownRival = run.caption().value(Lineup.OPPONENT).equals(Lineup.SELF.name())
                || run.record().experiment().keySet().stream().anyMatch(key -> Slot.isOfPlayer(key) && Slot.isId(key));
        gammas = seeds.stream()
                .map(seed -> seed.training().gamma())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        limitBinds = seeds.stream()
                .anyMatch(seed ->
                        seed.exact().grading() != null && seed.exact().grading().horizon() != null);
        limitIgnored = seeds.stream().anyMatch(seed -> seed.exact().grading() == null);
        this.settings = settings;
        label = label(shown);
        name = run.notes().name();
        reached = metric.reached(run);
        untrained = seeds.stream().anyMatch(seed -> seed.warnings().contains(TrainingSummary.NO_UPDATE));
        continuing = run.caption().isContinuing();
        predicts = run.caption().predicts();
        digest = run.record().digest();
        double share = seeds.stream()
                .mapToDouble(seed -> seed.share(Ending.TIME_LIMIT))
                .average()
                .orElseThrow();
        cut = share < RARE || continuing ? 0 : share;
        metric.candidates()
                .forEach(each -> candidates.put(
                        each,
                        each.equals(metric) || each.suits(run)
                                ? each.of(run)
                                : seeds.stream().mapToDouble(seed -> Double.NaN).toArray()));
        scores = requireNonNull(candidates.get(metric.candidates().get(0)));
        sample = Sample.of(scores);
        training = CurveColumns.player(metric.name()).isEmpty()
                ? new Metric("meanReturn", false).of(run)
                : seeds.stream()
                        .mapToDouble(seed -> meanInTraining(run.curve(seed), metric.name()))
                        .toArray();
        lengths = seeds.stream()
                .mapToDouble(seed -> (double) seed.training().steps()
                        / (double) Math.max(1, seed.training().episodes()))
                .toArray();
    }

    private static double meanInTraining(NumberTable curve, String measure) {
        return curve.rows().isEmpty() || !curve.columns().contains(measure)
                ? Double.NaN
                : curve.meanAlong(CurveColumns.EPISODE, measure);
    }

    /** Whether every seed has a score by one of its candidate metrics. */
    boolean has(Metric metric) {
        return Arrays.stream(requireNonNull(candidates.get(metric))).noneMatch(Double::isNaN);
    }

    /** Settles which of its candidate metrics counts. */
    void judgeBy(Metric metric) {
        scores = requireNonNull(candidates.get(metric));
        sample = Sample.of(scores);
        agreeing = scores.length;
    }

    /** How one of its figures stands to another's. Runs on the same seeds share their luck, and are compared in pairs. */
    Difference less(Contender other, Function<Contender, double[]> figure) {
        return new Difference(
                figure.apply(this),
                figure.apply(other),
                firstSeed == other.firstSeed && scores.length == other.scores.length);
    }

    /**
     * The probability of so large a gap in score between equal settings. Exact scores often have no spread, and a few
     * seeds that all agree prove little among many rows. Other rows with the same two scores, or how the two trained, then give the rest of the proof.
     */
    double chanceAgainst(Contender other) {
        Difference gap = less(other, each -> each.scores);
        if (!gap.isUnanimous()) {
            return gap.chance();
        } else if (Double.isNaN(training()) != Double.isNaN(other.training())) {
            // One of them finished no episode.
            return 0;
        }
        Difference returns = less(other, each -> each.training);
        double inTraining = (returns.chance() < 1 ? returns : less(other, each -> each.lengths)).chance();
        return gap.isSignificant(Interval.CONFIDENCE)
                ? Math.min(Difference.chanceOfUnanimity(agreeing, other.agreeing), inTraining)
                : gap.chance();
    }

    /** What tables and legends call the contender at an index. */
    public static String letter(int index) {
        return Character.toString('A' + index);
    }

    /** Whether it played a target policy, and learned only its values. */
    public boolean predicts() {
        return predicts;
    }

    /** Reads its run again, wherever that lies. */
    public Run open() {
        return Run.open(folder);
    }

    public String run() {
        return run;
    }

    public Map<String, String> settings() {
        return settings;
    }

    /** Those settings, as in "learner=sarsa learner.alpha=0.1". */
    public String label() {
        return label;
    }

    /** The name that its run was given; else empty. */
    public String name() {
        return name;
    }

    public boolean isUntrained() {
        return untrained;
    }

    /** How many of its seeds reached the score, if it is judged by the steps that this took. */
    public OptionalInt reached() {
        return reached;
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

    public Standing standing() {
        Interval mean = sample.interval();
        return new Standing(
                run, digest, settings, sample.size(), mean.value(), mean.low(), mean.high(), cut, verdict.orElse(null));
    }
}
